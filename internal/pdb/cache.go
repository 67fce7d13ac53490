package pdb

import (
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

// errNotSaved marks a failure to write to the cache. It is a warning for Get, and an error for Prepare.
var errNotSaved = errors.New("cannot save tables")

// A cacheFile records whether one of a set's tables has been saved in the cache.
type cacheFile struct {
	table   tablefile.Table
	mapping *tablefile.Mapping // nil unless the table is read in place from the file
	saved   atomic.Bool
}

// ErrDamaged means that a file that a set was to be loaded from has turned out to be damaged. The store
// treats that file as missing from then on, so the set now costs more than its caller expected.
var ErrDamaged = tablefile.ErrDamaged

// isCached reports whether the cache has a file for subject, other than one that is known to be damaged.
// It does not verify the checksum.
func (s *Store) isCached(subject string) bool {
	return s.dir != "" && !s.isDamaged(subject) && s.dir.Has(subject)
}

func (s *Store) isDamaged(subject string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.damaged[subject]
}

// Damages returns how many damaged files the store has found. Each makes earlier results of Cost too low.
func (s *Store) Damages() int64 { return s.damages.Load() }

// save writes f's table to the cache, unless it is already there or there is no cache. Its error
// wraps errNotSaved or [ErrChanged], unless the work has been cancelled.
func (s *Store) save(w *job.Worker, f *cacheFile) error {
	if s.dir == "" {
		return nil
	}
	if f.saved.Load() && s.dir.Has(f.table.Subject) {
		return nil
	}
	if err := f.mapping.Check(); err != nil {
		return err
	}
	err := s.dir.Save(w, f.table)
	f.saved.Store(err == nil)
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.damaged, f.table.Subject)
		return nil
	}
	if cancelled := w.Step(0, 0); cancelled != nil {
		return cancelled
	}
	return fmt.Errorf("%w in %s: %w", errNotSaved, s.dir, err)
}

// open opens the cache's file for subject. It returns nil if there is no usable file.
func (a *assembler) open(subject string) *tablefile.File {
	if a.store.dir == "" || a.store.isDamaged(subject) {
		return nil
	}
	file, err := a.store.dir.Open(subject)
	a.noteIfDamaged(subject, err)
	return file
}

// load reads table from file. Its error wraps [ErrDamaged], unless the work must stop.
func (a *assembler) load(w *job.Worker, file *tablefile.File, table tablefile.Table) error {
	if err := file.Read(w, table); err != nil {
		return a.discardIfDamaged(table.Subject, err)
	}
	a.addFile(table).saved.Store(true)
	return nil
}

// discardIfDamaged returns err, which came from reading the contents of a file. If those are damaged, it
// removes the file, so that other processes do not spend time on it too.
func (a *assembler) discardIfDamaged(subject string, err error) error {
	if errors.Is(err, ErrDamaged) {
		a.noteIfDamaged(subject, err)
		_ = a.store.dir.Remove(tablefile.Entry{Name: subject + tablefile.Extension}) // It may be read-only.
	}
	return err
}

// saveOrWarn saves a table that has just been built. A failure may affect only that file, so every
// table of the set is tried, but only the first failure causes a warning.
func (a *assembler) saveOrWarn(w *job.Worker, table tablefile.Table) error {
	err := a.store.save(w, a.addFile(table))
	if !errors.Is(err, errNotSaved) {
		return err
	}
	if !a.warnedNotSaved {
		a.warnedNotSaved = true
		a.warn(err)
	}
	return nil
}

// addFile adds a complete table to the set's files.
func (a *assembler) addFile(table tablefile.Table) *cacheFile {
	a.store.mu.Lock() // Tables are loaded in parallel.
	defer a.store.mu.Unlock()
	f := &cacheFile{table: table}
	a.set.files = append(a.set.files, f)
	return f
}

// noteIfDamaged makes the store treat a damaged file as missing, and warns once.
func (a *assembler) noteIfDamaged(subject string, err error) {
	if !errors.Is(err, ErrDamaged) {
		return
	}
	s := a.store
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.damaged[subject] {
		s.damaged[subject] = true
		s.damages.Add(1)
		a.entry.warnings = append(a.entry.warnings, fmt.Errorf("%w; it will be built again when it is needed", err))
	}
}

// warn queues a warning, which one of the callers that wait for the set passes to its job.
func (a *assembler) warn(warning error) {
	a.store.mu.Lock()
	defer a.store.mu.Unlock()
	a.entry.warnings = append(a.entry.warnings, warning)
}
