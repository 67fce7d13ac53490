package tablefile

import (
	"bytes"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestWriteFailsOnAFullDisk(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("there is no /dev/full")
	}
	require.ErrorIs(t, sample.write(jobtest.Worker(t), full), syscall.ENOSPC)
	require.NoError(t, full.Close())
}

func TestDamageIsDetectedAndNamed(t *testing.T) {
	d, w := Dir(t.TempDir()), jobtest.Worker(t)
	require.NoError(t, d.Save(w, sample))
	require.True(t, d.Verify(sample.Subject))
	intact, err := os.ReadFile(d.path(sample.Subject))
	require.NoError(t, err)
	flipped := func(offset int) []byte {
		content := bytes.Clone(intact)
		content[offset] ^= 2
		return content
	}
	for reason, content := range map[string][]byte{
		"its header is incomplete":             intact[:headerSize-1],
		"the signature of a table file":        flipped(0),
		"its format is version 3, not 1":       flipped(versionOffset),
		"it holds another table":               flipped(subjectOffset),
		"its length does not match its header": intact[:len(intact)-1],
		"its checksum is wrong":                flipped(len(intact) - 1),
	} {
		require.NoError(t, os.WriteFile(d.path(sample.Subject), content, 0o600))
		assert.False(t, d.Verify(sample.Subject), reason)
		f, err := d.Open(sample.Subject)
		if err == nil {
			err = f.Read(w, Table{Subject: sample.Subject, Bytes: make([]byte, f.Size), Width: sample.Width})
			f.Close()
		}
		require.ErrorIs(t, err, ErrDamaged, reason)
		assert.ErrorContains(t, err, reason)
	}
}
