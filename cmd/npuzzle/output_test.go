package main

import (
	"context"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

func TestSolveOutput(t *testing.T) {
	assert.Equal(t, result{out: "UULDR  # 5 moves\n# 0 moves\n"}, run(t, "", "solve", spiral, "1 2/3 0"))
	assert.Equal(t, "1 2\n  3\n\n1. tile 3 left\n1 2\n3\n\nR  # 1 move\n", run(t, "1 2/0 3", "--steps", "solve").out)
	assert.Regexp(t, `^\{"board":"2 8 3/1 6 4/7 0 5 -> spiral","moves":"UULDR","length":5,"optimal":true,`+
		`"lower_bound":5,"expanded":5,"generated":11,"max_frontier":7,"seconds":[0-9.]+\}\n$`, run(t, "", "solve", spiral, "--json", "--heuristic=manhattan").out)
	assert.Contains(t, run(t, "", "solve", "--weight", "3", "8 6 7/2 5 4/3 0 1").out, "not proven shortest (at least 23)")
}

func TestCSV(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("=1+1;@A1", []byte("1 1/2 0"), 0o600))
	rows, err := csv.NewReader(strings.NewReader(run(t, "", "solve", "--csv", spiral, "=1+1;@A1").out)).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 3)
	assert.Equal(t, "board moves length optimal lower_bound expanded generated max_frontier seconds error id cost", strings.Join(rows[0], " "))
	assert.Equal(t, []string{spiral, "UULDR", "5", "true"}, rows[1][:4])
	assert.Regexp(t, `^'=1\+1;'@A1: line 1`, rows[2][9])

	out := run(t, "", "compare", "--csv", "--algorithms", "bfs", spiral).out
	assert.Regexp(t, `^board,algorithm,heuristic,length,.*,error,cost\n[^,]*,bfs,blind,5,[^\n]*\n$`, out)
}

func TestUnfinishedBoardPrintsItsLowerBound(t *testing.T) {
	for _, limit := range [][]string{{"--optimal", "--timeout", "300ms"}, {"--algorithm", "astar", "--memory", "1MiB"}} {
		r := run(t, "", append(limit, "solve", "--json", "--cache", "off", tooHard, "1 2/0 3")...)
		assert.Equal(t, statusUnsolved, r.status)
		assert.Regexp(t, `; it needs at least 1\d\d moves\n`, r.err)
		records := r.records(t)
		assert.True(t, records[0].Error != "" && records[0].LowerBound > 100 && records[0].Expanded > 0, r.out)
		assert.Equal(t, 1, records[1].Length)
	}
}

func TestSVG(t *testing.T) {
	t.Chdir(t.TempDir())
	require.Equal(t, result{out: "UULDR  # 5 moves\n"}, run(t, "", "solve", "--svg", "a.svg", spiral))
	assert.Contains(t, readFile(t, "a.svg"), "solved in 5 moves")
	assert.Contains(t, run(t, "", "solve", "--svg", "a.gif", spiral).err, "a.gif will contain SVG")
	assert.Equal(t, readFile(t, "a.svg"), readFile(t, "a.gif"))
}

func TestSVGErrors(t *testing.T) {
	file := filepath.Join(t.TempDir(), "solution.svg")
	r := run(t, run(t, "", "shuffle", "--size", "20").out, "solve", "--time", "0s", "--svg", file)
	assert.Equal(t, statusBadInput, r.status)
	assert.Contains(t, r.err, "too long to draw")
	assert.Contains(t, r.out, "not proven shortest")
	assert.NoFileExists(t, file)

	assert.Contains(t, run(t, "", "solve", "--svg", file, spiral, easy).err, "one board")
	assert.Contains(t, run(t, "", "solve", "--svg", filepath.Join(file, "below"), spiral).err, "--svg")
}

func TestAnInterruptedBoardKeepsItsLineBeforeALaterSolution(t *testing.T) {
	var out strings.Builder
	p := printer{app: &app{stdout: &out, stderr: io.Discard}}
	stopped, solved := input.Item{Board: npuzzle.MustParse(easy), Err: context.Canceled}, input.Item{Board: npuzzle.MustParse("1 2/3 0")}
	for _, r := range []search.Result{{Item: stopped}, {Item: solved, Solution: search.Solution{Solution: npuzzle.Solution{Optimal: true}}}, {Item: stopped}} {
		require.NoError(t, p.printResult(t.Context(), r))
	}
	assert.Equal(t, "# interrupted\n# 0 moves\n", out.String())
}
