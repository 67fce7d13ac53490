package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
)

func TestGoalFlag(t *testing.T) {
	for _, goal := range []string{"spiral", "1 2 3/8 0 4/7 6 5"} {
		records := run(t, "2 8 3/1 6 4/7 0 5\n1 2 3/4 5 6/7 0 8 -> last\n", "solve", "--json", "--goal", goal).records(t)
		assert.Equal(t, []string{spiral, "1 2 3/4 5 6/7 0 8"}, []string{records[0].Board, records[1].Board})
	}
}

func TestSizeAndNotation(t *testing.T) {
	assert.Equal(t, "LURRD  # 5 moves\n", run(t, "4 1 2 5 0 3", "solve", "--size", "2x3").out)
	assert.Equal(t, "RDLLU  # 5 moves\n", run(t, "", "solve", "--size", "2x3", "--notation", "tile", "4 1 2 5 0 3").out)
	assert.Equal(t, "RD  # 2 moves\n", run(t, "", "solve", "--", "-1 1/3 2").out)
}

func TestPairs(t *testing.T) {
	two := "2 8 3/1 6 4/7 0 5\n1 2 3/8 0 4/7 6 5\n"
	assert.NotContains(t, run(t, two, "solve").err, "--pairs")
	assert.Equal(t, result{out: "UULDR  # 5 moves\n"}, run(t, two, "solve", "--pairs"))

	grids := "1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n0 7 8\n"
	for _, command := range []string{"solve", "compare"} {
		r := run(t, grids, command)
		assert.Equal(t, result{status: statusBadInput, err: r.err}, r)
		assert.Regexp(t, "--pairs.*--goal", r.err)
	}
	assert.Equal(t, result{out: "R  # 1 move\nRR  # 2 moves\n"}, run(t, grids, "solve", "--goal", "last"))
}

func TestPublishedForms(t *testing.T) {
	for _, name := range []string{"forms", "records", "silent"} {
		folder := filepath.Join(os.Getenv("NPUZZLE_DATA"), name)
		for _, row := range strings.Split(strings.TrimSpace(dataFile(t, name+"/expected.tsv")), "\n")[1:] {
			fields := strings.Split(row, "\t")
			r := run(t, "", append(strings.Fields(fields[1]), "solve", "--json", "--time", "0s", filepath.Join(folder, fields[0]))...)
			var got, want []string
			for _, l := range r.records(t) {
				if l.Error == "" {
					got = append(got, l.Board)
				}
			}
			if fields[2] != "?" {
				for line := range strings.FieldsFuncSeq(fields[2], func(r rune) bool { return r == ';' }) {
					want = append(want, npuzzle.MustParse(line).Line())
				}
				assert.Equal(t, want, got, fields[0])
			}
			assert.Equal(t, len(fields) > 3, r.status != statusOK, "%s: %s", fields[0], r.err)
		}
		for _, row := range strings.Split(strings.TrimSpace(dataFile(t, name+"/moves.tsv")), "\n")[1:] {
			fields := strings.Split(row, "\t")
			boards := strings.ReplaceAll(fields[2], ";", "\n")
			assert.Equal(t, statusOK, run(t, "", append(strings.Fields(fields[1]), "check", boards, filepath.Join(folder, fields[0]))...).status, fields[0])
		}
	}
}

func TestTwoArgumentsMayBeAPair(t *testing.T) {
	start, goal := tempFile(t, "2 8 3\n1 6 4\n7 0 5\n"), tempFile(t, "1 2 3 8 0 4 7 6 5")
	assert.Equal(t, result{out: strings.Repeat("UULDR  # 5 moves\n", 3)}, run(t, "", "solve", "--pairs", start, goal, spiral, start, goal))
	assert.Equal(t, result{out: "solved in 5 moves\n"}, run(t, "", "check", "--pairs", start, goal, "UULDR"))
	assert.Contains(t, run(t, "uuldr", "play", "--pairs", start, goal).out, "WINNING")
	assert.Contains(t, run(t, "", "proof", "split", "--pairs", start, goal).out, spiral)

	// A list of starts is never paired with a list of goals.
	three := tempFile(t, strings.Repeat(easy+"\n", 3))
	assert.Contains(t, run(t, "", "solve", "--pairs", three, three).err, "has no goal after it")
}
