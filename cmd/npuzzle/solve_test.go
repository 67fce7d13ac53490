package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

func TestOneBadBoardDoesNotStopABatch(t *testing.T) {
	r := run(t, unsolvable+"\n"+easy, "solve", "--json")
	assert.Equal(t, statusUnsolved, r.status)
	assert.Contains(t, r.records(t)[0].Error, "unsolvable")

	file := tempFile(t, easy+"\n1 1/2 0\n"+unsolvable+"\n")
	r = run(t, spiral, "solve", "--json", file, "-", easy)
	assert.Equal(t, statusBadInput, r.status)
	assert.Contains(t, r.err, file+": line 2")
	var got []string
	for _, l := range r.records(t) {
		got = append(got, fmt.Sprint(l.Board, l.Error != ""))
	}
	assert.Equal(t, []string{easy + "false", "true", unsolvable + "true", spiral + "false", easy + "false"}, got)

	r = run(t, "", "solve", "--algorithm", "astar", "--memory", "1MiB", tooHard)
	assert.Equal(t, statusUnsolved, r.status)
	assert.Contains(t, r.err, "memory limit")
}

func TestTimeAndLargeBoards(t *testing.T) {
	boards := run(t, "", "shuffle", "--size", "6x7", "--seed", "1", "--count", "2").out
	records := run(t, boards, "solve", "--json", "--time", "10ms").records(t)
	require.Len(t, records, 2)
	for _, l := range records {
		assert.False(t, l.Optimal)
		assert.Equal(t, statusOK, run(t, l.Moves, "check", l.Board, "-").status)
	}
	near := run(t, "", "shuffle", "--size", "9", "--moves", "8", "--seed", "1").out
	assert.Regexp(t, `^[UDLR]{8}  # 8 moves\n$`, run(t, near, "solve").out)
}

func TestSolveForSpeedSolvers(t *testing.T) {
	for flags, want := range map[string]string{
		"--compact":                 "U2LDR  # 5 moves\n",
		"--notation tile --compact": "D2RUL  # 5 moves\n",
		"--notation number":         "6 8 2 1 8  # 5 moves\n",
		"--metric multi":            "UULDR  # 4 slides\n",
		"--from ULRULDR":            "UULDR  # 5 moves\n",
		"--all":                     "UULDR  # 5 moves\n",
	} {
		assert.Equal(t, result{out: want}, run(t, spiral, append(strings.Fields(flags), "solve")...), flags)
	}
	assert.Len(t, run(t, "", "solve", "--all", "--json", hardest, "1 2/3 0", unsolvable).records(t), 42)
	assert.Contains(t, run(t, "", "solve", "--from", "DDRUL", spiral).err, "--notation tile")
	assert.Equal(t, statusBadInput, run(t, "", "solve", "--metric", "multi", "--optimal", tooHard).status)
	assert.Contains(t, run(t, "", "tables", "build", "--size", "2x3", "--metric", "multi", "--cache", t.TempDir()).out, "2x3-slides-")
}

func TestSolveFindsFewSlidesOnALargeBoard(t *testing.T) {
	const twoSlides = "0 2 3 4 5/1 7 8 9 10/6 12 13 14 15/11 16 17 18 19"
	assert.Equal(t, result{out: "DDDRRRR  # 2 slides\n"}, run(t, "", "solve", "--metric", "multi", twoSlides))

	r := run(t, "", "solve", "--metric", "multi", "--time", "20ms", "--json", tooHard).records(t)[0]
	graded := run(t, r.Moves, "check", "--metric", "multi", tooHard, "-")
	assert.Equal(t, result{out: fmt.Sprintf("solved in %d slides\n", r.Length)}, graded)
	assert.False(t, r.Optimal)
}

func TestEveryAlgorithmSolves(t *testing.T) {
	for _, a := range search.Algorithms {
		r := run(t, "", "solve", "--json", "--algorithm", string(a), "4 1 2/5 0 3")
		assert.Contains(t, r.out, `"max_frontier"`)
		assert.Equal(t, statusOK, run(t, r.records(t)[0].Moves, "check", "4 1 2/5 0 3", "-").status, a)
	}
	assert.NotContains(t, run(t, "", "solve", "--json", spiral).out, "max_frontier")
}

