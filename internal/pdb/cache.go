package pdb

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

// errNotSaved is the kind of warning that Prepare returns as its error.
var errNotSaved = errors.New("cannot save tables")

// A part is one of a set's tables, as the cache sees it.
type part struct {
	table tablefile.Table
	saved atomic.Bool
}

// has reports whether the cache seems to have a table.
func (s *Store) has(subject string) bool { return s.dir != "" && s.dir.Has(subject) }

// open returns the cache's file for a subject, or nil.
func (a *assembly) open(subject string) *tablefile.File {
	if a.store.dir == "" {
		return nil
	}
	file, err := a.store.dir.Open(subject)
	a.warnIfDamaged(err)
	return file
}

// load fills a table from a file, closes that, and reports whether the table is good.
// A damaged file is only a warning.
func (a *assembly) load(w *job.Worker, file *tablefile.File, table tablefile.Table) (bool, error) {
	defer file.Close()
	if err := file.Read(w, table); err != nil {
		a.warnIfDamaged(err)
		if err := w.Step(0, 0); err != nil {
			return false, err
		}
		clear(table.Bytes)
		return false, nil
	}
	a.addPart(table).saved.Store(true)
	return true, nil
}

func (a *assembly) addPart(table tablefile.Table) *part {
	a.store.mu.Lock() // tables load side by side
	defer a.store.mu.Unlock()
	p := &part{table: table}
	a.set.parts = append(a.set.parts, p)
	return p
}

func (a *assembly) warnIfDamaged(err error) {
	if errors.Is(err, tablefile.ErrDamaged) {
		a.warn(fmt.Errorf("%w; building it again", err))
	}
}

func (a *assembly) warn(warning error) {
	a.store.mu.Lock()
	defer a.store.mu.Unlock()
	a.entry.warnings = append(a.entry.warnings, warning)
}

// keep saves a table that has just been built. A failure may be that file's alone, so
// every table is tried, but only the first failure is a warning.
func (a *assembly) keep(w *job.Worker, table tablefile.Table) error {
	err := a.store.save(w, a.addPart(table))
	if !errors.Is(err, errNotSaved) {
		return err
	}
	if !a.warnedOfSave {
		a.warnedOfSave = true
		a.warn(err)
	}
	return nil
}

// save writes a part, unless the cache has it.
func (s *Store) save(w *job.Worker, p *part) error {
	if s.dir == "" || p.saved.Load() && s.dir.Has(p.table.Subject) {
		return nil
	}
	err := s.dir.Save(w, p.table)
	p.saved.Store(err == nil)
	if err == nil {
		return nil
	}
	if stopped := w.Step(0, 0); stopped != nil {
		return stopped
	}
	return fmt.Errorf("%w in %s: %w", errNotSaved, s.dir, err)
}
