package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoOutputFlagDestroysAFile(t *testing.T) {
	boards, fresh := tempFile(t, spiral), filepath.Join(t.TempDir(), "new.svg")
	for _, args := range [][]string{
		{"solve", "--svg", boards, easy}, {"solve", boards, "--dot", boards}, {"check", "--svg", boards, spiral, "UULDR"},
		{"compare", "--svg", boards, easy}, {"proof", "merge", "--svg", boards}, {"solve", "--svg", fresh, "--dot", fresh, easy},
		{"solve", "--optimal", "--journal", fresh, "--svg", fresh, easy},
	} {
		r := run(t, "", args...)
		assert.Equal(t, result{status: statusBadInput, err: r.err}, r, args)
		assert.Contains(t, r.err, "would overwrite", args)
		assert.Equal(t, spiral, readFile(t, boards))
		assert.NoFileExists(t, fresh)
	}
}

func TestAnEmptyFileOrOneOfTheFormatIsReplaced(t *testing.T) {
	for _, flag := range []string{"--svg", "--dot"} {
		name := filepath.Join(t.TempDir(), "out")
		require.NoError(t, os.WriteFile(name, nil, 0o600))
		for range 2 {
			assert.Equal(t, statusOK, run(t, "", "solve", flag, name, easy).status, flag)
		}
	}
}