func TestTraceAndDot(t *testing.T) {
	file := filepath.Join(t.TempDir(), "tree.dot")
	r := run(t, "", "solve", "--trace", "2", "--dot", file, spiral)
	assert.Equal(t, "UULDR  # 5 moves\n", r.out)
	assert.Equal(t, `   1.  2 8 3/1 6 4/7 0 5  g=0 h=5 f=5  frontier=0
    U  2 8 3/1 0 4/7 6 5  g=1 h=4 f=5
    L  2 8 3/1 6 4/0 7 5  g=1 h=6 f=7
    R  2 8 3/1 6 4/7 5 0  g=1 h=6 f=7
   2.  2 8 3/1 0 4/7 6 5  g=1 h=4 f=5  frontier=2  (up from 1)
    U  2 0 3/1 8 4/7 6 5  g=2 h=3 f=5
    L  2 8 3/0 1 4/7 6 5  g=2 h=5 f=7
    R  2 8 3/1 4 0/7 6 5  g=2 h=5 f=7
`, r.err)
	assert.Contains(t, readFile(t, file), `n2 -> goal [label=" 4 more moves"`)

	for _, a := range []string{"astar", "bfs", "ids"} {
		require.Equal(t, statusOK, run(t, "", "solve", "--algorithm", a, "--dot", file, "1 2 3/0 4 5/7 8 6").status)
		assert.Equal(t, 4, strings.Count(readFile(t, file), `fillcolor="#fde0d5"`), a)
	}
	require.Equal(t, statusOK, run(t, "", "solve", "--dot", file, "1 2/3 0").status)
	assert.NotContains(t, readFile(t, file), "->")
	assert.Equal(t, statusBadInput, run(t, "", "solve", "--dot", t.TempDir(), easy).status)
}

func TestJournalResumesAfterTruncation(t *testing.T) {
	open, done := splitAndRun(t)
	complete := strings.Join(slices.Concat(open, done), "")
	cuts := []int{0, 3, len(open[0]) - 1, len(open[0]) + 1, len(complete) - 1, len(complete)}
	for cut := 20; cut < len(complete); cut += 97 {
		if complete[cut-1] != '\n' { // the journal ends no write at a newline within the split
			cuts = append(cuts, cut)
		}
	}
	for _, cut := range cuts {
		file := tempFile(t, complete[:cut])
		r := run(t, "", "solve", "--optimal", "--journal", file, hardest)
		require.Equal(t, statusOK, r.status, r.err)
		require.Contains(t, r.out, "# 31 moves")
		after := readFile(t, file)
		if cut >= len(strings.Join(open, "")) {
			require.True(t, strings.HasPrefix(after, complete[:strings.LastIndex(complete[:cut], "\n")]), "finished parts are kept")
			require.Equal(t, 8, strings.Count(after, "\n"), "and not done again")
		}
		require.Equal(t, result{out: r.out}, run(t, after, "proof", "merge"))
	}
}

func TestUnusableJournalIsNotModified(t *testing.T) {
	open, done := splitAndRun(t)
	for text, want := range map[string]string{
		run(t, easy, "proof", "split").out:                "another board",
		run(t, easy, "proof", "split").out + open[0][:20]: "another board",
		"my notes":                       "not a part",
		open[0] + open[1] + done[0]:      "lacks 2 of its 4 parts",
		open[0] + open[2] + open[3]:      "lacks 1 of its 4 parts",
		open[1] + open[2] + open[3]:      "lacks 1 of its 4 parts",
		open[0] + open[1] + open[2]:      "lacks 1 of its 4 parts",
		open[0] + open[2] + open[3][:30]: "lacks 2 of its 4 parts",
	} {
		file := tempFile(t, text)
		r := run(t, "", "solve", "--optimal", "--journal", file, hardest)
		assert.Equal(t, statusBadInput, r.status)
		assert.Contains(t, r.err, want)
		assert.Equal(t, text, readFile(t, file))
	}
	assert.Contains(t, run(t, "", "solve", "--optimal", "--journal", os.TempDir(), hardest).err, "not a regular file")
}

func TestJournalIsSplitHoweverShortTheTimeout(t *testing.T) {
	for _, timeout := range []string{"1ns", "100ms"} {
		file := tempFile(t, "")
		args := []string{"solve", "--optimal", "--json", "--cache", "off", "--journal", file, tooHard, "--timeout"}
		r := run(t, "", append(args, timeout)...)
		require.Equal(t, statusUnsolved, r.status, r.err)
		assert.Equal(t, "out of time", r.records(t)[0].Error)
		assert.NotContains(t, r.out, `"moves"`)
		assert.Contains(t, readFile(t, file), requireBestSoFar(t, tooHard, r.err))

		r = run(t, "", append(args, "1ns")...)
		assert.Equal(t, statusUnsolved, r.status)
		assert.Contains(t, r.err, "no part was finished")
	}
}

func TestConventions(t *testing.T) {
	const columbia = "1 2 5/3 4 0/6 7 8 -> first"
	r := run(t, "", "solve", columbia, "--algorithm=bfs", "--order=udlr", "--early-duplicate-test", "--trace=1", "--json")
	assert.Contains(t, r.out, `"expanded":10,`)
	assert.Regexp(t, `(?s) U .* D .* L `, r.err)
	r = run(t, "", "compare", columbia, "--algorithms=dfs", "--order=UDLR", "--early-duplicate-test")
	assert.Contains(t, r.out, " 181437 ")

	for want, args := range map[string][]string{
		"each of U, L, R and D once": {"solve", "--order=UUDL"},
		"bfs and dfs, not auto":      {"solve", "--early-goal-test"},
		"bfs and dfs, not astar":     {"compare", "--early-duplicate-test"},
		"need one of these":          {"solve", "--order=UDLR", "--algorithm=auto"},
	} {
		r = run(t, "", append(args, columbia)...)
		assert.Equal(t, statusBadInput, r.status)
		assert.Contains(t, r.err, want)
	}
}
