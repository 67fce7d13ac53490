package pdb

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
	"weak"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

// A Store keeps sets in memory, and counts the references to each. A set with no references is
// idle, and may be evicted. A Store is safe for concurrent use.
type Store struct {
	pool *job.Pool
	dir  tablefile.Dir // "" if there is no disk cache

	mu        sync.Mutex
	entries   map[string]*entry // by Spec.Key
	trimTimer *time.Timer
}

// NewStore returns an empty store that caches tables in cacheDir, unless that is "". The store
// evicts idle sets when the pool runs short of memory.
func NewStore(pool *job.Pool, cacheDir string) *Store {
	s := &Store{pool: pool, dir: tablefile.Dir(cacheDir), entries: map[string]*entry{}}
	pool.AddEvictor(func() bool { return s.evictAbove(0) })
	return s
}

// An entry holds a set, or the state of the job that is assembling it.
type entry struct {
	key      string
	cancel   context.CancelFunc // cancels the job
	finished chan struct{}      // closed when the job has finished

	doneWords, totalWords atomic.Int64 // the progress of the job

	// The remaining fields are guarded by the store's mutex.
	set      *Set       // nil until the job has succeeded
	lease    *job.Lease // the memory of set
	err      error
	warnings []error // not yet passed to a waiting caller
	refs     int     // the number of handles and pins, including those of waiting callers
}

// A Handle is a reference to a set. It keeps the set in memory until it is released.
type Handle struct {
	Set   *Set
	store *Store
	entry *entry
}

// Get returns a handle to the set for spec, building or loading the set if necessary. Concurrent
// callers share that work, which is cancelled only when all of them have stopped waiting. Progress
// and warnings are reported to w's job.
func (s *Store) Get(w *job.Worker, spec Spec) (*Handle, error) {
	return s.get(w, spec, w.Job.Warn)
}

// get is Get with a function that receives the warnings.
func (s *Store) get(w *job.Worker, spec Spec, warn func(error)) (*Handle, error) {
	const pollInterval = 50 * time.Millisecond // for progress and warnings
	if err := w.Step(0, 0); err != nil {
		return nil, err
	}
	h := s.acquire(spec)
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

// GetIfLoaded returns a handle to the set with the given [Spec.Key], or nil if it is not in memory.
func (s *Store) GetIfLoaded(key string) *Handle {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[key]
	if e == nil || e.set == nil {
		return nil
	}
	e.refs++
	return &Handle{Set: e.set, store: s, entry: e}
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
	defer h.Release()
	var firstErr error
	for _, f := range h.Set.files {
		if err := s.save(w, f); firstErr == nil {
			firstErr = err
		}
	}
	return firstErr
}

// acquire adds a reference to the entry for spec. If there is no entry, it creates one and starts
// to assemble the set. The Set field of the result is not yet filled in.
func (s *Store) acquire(spec Spec) *Handle {
	key := spec.Key()
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[key]
	if e == nil {
		ctx, cancel := context.WithCancel(context.Background())
		e = &entry{key: key, cancel: cancel, finished: make(chan struct{})}
		s.entries[key] = e
		go s.assemble(ctx, e, spec)
	}
	e.refs++
	return &Handle{store: s, entry: e}
}

// assemble builds or loads the set of e. It runs as a separate job, because it must continue when
// any one of the waiting callers is cancelled.
func (s *Store) assemble(ctx context.Context, e *entry, spec Spec) {
	defer close(e.finished)
	defer e.cancel()
	a := newAssembler(s, e, spec)
	var lease *job.Lease
	_, err := s.pool.Run(ctx, job.Options{}, func(w *job.Worker) error {
		if err := a.assemble(w); err != nil {
			a.set.free()
			return err
		}
		lease = w.Lease()
		return nil
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	e.err = err
	if err == nil {
		e.set, e.lease = a.set, lease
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
		e.lease.Release()
	}
}

// Release drops the reference, after which h.Set must not be used. It must be called only once.
// It does nothing if h is nil.
func (h *Handle) Release() {
	if h == nil {
		return
	}
	s, e := h.store, h.entry
	s.mu.Lock()
	e.refs--
	abandoned := e.refs == 0 && e.set == nil
	if abandoned {
		s.removeLocked(e)
	}
	s.mu.Unlock()
	if abandoned {
		e.cancel()
		<-e.finished // Leave no goroutine behind.
	}
}

// A Pin is a reference to a set that lasts until the Pin is garbage collected. It keeps the set
// alive, but not the store. Code that uses the set must keep the Pin reachable.
type Pin struct{ Set *Set }

// Pin converts the handle into a pin. The handle must not be released afterwards.
func (h *Handle) Pin() *Pin {
	pin := &Pin{Set: h.Set}
	store := weak.Make(h.store)
	runtime.AddCleanup(pin, func(key string) {
		if s := store.Value(); s != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.entries[key].refs--
		}
	}, h.entry.key)
	return pin
}

// Trim evicts idle sets, largest first, until the remaining idle sets take at most maxBytes.
func (s *Store) Trim(maxBytes int64) {
	for evicted := true; evicted; {
		evicted = s.evictAbove(maxBytes)
	}
}

// TrimAfter schedules a call of [Store.Trim] after delay, and cancels any that was scheduled before.
func (s *Store) TrimAfter(delay time.Duration, maxBytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.trimTimer != nil {
		s.trimTimer.Stop()
	}
	if idleBytes, _ := s.idleLocked(); idleBytes > maxBytes {
		s.trimTimer = time.AfterFunc(delay, func() { s.Trim(maxBytes) })
	}
}

// evictAbove evicts the largest idle set if the idle sets together take more than maxBytes, and
// reports whether it did.
func (s *Store) evictAbove(maxBytes int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	idleBytes, largest := s.idleLocked()
	if idleBytes <= maxBytes {
		return false
	}
	s.removeLocked(largest)
	return true
}

// idleLocked returns the total size of the idle sets, and the largest of them. The caller holds s.mu.
func (s *Store) idleLocked() (bytes int64, largest *entry) {
	for _, e := range s.entries {
		if e.refs > 0 {
			continue
		}
		bytes += e.lease.Bytes()
		if largest == nil || e.lease.Bytes() > largest.lease.Bytes() {
			largest = e
		}
	}
	return bytes, largest
}
