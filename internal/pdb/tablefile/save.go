package tablefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"github.com/npuzzle/npuzzle/internal/job"
)

// A fileSystem holds the operations that other processes can interfere with while a table is being
// saved. Tests replace them.
type fileSystem struct {
	create func(name string) (tempFile, error)
	rename func(from, to string) error
}

// A tempFile is a temporary file that is open for writing.
type tempFile interface {
	io.WriterAt
	io.Closer
}

func createExclusive(name string) (tempFile, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// Save writes t to its file in d. It returns nil only if a complete file holds the table, whether
// this process or another one wrote it. On error, it leaves no temporary file behind.
func (d Dir) Save(w *job.Worker, t Table) error {
	return d.save(w, t, fileSystem{create: createExclusive, rename: os.Rename})
}

func (d Dir) save(w *job.Worker, t Table, fsys fileSystem) (err error) {
	// Another writer may remove this one's temporary file. Each writer does that only once, before
	// its first attempt, so retrying succeeds eventually.
	const maxAttempts = 100
	d.removeTempFiles(t.Subject)
	for range maxAttempts {
		err = d.trySave(w, t, fsys)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return err
}

// trySave writes t to a temporary file, and renames that.
func (d Dir) trySave(w *job.Worker, t Table, fsys fileSystem) error {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return err
	}
	tempPath := fmt.Sprintf("%s.%016x.tmp", d.path(t.Subject), rand.Uint64())
	file, err := fsys.create(tempPath)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(tempPath) }() // If this fails, a later save removes the file.
	if err := errors.Join(t.write(w, file), file.Close()); err != nil {
		return err
	}
	// The rename fails if another writer has removed the temporary file, and on Windows also while
	// another process has the table open. In both cases an identical file may already be in place.
	err = fsys.rename(tempPath, d.path(t.Subject))
	if err != nil && d.hasIdentical(w, t) {
		return nil
	}
	return err
}

// removeTempFiles cleans up after writers that were killed. It removes every temporary file for
// subject, and old ones for other subjects. If it removes the file of a writer that is still
// running, that writer either finds the table already saved or writes it again.
func (d Dir) removeTempFiles(subject string) {
	const abandonedAfter = 10 * time.Minute // since the last write
	// Errors are ignored, because the next save tries again.
	entries, _ := d.List()
	for _, e := range entries {
		if e.Unfinished && (e.Subject == subject || time.Since(e.modified) > abandonedAfter) {
			_ = d.Remove(e)
		}
	}
}

// hasIdentical reports whether t's file has exactly the bytes that saving t would write.
func (d Dir) hasIdentical(w *job.Worker, t Table) bool {
	f, err := d.Open(t.Subject)
	if err != nil {
		return false
	}
	defer f.Close()
	return f.Size == int64(len(t.Bytes)) && t.write(w, comparingWriter{f.file}) == nil
}

// A comparingWriter writes nothing. Instead, it fails unless the file already has the same data at
// the same offset.
type comparingWriter struct{ file io.ReaderAt }

func (c comparingWriter) WriteAt(data []byte, offset int64) (int, error) {
	existing := make([]byte, len(data))
	if _, err := c.file.ReadAt(existing, offset); err != nil || !bytes.Equal(existing, data) {
		return 0, ErrDamaged
	}
	return len(data), nil
}
