package pdb

// This file handles the tables that are read in place from the cache's files. Only combined tables are,
// because they are by far the largest, and only one search reads them. That search must be prepared for
// another program to modify a file: see [CatchFault] and [Set.Check].

import (
	"errors"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

// ErrChanged means that the file of a combined table was modified while the table was in use. The
// handle to its set should be passed to [Handle.Discard].
var ErrChanged = tablefile.ErrChanged

// CatchFault calls read, and returns its error, or [ErrChanged] if it read from a truncated file. Every
// goroutine that reads combined tables must do so within this function.
func CatchFault(read func() error) error { return tablefile.CatchFault(read) }

// Check returns an error that wraps [ErrChanged] if what has been read from the set's combined tables may
// be wrong. It takes a system call for each that is mapped.
func (s *Set) Check() error {
	for _, f := range s.files {
		if err := f.mapping.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Discard releases the handle after its set has failed with cause, and reports that as a warning. The set
// gets no new users, and is freed once the current ones have released it.
func (h *Handle) Discard(w *job.Worker, cause error) {
	s, e := h.store, h.entry
	s.mu.Lock()
	isFirst := s.entries[e.key] == e
	if isFirst {
		delete(s.entries, e.key)
	}
	s.mu.Unlock()
	h.Release()
	if isFirst {
		w.Job.Warn(fmt.Errorf("%w; loading it again", cause))
	}
}

// mapTable returns the words of a table, mapped from its file, and reserves their memory. It returns nil
// if the table must be loaded or built instead. Its error wraps [ErrDamaged], unless the work must stop.
func (a *assembler) mapTable(w *job.Worker, subject string, size int) ([]uint64, error) {
	if !a.store.isCached(subject) {
		return nil, nil
	}
	bytes := memory.WordBytes * int64(size)
	if err := w.Reserve(bytes); err != nil {
		return nil, err
	}
	mapping, err := a.store.dir.Map(w, subject, size)
	if errors.Is(err, ErrDamaged) {
		return nil, a.discardIfDamaged(subject, err)
	} else if err != nil {
		w.Release(bytes)
		return nil, w.Step(0, 0)
	}
	f := a.addFile(bitTable{subject: subject, words: mapping.Words}.stored())
	f.mapping = mapping
	f.saved.Store(true)
	return mapping.Words, nil
}
