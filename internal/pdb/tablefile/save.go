package tablefile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/npuzzle/npuzzle/internal/job"
)

// Save writes t to its file in d. It returns nil only if a complete file holds the table, whether
// this process or another one wrote it. On error, it leaves no temporary file behind.
func (d Dir) Save(w *job.Worker, t Table) error {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return err
	}
	d.removeAbandoned()
	tempPath := fmt.Sprintf("%s.%016x.tmp", d.path(t.Subject), rand.Uint64())
	file, err := os.OpenFile(tempPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(tempPath) }() // If this fails, a later save removes the file.
	if err := errors.Join(t.write(w, file), file.Close()); err != nil {
		return err
	}
	// On Windows, the rename fails while another process reads the same table.
	if err := os.Rename(tempPath, d.path(t.Subject)); err != nil && !d.Verify(t.Subject) {
		return err
	}
	return nil
}

// removeAbandoned removes the temporary files of writers that were killed.
func (d Dir) removeAbandoned() {
	const abandonedAfter = time.Minute // since the last write
	// Errors are ignored, because the next save tries again.
	entries, _ := d.List()
	for _, e := range entries {
		if e.Unfinished && time.Since(e.modified) > abandonedAfter {
			_ = d.Remove(e)
		}
	}
}
