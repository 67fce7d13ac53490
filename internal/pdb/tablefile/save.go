package tablefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"github.com/npuzzle/npuzzle/internal/job"
)

// A disk is the steps of saving that other processes can get in the way of.
type disk struct {
	create func(name string) (unfinished, error)
	rename func(from, to string) error
}

// An unfinished is a file that is being written.
type unfinished interface {
	io.WriterAt
	io.Closer
}

func createNew(name string) (unfinished, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// Save writes a table. It returns nil only once a whole file has the table, whoever
// wrote it. After an error it leaves no file behind.
func (d Dir) Save(w *job.Worker, t Table) error { return d.save(w, t, disk{createNew, os.Rename}) }

func (d Dir) save(w *job.Worker, t Table, on disk) (err error) {
	// Each rival sweeps only once, so a writer that tries again gets through in the end.
	const mostTries = 100
	d.sweep(t.Subject)
	for range mostTries {
		err = d.tryToSave(w, t, on)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return err
}

func (d Dir) tryToSave(w *job.Worker, t Table, on disk) error {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return err
	}
	aside := fmt.Sprintf("%s.%016x.tmp", d.path(t.Subject), rand.Uint64())
	file, err := on.create(aside)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(aside) }() // failing that, a later sweep will
	if err := errors.Join(t.write(w, file), file.Close()); err != nil {
		return err
	}
	// The rename fails if a rival has swept the file away, and on Windows also while
	// another process has the table open. Either may have left the very same table.
	err = on.rename(aside, d.path(t.Subject))
	if err != nil && d.holds(w, t) {
		return nil
	}
	return err
}

// sweep removes what killed writers have left: any unfinished file for the subject
// that is about to be written, and old ones for other subjects. It may take a live
// writer's file too. That writer then finds the table saved, or writes it again.
func (d Dir) sweep(subject string) {
	const abandoned = 10 * time.Minute // since the last write
	entries, _ := d.List()             // what cannot be swept now can wait
	for _, e := range entries {
		if e.Unfinished && (e.Subject == subject || time.Since(e.modified) > abandoned) {
			_ = d.Remove(e)
		}
	}
}
