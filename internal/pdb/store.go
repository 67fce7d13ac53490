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

// A Store owns sets of tables. It is safe for concurrent use.
type Store struct {
	host *job.Pool
	dir  tablefile.Dir // "" for no cache

	mu       sync.Mutex
	entries  map[string]*entry // by Spec.Key
	trimming *time.Timer
}

// NewStore returns an empty store, with a cache unless cacheDir is empty. When the
// host's memory runs short, the store drops sets that nobody holds.
func NewStore(host *job.Pool, cacheDir string) *Store {
	s := &Store{host: host, dir: tablefile.Dir(cacheDir), entries: map[string]*entry{}}
	host.AddEvictor(func() bool { return s.evictAbove(0) })
	return s
}

// An entry is a set, or the job that is making it.
type entry struct {
	key    string
	cancel context.CancelFunc
	ended  chan struct{}

	done, total atomic.Int64 // words

	// Guarded by the store's mutex.
	set      *Set
	lease    *job.Lease // of the set
	err      error
	warnings []error // that no waiter has been told
	holders  int     // waiting or reading
}

// A Handle keeps a set in memory until it is released.
type Handle struct {
	Set   *Set
	store *Store
	entry *entry
}

// Get returns a hold on the set for spec, and makes the set if need be. Callers that
// ask at the same time share the work, which stops when the last of them leaves.
// The worker's job is told how it goes.
func (s *Store) Get(w *job.Worker, spec Spec) (*Handle, error) {
	return s.get(w, spec, w.Job.Warn)
}

func (s *Store) get(w *job.Worker, spec Spec, warn func(error)) (*Handle, error) {
	const lookEvery = 50 * time.Millisecond
	if err := w.Step(0, 0); err != nil {
		return nil, err
	}
	h := s.join(spec)
	for e := h.entry; ; {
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
		if total := e.total.Load(); total > 0 {
			w.Job.ReportTables(min(e.done.Load(), total), total)
		}
		if err == nil {
			err = w.Wait(e.ended, lookEvery)
		}
		if err != nil {
			h.Release()
			return nil, err
		}
	}
}

// Prepare makes the set for spec, and sees that the cache has all of it. If it cannot
// save some table, it saves the others and returns that error.
func (s *Store) Prepare(w *job.Worker, spec Spec) error {
	hold, err := s.get(w, spec, func(warning error) {
		if !errors.Is(warning, errNotSaved) { // it is tried again below
			w.Job.Warn(warning)
		}
	})
	if err != nil {
		return err
	}
	defer hold.Release()
	var first error
	for _, p := range hold.Set.parts {
		if err := s.save(w, p); first == nil {
			first = err
		}
	}
	return first
}

// join adds a holder to the entry for spec, and starts the work if it is the first.
func (s *Store) join(spec Spec) *Handle {
	key := spec.Key()
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[key]
	if e == nil {
		ctx, cancel := context.WithCancel(context.Background())
		e = &entry{key: key, cancel: cancel, ended: make(chan struct{})}
		s.entries[key] = e
		go s.fill(ctx, e, spec)
	}
	e.holders++
	return &Handle{store: s, entry: e}
}

// fill makes a set. That is a job of its own, since it must outlast any one waiter.
func (s *Store) fill(ctx context.Context, e *entry, spec Spec) {
	defer close(e.ended)
	defer e.cancel()
	a := newAssembly(s, e, spec)
	var lease *job.Lease
	_, err := s.host.Run(ctx, job.Options{}, func(w *job.Worker) error {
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
	if err != nil || s.entries[e.key] != e {
		s.drop(e)
	}
}

// drop forgets an entry that nobody reads. The caller holds the mutex.
func (s *Store) drop(e *entry) {
	if s.entries[e.key] == e {
		delete(s.entries, e.key)
	}
	if e.set != nil {
		e.set.free()
		e.lease.Release()
	}
}

// GetIfLoaded returns a hold on the set with a key if it is in memory, and otherwise nil.
func (s *Store) GetIfLoaded(key string) *Handle {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[key]
	if e == nil || e.set == nil {
		return nil
	}
	e.holders++
	return &Handle{e.set, s, e}
}

// Release ends the hold, after which its set must not be read. Call it once; a nil
// hold needs none.
func (h *Handle) Release() {
	if h == nil {
		return
	}
	s, e := h.store, h.entry
	s.mu.Lock()
	e.holders--
	abandoned := e.holders == 0 && e.set == nil
	if abandoned {
		s.drop(e)
	}
	s.mu.Unlock()
	if abandoned {
		e.cancel()
		<-e.ended // so that no goroutine stays behind
	}
}

// A Pin is a hold that lasts until the Pin is garbage. It keeps its own set alive,
// but not the store. Keep the Pin alive while reading the set.
type Pin struct{ Set *Set }

// Pin turns the hold into a pin.
func (h *Handle) Pin() *Pin {
	pin := &Pin{h.Set}
	store := weak.Make(h.store)
	runtime.AddCleanup(pin, func(key string) {
		if s := store.Value(); s != nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.entries[key].holders--
		}
	}, h.entry.key)
	return pin
}

// TrimAfter drops sets that nobody holds until those left take at most bytes, once a
// delay has passed with no other call of TrimAfter.
func (s *Store) TrimAfter(delay time.Duration, bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.trimming != nil {
		s.trimming.Stop()
	}
	if idle, _ := s.idle(); idle > bytes {
		s.trimming = time.AfterFunc(delay, func() { s.Trim(bytes) })
	}
}

// Trim drops sets that nobody holds, until those left take at most bytes.
func (s *Store) Trim(bytes int64) {
	for dropped := true; dropped; {
		dropped = s.evictAbove(bytes)
	}
}

// evictAbove drops the largest idle set if the idle sets take more than bytes.
func (s *Store) evictAbove(bytes int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	idle, largest := s.idle()
	if idle <= bytes {
		return false
	}
	s.drop(largest)
	return true
}

// idle returns the size of the sets that nobody holds, and the largest of them. The
// caller holds the mutex.
func (s *Store) idle() (bytes int64, largest *entry) {
	for _, e := range s.entries {
		if e.holders > 0 {
			continue
		}
		bytes += e.lease.Bytes()
		if largest == nil || e.lease.Bytes() > largest.lease.Bytes() {
			largest = e
		}
	}
	return bytes, largest
}
