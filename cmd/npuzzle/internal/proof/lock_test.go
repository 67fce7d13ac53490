//go:build linux || darwin

package proof

import (
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func emptyJournal(t *testing.T) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "journal")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	return file
}

func TestLockFollowsLinksAndSurvivesARename(t *testing.T) {
	file := emptyJournal(t)
	require.NoError(t, os.Symlink(file, file+"-link"))
	unlock, err := lock(file)
	require.NoError(t, err)
	require.NoError(t, os.Rename(emptyJournal(t), file))
	for _, name := range []string{file, file + "-link"} {
		_, err = lock(name)
		assert.ErrorIs(t, err, errLocked)
	}
	unlock()
	assert.NoFileExists(t, file+".lock")
}

func TestUnlockKeepsAFileOfTheUser(t *testing.T) {
	file := emptyJournal(t)
	require.NoError(t, os.WriteFile(file+".lock", []byte("notes"), 0o600))
	unlock, err := lock(file)
	require.NoError(t, err)
	unlock()
	assert.FileExists(t, file+".lock")
}

// Each holder removes the lock file while the others are opening it.
func TestLockHasOneHolderAtATime(t *testing.T) {
	file := emptyJournal(t)
	var holders atomic.Int32
	var group errgroup.Group
	for range 8 {
		group.Go(func() error {
			for range 1000 {
				unlock, err := lock(file)
				if err != nil {
					assert.ErrorIs(t, err, errLocked)
					continue
				}
				assert.EqualValues(t, 1, holders.Add(1))
				runtime.Gosched()
				holders.Add(-1)
				unlock()
			}
			return nil
		})
	}
	require.NoError(t, group.Wait())
}
