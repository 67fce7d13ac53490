package main

import (
	"encoding/json"
	"encoding/xml"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

func TestCompare(t *testing.T) {
	r := run(t, "", "compare", spiral)
	assert.Equal(t, statusOK, r.status)
	assert.Regexp(t, `\nastar +manhattan +5 +5 +11 `, r.out)
	assert.Regexp(t, `\nidastar +misplaced +5 `, r.out)

	r = run(t, "", "compare", "--memory", "256KiB", "8 6 7/2 5 4/3 0 1")
	assert.Equal(t, statusOK, r.status)
	assert.Regexp(t, `\nastar +misplaced +- .* out of memory\n`, r.out)
	assert.Regexp(t, `\nidastar +conflict +31 `, r.out)

	r = run(t, "", "compare", "--time", "1ms", tooHard, unsolvable)
	assert.Equal(t, statusUnsolved, r.status)
	assert.GreaterOrEqual(t, strings.Count(r.out, "out of time"), 6)
	assert.Contains(t, r.err, "unsolvable")
}

func TestCompareJSON(t *testing.T) {
	records := run(t, "", "compare", "--json", spiral, unsolvable).records(t)
	require.Len(t, records, 9)
	assert.Equal(t, anyRecord{Board: spiral, Algorithm: "astar", Heuristic: "pattern", Length: 5, LowerBound: 5, Expanded: 5}, records[3])
	assert.Contains(t, records[8].Error, "unsolvable")
}

func TestSummary(t *testing.T) {
	boards := run(t, "", "shuffle", "--size", "3", "--length", "0-8/4", "--count", "3", "--seed", "1").out
	file := filepath.Join(t.TempDir(), "plot.svg")
	searches := []string{"compare", "--json", "--algorithms", "bfs,astar", "--heuristics", "misplaced,manhattan"}
	r := run(t, boards+unsolvable, append(searches, "--svg", file)...)
	assert.Equal(t, statusUnsolved, r.status)
	trials := run(t, boards, searches...).records(t)
	require.Equal(t, 9, strings.Count(r.out, "\n"))
	for text := range strings.Lines(r.out) {
		var row summaryRecord
		require.NoError(t, json.Unmarshal([]byte(text), &row))
		sum := 0.0
		for _, l := range trials {
			if l.Length == row.Length && l.Algorithm == string(row.Algorithm) && l.Heuristic == string(row.Heuristic) {
				sum += float64(l.Expanded)
			}
		}
		assert.Equal(t, 3, row.Boards)
		assert.Equal(t, format.Decimal(sum/3, 2), row.Expanded)
	}
	plot := readFile(t, file)
	require.NoError(t, xml.Unmarshal([]byte(plot), new(struct{})))
	assert.Contains(t, plot, ">astar, manhattan<")
	assert.NotContains(t, plot, "NaN")

	r = run(t, "", "compare", "--summary", "--memory", "1MiB", "--algorithms", "bfs,idastar", "--heuristics", "conflict", "8 6 7/2 5 4/3 0 1")
	assert.Regexp(t, `\n +31  bfs +blind +1 +1\n +31  idastar +conflict +1 +0 `, r.out)
	assert.Contains(t, run(t, "", "compare", "--svg", file, "1 2/3 0").err, "nothing to plot")
}
