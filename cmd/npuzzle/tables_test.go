package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTablesBuildListAndClear(t *testing.T) {
	dir := t.TempDir()
	unrelated := []string{"other.table", "notes.txt", "x.tmp"}
	for _, name := range append(unrelated, "2x2-pruning6.table", "2x2-pruning6.table.0123456789abcdef.tmp") {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	built := run(t, "", "tables", "build", "--size", "2x3", "--goal", "spiral", "--cache", dir)
	assert.Equal(t, statusOK, built.status)
	assert.Regexp(t, `(?s)damaged.*unfinished.*3x2-tiles5-.*\n4 files`, built.out)
	assert.Equal(t, built, run(t, "", "tables", "list", "--cache", dir))
	assert.Contains(t, run(t, "", "tables", "clear", "--cache", dir).out, "Removed 4 files")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, left, len(unrelated))

	assert.Equal(t, statusBadInput, run(t, "", "tables", "build", "--size", "6", "--cache", dir).status)
	assert.Equal(t, statusBadInput, run(t, "", "tables", "build", "--cache", "off").status)
	assert.Equal(t, statusUnsolved, run(t, "", "tables", "build", "--memory", "1KiB", "--cache", dir).status)
}

func TestTablesBuildReportsRequiredMemory(t *testing.T) {
	assert.Contains(t, run(t, "", "tables", "build", "--memory", "1MiB").err, "needs at least 2")
}

func TestTablesListMarksDamagedFile(t *testing.T) {
	dir := t.TempDir()
	require.Equal(t, statusOK, run(t, "", "tables", "build", "--size", "2x3", "--cache", dir).status)
	file := filepath.Join(dir, "3x2-pruning10.table")
	text := []byte(readFile(t, file))
	text[len(text)-1] ^= 1
	require.NoError(t, os.WriteFile(file, text, 0o600))
	assert.Equal(t, 1, strings.Count(run(t, "", "tables", "list", "--cache", dir).out, "(damaged)"))
}

func TestTablesOfOneSize(t *testing.T) {
	dir := t.TempDir()
	for _, size := range []string{"2x3", "3x3"} {
		assert.Equal(t, statusOK, run(t, "", "tables", "build", "--size", size, "--cache", dir).status)
	}
	assert.NotContains(t, run(t, "", "tables", "list", "--size", "3", "--cache", dir).out, "3x2")
	assert.Contains(t, run(t, "", "tables", "clear", "--size", "2x3", "--cache", dir).out, "Removed 2 files")
	assert.Regexp(t, `^(.* 3x3-.*\n){2}2 files`, run(t, "", "tables", "list", "--cache", dir).out)
}
