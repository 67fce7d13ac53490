package tablefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// A Dir is the path of a folder of tables. It need not exist yet.
type Dir string

func (d Dir) path(subject string) string { return filepath.Join(string(d), subject+".table") }

// tableName matches the files that this package writes, and nothing that a person
// would. Its groups are the subject and, for a file being written, the suffix.
var tableName = sync.OnceValue(func() *regexp.Regexp {
	const kinds = `tiles\d-[0-9a-f]{7}-\d+|pruning\d+|slides-[0-9a-f]{4,16}`
	return regexp.MustCompile(`^(\d+x\d+-(?:` + kinds + `))\.table(\.[0-9a-f]{16}\.tmp)?$`)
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
