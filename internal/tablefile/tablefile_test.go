package tablefile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var sample = Table{"4x4-pruning12", bytes.Repeat([]byte("sixteen bytes..."), chunkSize/4), 4}

func proceed() error { return nil }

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
	require.NoError(t, f.Read(read, proceed))
	require.True(t, bytes.Equal(sample.Bytes, read.Bytes))
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	d := Dir(t.TempDir())
	require.ErrorIs(t, d.Save(sample, func() error { return syscall.ENOSPC }), syscall.ENOSPC)
	assert.Empty(t, names(t, d))
}

func TestAFullDiskIsAnError(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("there is no /dev/full")
	}
	require.ErrorIs(t, sample.write(full, proceed), syscall.ENOSPC)
	require.NoError(t, full.Close())
}

func TestAWriterThatIsOvertakenSucceeds(t *testing.T) {
	d, overtaken := Dir(t.TempDir()), false
	require.NoError(t, d.Save(sample, func() error {
		if overtaken {
			return nil
		}
		overtaken = true
		return d.Save(sample, proceed)
	}))
	requireHolds(t, d)
}

func TestKilledWritersDoNotPileUp(t *testing.T) {
	const variable = "TABLEFILE_TEST_WRITE_TO"
	if dir := os.Getenv(variable); dir != "" {
		require.NoError(t, Dir(dir).Save(sample, func() error {
			fmt.Println("halfway")
			_, err := io.ReadAll(os.Stdin) // until it is killed
			return err
		}))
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
	require.NoError(t, d.Save(sample, proceed))
	requireHolds(t, d)
}
