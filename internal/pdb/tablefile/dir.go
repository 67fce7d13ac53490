package tablefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Dir is the path of a directory of table files. The directory need not exist yet.
type Dir string

// Extension follows the subject in the name of a table file.
const Extension = ".table"

func (d Dir) path(subject string) string { return filepath.Join(string(d), subject+Extension) }

// fileNamePattern matches the names of the files that this package writes. It is strict, so that a
// user's own files are never listed or removed. Its groups are the subject and the suffix of a
// temporary file.
var fileNamePattern = sync.OnceValue(func() *regexp.Regexp {
	const kinds = `tiles\d-[0-9a-f]{7}-\d+|combined\d-[0-9a-f]{7}-\d+-v1|pruning\d+|slides-[0-9a-f]{4,16}`
	return regexp.MustCompile(`^(\d+x\d+-(?:` + kinds + `))\.table(\.[0-9a-f]{16}\.tmp)?$`)
})

// Has reports whether d has a file for subject with a valid header and the right length. Unlike
// [Dir.Verify], it does not read the table.
func (d Dir) Has(subject string) bool {
	f, err := d.Open(subject)
	if err == nil {
		f.Close()
	}
	return err == nil
}

// An Entry describes a table file.
type Entry struct {
	Name, Subject string
	Size          int64
	Unfinished    bool // a temporary file that is being written, or whose writer was killed

	modified time.Time
}

// HasShape reports whether the file is for boards of a shape, or of its transpose, which share their tables.
func (e Entry) HasShape(s grid.Shape) bool {
	shape, _, _ := strings.Cut(e.Subject, "-")
	return shape == s.String() || shape == grid.Shape{Rows: s.Cols, Cols: s.Rows}.String()
}

// List returns the table files in d, sorted by name. A directory that does not exist has none.
func (d Dir) List() ([]Entry, error) {
	files, err := os.ReadDir(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range files {
		match := fileNamePattern().FindStringSubmatch(file.Name())
		if match == nil {
			continue
		}
		// Info fails if another process has just removed the file.
		if info, err := file.Info(); err == nil && info.Mode().IsRegular() {
			entries = append(entries, Entry{
				Name:       file.Name(),
				Subject:    match[1],
				Size:       info.Size(),
				Unfinished: match[2] != "",
				modified:   info.ModTime(),
			})
		}
	}
	return entries, err
}

// Remove removes a file that [Dir.List] returned. It is not an error if the file is already gone.
func (d Dir) Remove(e Entry) error {
	if err := os.Remove(filepath.Join(string(d), e.Name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
