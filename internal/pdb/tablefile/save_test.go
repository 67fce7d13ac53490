package tablefile

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

var sample = Table{"4x4-pruning12", bytes.Repeat([]byte("sixteen bytes..."), writeChunkSize/16+1), 4}

func fileNames(t *testing.T, d Dir) (names []string) {
	t.Helper()
	files, err := os.ReadDir(string(d))
	require.NoError(t, err)
	for _, f := range files {
		names = append(names, f.Name())
	}
	return names
}

// requireOnlySample checks that d has one file, which holds the sample table.
func requireOnlySample(t *testing.T, d Dir) {
	t.Helper()
	require.Equal(t, []string{"4x4-pruning12.table"}, fileNames(t, d))
	f, err := d.Open(sample.Subject)
	require.NoError(t, err)
	defer f.Close()
	read := Table{sample.Subject, make([]byte, f.Size), 4}
	require.NoError(t, f.Read(jobtest.Worker(t), read))
	require.True(t, bytes.Equal(sample.Bytes, read.Bytes))
}

func TestFailedSaveLeavesNoFile(t *testing.T) {
	d := Dir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	_, err := job.NewPool(1, 1<<20).Run(ctx, job.Options{}, func(w *job.Worker) error {
		cancel()
		return d.Save(w, sample)
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, fileNames(t, d))

	require.NoError(t, os.MkdirAll(filepath.Join(d.path(sample.Subject), "obstacle"), 0o700))
	require.Error(t, d.Save(jobtest.Worker(t), sample))
	assert.Len(t, fileNames(t, d), 1)
}

func TestOnlyAbandonedTempFilesAreRemoved(t *testing.T) {
	d := Dir(t.TempDir())
	old := filepath.Join(string(d), "5x5-pruning8.table.0123456789abcdef.tmp")
	current := d.path(sample.Subject) + ".0123456789abcdef.tmp"
	require.NoError(t, errors.Join(os.WriteFile(old, nil, 0o600), os.WriteFile(current, nil, 0o600)))
	require.NoError(t, os.Chtimes(old, time.Now(), time.Now().Add(-time.Hour)))
	assert.False(t, d.Has(sample.Subject))
	require.NoError(t, d.Save(jobtest.Worker(t), sample))
	require.NoError(t, os.Remove(current))
	requireOnlySample(t, d)
}
