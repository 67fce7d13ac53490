package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestTablesBuildListAndClear(t *testing.T) {
	dir := t.TempDir()
	mine := []string{"mine.table", "notes.txt", "x.tmp"}
	for _, name := range append(mine, "2x2-pruning6.table", "2x2-pruning6.table.0123456789abcdef.tmp") {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	built := run(t, "", "tables", "build", "--size", "2x3", "--goal", "spiral", "--cache", dir)
	assert.Equal(t, statusOK, built.status)
	assert.Regexp(t, `(?s)damaged.*unfinished.*3x2-tiles5-.*\n4 files`, built.out)
	assert.Equal(t, built, run(t, "", "tables", "list", "--cache", dir))
	assert.Contains(t, run(t, "", "tables", "clear", "--cache", dir).out, "Removed 4 files")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, left, len(mine))

	assert.Equal(t, statusBadInput, run(t, "", "tables", "build", "--size", "6", "--cache", dir).status)
	assert.Equal(t, statusBadInput, run(t, "", "tables", "build", "--cache", "off").status)
	assert.Equal(t, statusUnsolved, run(t, "", "tables", "build", "--memory", "1KiB", "--cache", dir).status)
}

func TestAnUnwritableCacheIsAWarning(t *testing.T) {
	dir := filepath.Join(tempFile(t, ""), "cache")
	r := run(t, "", "solve", "--cache", dir, "9 3 6 11/15 8 7 5/10 12 14 2/0 1 4 13")
	assert.Equal(t, statusOK, r.status)
	assert.Contains(t, r.out, "# 57 moves")
	assert.Contains(t, r.err, "warning: cannot save tables")
	assert.Equal(t, statusBadInput, run(t, "", "tables", "build", "--size", "3", "--cache", dir).status)
}

func TestProgressLine(t *testing.T) {
	assert.Equal(t, "tables [###############               ]  50%", progressLine(npuzzle.Progress{Done: 4, Total: 8}))
	best := npuzzle.Solution{Moves: make(npuzzle.Moves, 9), LowerBound: 7, Stats: npuzzle.Stats{Generated: 2_500_000}}
	assert.Equal(t, "at least 7 moves, best 9, 2.5 million boards, 0s", progressLine(npuzzle.Progress{Best: best}))
}
