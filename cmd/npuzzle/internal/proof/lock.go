package proof

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// errLocked means that another process holds the lock.
var errLocked = errors.New("in use by another process")

// lock takes the exclusive lock of an existing journal, without waiting, and returns a function that
// releases it. The operating system also releases it when the process ends.
//
// The lock is on a separate file, because on Windows and on SMB shares a lock on the journal itself
// would block reading and writing it.
func lock(journal string) (unlock func(), err error) {
	target, err := filepath.EvalSymlinks(journal)
	if err != nil {
		return nil, err
	}
	// NFS grants an exclusive lock only on a file that is open for writing.
	l := flock.New(target+".lock", flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for {
		locked, err := l.TryLock()
		if err != nil {
			return nil, err
		}
		if !locked {
			return nil, errLocked
		}
		info, err := l.Stat()
		if err != nil {
			return nil, errors.Join(err, l.Unlock())
		}
		if isNamed(info, l.Path()) {
			return func() {
				// Remove the file while it is still locked, unless it has contents and so is the user's.
				// If that fails, as it does on Windows, the next process reuses the file.
				if info.Size() == 0 {
					_ = os.Remove(l.Path())
				}
				_ = l.Unlock()
			}, nil
		}
		// The previous holder removed the file after this process opened it, so the lock excludes nobody.
		if err := l.Unlock(); err != nil {
			return nil, err
		}
	}
}

// isNamed reports whether name still refers to the open file that info describes.
func isNamed(info os.FileInfo, name string) bool {
	current, err := os.Stat(name)
	return err == nil && os.SameFile(info, current)
}
