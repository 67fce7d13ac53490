package tablefile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestListReturnsOnlyTableFiles(t *testing.T) {
	d := Dir(filepath.Join(t.TempDir(), "cache"))
	entries, err := d.List()
	require.NoError(t, err)
	assert.Empty(t, entries)

	require.NoError(t, os.MkdirAll(d.path("3x3-pruning8"), 0o700))
	tables := []string{"2x2-slides-0112.table", "4x4-pruning14.table.0123456789abcdef.tmp", "4x4-tiles7-00000f7-3.table"}
	for _, name := range append([]string{"notes.table", "4x4-pruning14.table.bak"}, tables...) {
		require.NoError(t, os.WriteFile(filepath.Join(string(d), name), nil, 0o600))
	}
	entries, err = d.List()
	require.NoError(t, err)
	require.Len(t, entries, len(tables))
	for i, e := range entries {
		assert.Equal(t, tables[i], e.Name)
		assert.Equal(t, e.Subject == "4x4-pruning14", e.Unfinished)
		require.NoError(t, d.Remove(e))
		require.NoError(t, d.Remove(e), "the file is already gone")
	}
	assert.Len(t, fileNames(t, d), 3)
}
