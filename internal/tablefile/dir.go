package tablefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"
)

// A Dir is the path of a folder of tables. It need not exist yet.
type Dir string

func (d Dir) path(subject string) string { return filepath.Join(string(d), subject+".table") }

// tableName matches the files that this package writes, and nothing that a person
// would. Its groups are the subject and, for a file being written, the suffix.
var tableName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d+x\d+-(?:tiles\d-[0-9a-f]{7}-\d+|pruning\d+))\.table(\.[0-9a-f]{16}\.tmp)?$`)
})

// Has reports whether the subject has a file whose header and length are right.
func (d Dir) Has(subject string) bool {
	f, err := d.Open(subject)
	if err == nil {
		f.Close()
	}
	return err == nil
}

// An Entry describes one of this package's files.
type Entry struct {
	Name, Subject string
	Size          int64
	Unfinished    bool // it is being written, or its writer was killed

	modified time.Time
}

// List returns the table files in d, by name.
func (d Dir) List() ([]Entry, error) {
	files, err := os.ReadDir(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range files {
		parts := tableName().FindStringSubmatch(file.Name())
		if info, gone := file.Info(); parts != nil && gone == nil && info.Mode().IsRegular() {
			entries = append(entries, Entry{file.Name(), parts[1], info.Size(), parts[2] != "", info.ModTime()})
		}
	}
	return entries, err
}

// Remove removes a file that List gave, unless another process already has.
func (d Dir) Remove(e Entry) error {
	if err := os.Remove(filepath.Join(string(d), e.Name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Save writes a table, and calls poll as it goes. After an error it leaves no file behind.
func (d Dir) Save(t Table, poll func() error) error {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return err
	}
	d.sweep(t.Subject)
	aside := fmt.Sprintf("%s.%016x.tmp", d.path(t.Subject), rand.Uint64())
	file, err := os.OpenFile(aside, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err = errors.Join(t.write(file, poll), file.Close()); err == nil {
		err = os.Rename(aside, d.path(t.Subject))
	}
	if err == nil {
		return nil
	}
	_ = os.Remove(aside) // failing that, a later sweep will
	if errors.Is(err, fs.ErrNotExist) && d.overtaken(t.Subject) {
		return nil
	}
	return err
}

// sweep removes what killed writers have left: any unfinished file for the subject
// that is about to be written, and old ones for other subjects. It may take a live
// writer's file too, which does no harm, since this one will write the same bytes.
func (d Dir) sweep(subject string) {
	const abandoned = 10 * time.Minute // since the last write
	entries, _ := d.List()             // what cannot be swept now can wait
	for _, e := range entries {
		if e.Unfinished && (e.Subject == subject || time.Since(e.modified) > abandoned) {
			_ = d.Remove(e)
		}
	}
}

// overtaken reports whether another writer has saved the subject, or is saving it.
// It looks for a while, since the other sweeps before it creates its own file.
func (d Dir) overtaken(subject string) bool {
	for range 20 {
		if entries, _ := d.List(); slices.ContainsFunc(entries, func(e Entry) bool { return e.Subject == subject }) {
			return true
		}
		time.Sleep(time.Millisecond)
	}
	return false
}
