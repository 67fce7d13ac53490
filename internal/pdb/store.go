package pdb

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

// A Store keeps sets in memory, and counts the references to each. A set with no references is
// idle, and may be evicted. A Store is safe for concurrent use.
type Store struct {
	pool *job.Pool
	dir  tablefile.Dir // "" if there is no disk cache

	damages atomic.Int64 // the number of damaged files that have been found

	mu        sync.Mutex
	damaged   map[string]bool   // the subjects whose files are treated as missing until they are saved again
	entries   map[string]*entry // by Spec.Key
	trimTimer *time.Timer
}

// NewStore returns an empty store that caches tables in cacheDir, unless that is "". The store
// evicts idle sets when the pool runs short of memory.
func NewStore(pool *job.Pool, cacheDir string) *Store {
	return &Store{pool: pool, dir: tablefile.Dir(cacheDir), entries: map[string]*entry{}, damaged: map[string]bool{}}
}

// An entry holds a set, or the state of the job that is assembling it.
type entry struct {
	key      string
	cancel   context.CancelFunc // cancels the job
	finished chan struct{}      // closed when the job has finished
	lease    *job.Lease         // the memory of set

	doneWords, totalWords atomic.Int64 // the progress of the job

	// The remaining fields are guarded by the store's mutex.
	set      *Set // nil until the job has succeeded
	err      error
	warnings []error // not yet passed to a waiting caller
	refs     int     // the number of handles and pins, including those of waiting callers
	pins     []job.Use
}

// Get returns a handle to the set for spec, building or loading the set if necessary. Concurrent
// callers share that work, which is cancelled only when all of them have stopped waiting. Progress
// and warnings are reported to w's job.
func (s *Store) Get(w *job.Worker, spec Spec) (*Handle, error) {
	return s.get(w, spec, w.Job.Warn)
}

// TryGet is like [Store.Get], but returns an error that wraps [ErrDamaged] instead of building a table
// whose file turns out to be damaged.
func (s *Store) TryGet(w *job.Worker, spec Spec) (*Handle, error) {
	return s.tryGet(w, spec, w.Job.Warn)
}

// get is Get with a function that receives the warnings.
func (s *Store) get(w *job.Worker, spec Spec, warn func(error)) (*Handle, error) {
	for {
		if h, err := s.tryGet(w, spec, warn); !errors.Is(err, ErrDamaged) {
			return h, err
		}
	}
}

func (s *Store) tryGet(w *job.Worker, spec Spec, warn func(error)) (*Handle, error) {
	const pollInterval = 50 * time.Millisecond // for progress and warnings
	if err := w.Step(0, 0); err != nil {
		return nil, err
	}
	h := s.acquire(w, spec)
	e := h.entry
	for {
		s.mu.Lock()
		set, err, warnings := e.set, e.err, e.warnings
		e.warnings = nil
		s.mu.Unlock()
		for _, warning := range warnings {
			warn(warning)
		}
		if set != nil {
			h.Set = set
			return h, nil
		}
		if total := e.totalWords.Load(); total > 0 {
			w.Job.ReportTableProgress(min(e.doneWords.Load(), total), total)
		}
		if err == nil {
			err = w.Wait(e.finished, pollInterval)
		}
		if err != nil {
			h.Release()
			return nil, err
		}
	}
}

// A State says whether a set is in memory.
type State uint8

const (
	// Absent means that the set is not in memory, or is still being assembled.
	Absent State = iota
	// Loaded means that the set is ready to use.
	Loaded
	// Draining means that another job is waiting for the set's memory, so it should get no new users.
	Draining
)

// State returns the state of the set with the given [Spec.Key].
func (s *Store) State(key string) State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.entries[key].state()
}

// state returns the state of e, which may be nil. The caller holds the store's mutex.
func (e *entry) state() State {
	switch {
	case e == nil || e.set == nil:
		return Absent
	case e.lease.IsWanted():
		return Draining
	}
	return Loaded
}

// GetIfLoaded returns a handle to the set with the given [Spec.Key], or nil unless it is [Loaded].
func (s *Store) GetIfLoaded(w *job.Worker, key string) *Handle {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[key]
	if e.state() != Loaded {
		return nil
	}
	e.refs++
	return &Handle{Set: e.set, store: s, entry: e, use: e.lease.Use(w)}
}

// Prepare builds or loads the set for spec, and ensures that all its tables are in the cache. If a
// table cannot be saved, Prepare still saves the others, and returns the first such error.
func (s *Store) Prepare(w *job.Worker, spec Spec) error {
	h, err := s.get(w, spec, func(warning error) {
		if !errors.Is(warning, errNotSaved) { // Saving is tried again below.
			w.Job.Warn(warning)
		}
	})
	if err != nil {
		return err
	}
	var firstErr error
	for _, f := range h.Set.files {
		if err := s.save(w, f); firstErr == nil {
			firstErr = err
		}
	}
	if errors.Is(firstErr, ErrChanged) {
		h.Discard(w, firstErr)
		return s.Prepare(w, spec)
	}
	h.Release()
	return firstErr
}

// acquire adds a reference to the entry for spec. If there is no entry, it creates one and starts
// to assemble the set. The Set field of the result is not yet filled in.
func (s *Store) acquire(w *job.Worker, spec Spec) *Handle {
	key := spec.Key()
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[key]
	if e == nil {
		ctx, cancel := context.WithCancel(context.Background())
		e = &entry{key: key, cancel: cancel, finished: make(chan struct{})}
		e.lease = s.pool.NewLease(func() { s.evictIfIdle(e) })
		s.entries[key] = e
		defer func() { go s.assemble(ctx, e, spec) }() // once the lease has its first user
	}
	e.refs++
	return &Handle{store: s, entry: e, use: e.lease.Use(w)}
}

// assemble builds or loads the set of e. It runs as a separate job, because it must continue when
// any one of the waiting callers is cancelled.
func (s *Store) assemble(ctx context.Context, e *entry, spec Spec) {
	defer close(e.finished)
	defer e.cancel()
	a := newAssembler(s, e, spec)
	err := e.lease.Fill(ctx, func(w *job.Worker) error {
		err := a.assemble(w)
		if err != nil {
			a.set.free()
		}
		return err
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	e.err = err
	if err == nil {
		e.set = a.set
	}
	if abandoned := s.entries[e.key] != e; err != nil || abandoned {
		s.removeLocked(e)
	}
}

// removeLocked removes e from the store and frees its set, which must not be in use. The caller
// holds s.mu.
func (s *Store) removeLocked(e *entry) {
	if s.entries[e.key] == e {
		delete(s.entries, e.key)
	}
	if e.set != nil {
		e.set.free()
	}
	e.lease.Release()
}
