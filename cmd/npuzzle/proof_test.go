package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// splitAndRun returns the parts of a small proof, before and after they are run.
func splitAndRun(t *testing.T) (open, done []string) {
	t.Helper()
	split := run(t, hardest, "proof", "split", "--parts", "4", "--time", "0s")
	finished := run(t, split.out, "proof", "run")
	require.Equal(t, statusOK, max(split.status, finished.status))
	return slices.Collect(strings.Lines(split.out)), slices.Collect(strings.Lines(finished.out))
}

func TestProof(t *testing.T) {
	open, done := splitAndRun(t)
	require.Len(t, done, 4)
	merge := func(lines ...string) result { return run(t, strings.Join(lines, ""), "proof", "merge", "--json") }
	assert.Contains(t, run(t, done[0], "proof", "merge", tempFile(t, strings.Join(done[1:], "\n")), "-").out, "  # 31 moves\n")

	r := merge(done[0], open[1], done[3])
	assert.Equal(t, statusUnsolved, r.status)
	assert.Contains(t, r.err, "missing: 3; not done: 2")
	assert.Equal(t, 23, r.records(t)[0].LowerBound)

	r = merge(done[0], done[1][:30]+done[1][31:], done[2], done[3])
	assert.Equal(t, statusBadInput, r.status)
	assert.Contains(t, r.err, "line 2: damaged part")
	assert.NotContains(t, r.out, "optimal")

	r = merge(append(done, run(t, easy, "proof", "split").out)...)
	assert.Equal(t, statusBadInput, r.status)
	assert.Contains(t, r.err, "line 5: the part comes from a different split")
	assert.Equal(t, statusUnsolved, merge().status)
	assert.Equal(t, statusUnsolved, run(t, unsolvable, "proof", "split").status)
	assert.Contains(t, run(t, "", "proof", "run", "missing.txt").err, "missing.txt")
}

func TestProofRunSkipsPartsThatAreDoneAnywhere(t *testing.T) {
	open, done := splitAndRun(t)
	// A part that is searched again has another elapsed time, and so another line.
	r := run(t, done[0]+strings.Join(open, "")+open[1], "proof", "run", "-", tempFile(t, done[2]+done[3]+done[3]))
	require.Equal(t, statusOK, r.status, r.err)
	lines := slices.Collect(strings.Lines(r.out))
	require.Len(t, lines, 4)
	assert.Equal(t, []string{done[0], done[2], done[3]}, lines[:3])
	assert.Contains(t, lines[3], ";2/4;done;")

	other := run(t, hardest, "proof", "split", "--parts", "3", "--time", "0s").out
	r = run(t, strings.Join(done, "")+other, "proof", "run")
	assert.Equal(t, 4+3, strings.Count(r.out, ";done;"), "the parts of another split are different parts")
}

// requireBestSoFar returns the solution that stderr gives for an unfinished proof, after checking it.
func requireBestSoFar(t *testing.T, board, stderr string) string {
	t.Helper()
	match := regexp.MustCompile(`(?m)^npuzzle: best solution so far: (\w+)  # (\d+ moves)$`).FindStringSubmatch(stderr)
	require.NotNil(t, match, stderr)
	require.Equal(t, "solved in "+match[2]+"\n", run(t, "", "check", board, match[1]).out)
	return match[1]
}

func TestIncompleteMergeGivesTheShortestSolutionOfAnyPart(t *testing.T) {
	open, done := splitAndRun(t)
	r := run(t, open[0]+done[3]+open[1], "proof", "merge")
	assert.Equal(t, statusUnsolved, r.status)
	assert.Empty(t, r.out)
	assert.Len(t, requireBestSoFar(t, hardest, r.err), 31)
}
