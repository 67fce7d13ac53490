package tablefile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

var sample = Table{"4x4-pruning12", bytes.Repeat([]byte("sixteen bytes..."), chunkSize/4), 4}

// interrupted returns a disk that calls a function before each write.
func interrupted(before func() error) disk {
	create := func(name string) (unfinished, error) {
		file, err := createNew(name)
		return hooked{file, before}, err
	}
	return disk{create, os.Rename}
}

type hooked struct {
	unfinished
	before func() error
}

func (h hooked) WriteAt(data []byte, at int64) (int, error) {
	if err := h.before(); err != nil {
		return 0, err
	}
	return h.unfinished.WriteAt(data, at)
}

func noSpace() error { return syscall.ENOSPC }

func names(t *testing.T, d Dir) (names []string) {
	t.Helper()
	files, err := os.ReadDir(string(d))
	require.NoError(t, err)
	for _, f := range files {
		names = append(names, f.Name())
	}
	return names
}

func requireHolds(t *testing.T, d Dir) {
	t.Helper()
	require.Equal(t, []string{"4x4-pruning12.table"}, names(t, d))
	f, err := d.Open(sample.Subject)
	require.NoError(t, err)
	defer f.Close()
	read := Table{sample.Subject, make([]byte, f.Size), 4}
	require.NoError(t, f.Read(jobtest.Worker(t), read))
	require.True(t, bytes.Equal(sample.Bytes, read.Bytes))
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	d := Dir(t.TempDir())
	require.ErrorIs(t, d.save(jobtest.Worker(t), sample, interrupted(noSpace)), syscall.ENOSPC)
	assert.Empty(t, names(t, d))
}

func TestAFullDiskIsAnError(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("there is no /dev/full")
	}
	require.ErrorIs(t, sample.write(jobtest.Worker(t), full), syscall.ENOSPC)
	require.NoError(t, full.Close())
}

// A rival sweeps this writer's file away, and then finishes or fails.
func TestAWriterThatIsOvertakenSucceeds(t *testing.T) {
	for _, rivals := range []disk{{createNew, os.Rename}, interrupted(noSpace)} {
		d := Dir(t.TempDir())
		overtake := sync.OnceFunc(func() { _ = d.save(jobtest.Worker(t), sample, rivals) })
		require.NoError(t, d.save(jobtest.Worker(t), sample, interrupted(func() error {
			overtake()
			return nil
		})))
		requireHolds(t, d)
	}
}

func TestARivalsUnfinishedFileIsNoSuccess(t *testing.T) {
	d := Dir(t.TempDir())
	swept := disk{createNew, func(string, string) error {
		require.NoError(t, os.WriteFile(d.path(sample.Subject)+".0123456789abcdef.tmp", nil, 0o600))
		return fs.ErrNotExist
	}}
	require.ErrorIs(t, d.save(jobtest.Worker(t), sample, swept), fs.ErrNotExist)
}

// Windows refuses to rename over a file that another process has open.
func TestATableThatCannotBeReplacedMustBeTheSame(t *testing.T) {
	d, w := Dir(t.TempDir()), jobtest.Worker(t)
	locked := disk{createNew, func(string, string) error { return fs.ErrPermission }}
	require.NoError(t, d.Save(w, sample))
	require.NoError(t, d.save(w, sample, locked))
	requireHolds(t, d)

	damaged, err := os.ReadFile(d.path(sample.Subject))
	require.NoError(t, err)
	damaged[len(damaged)-1]++
	require.NoError(t, os.WriteFile(d.path(sample.Subject), damaged, 0o600))
	require.ErrorIs(t, d.save(w, sample, locked), fs.ErrPermission)
	assert.Len(t, names(t, d), 1)
}

func TestKilledWritersDoNotPileUp(t *testing.T) {
	const variable = "TABLEFILE_TEST_WRITE_TO"
	if dir := os.Getenv(variable); dir != "" {
		require.NoError(t, Dir(dir).save(jobtest.Worker(t), sample, interrupted(func() error {
			fmt.Println("halfway")
			_, err := io.ReadAll(os.Stdin) // until it is killed
			return err
		})))
		return
	}
	if runtime.GOARCH == "wasm" {
		t.Skip("there are no processes")
	}
	d := Dir(t.TempDir())
	for range 3 {
		writer := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		writer.Env = append(os.Environ(), variable+"="+string(d))
		_, err := writer.StdinPipe()
		require.NoError(t, err)
		out, err := writer.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, writer.Start())
		line, err := bufio.NewReader(out).ReadString('\n')
		require.NoError(t, err)
		require.Equal(t, "halfway\n", line)
		require.NoError(t, writer.Process.Kill())
		require.Error(t, writer.Wait())
		assert.Len(t, names(t, d), 1)
		assert.False(t, d.Has(sample.Subject))
	}

	old := filepath.Join(string(d), "5x5-pruning8.table.0123456789abcdef.tmp")
	require.NoError(t, os.WriteFile(old, nil, 0o600))
	require.NoError(t, os.Chtimes(old, time.Time{}, time.Now().Add(-time.Hour)))
	require.NoError(t, d.Save(jobtest.Worker(t), sample))
	requireHolds(t, d)
}
