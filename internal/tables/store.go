package tables

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/tablefile"
)

// A Store owns sets of tables. It is safe for concurrent use.
type Store struct {
	pool   *crew.Pool
	budget *memory.Budget
	dir    tablefile.Dir // "" for no cache

	mu      sync.Mutex
	entries map[string]*entry // by Spec.key
	ladders map[ladderKey]*ladder
}

// NewStore returns an empty store, with a cache unless cacheDir is empty. When budget runs short, the store drops sets
// that nobody holds.
func NewStore(pool *crew.Pool, budget *memory.Budget, cacheDir string) *Store {
	s := &Store{pool: pool, budget: budget, dir: tablefile.Dir(cacheDir), entries: map[string]*entry{}, ladders: map[ladderKey]*ladder{}}
	budget.Reclaim = func() bool { return s.evictAbove(0) }
	return s
}

// An entry is a set, or the work of making one.
type entry struct {
	key    string
	lease  *memory.Lease
	cancel context.CancelFunc
	ended  chan struct{}

	done, total atomic.Int64
	parts       []*part // complete once ended is closed

	// Guarded by the store's mutex.
	set      *Set
	err      error
	warnings []error // that no waiter has been told
	holders  int     // waiting or reading
}

// A Hold keeps a set in memory until it is released.
type Hold struct {
	*Set
	store *Store
	entry *entry
}

// A Status tells a caller how the making of a set is going.
type Status struct {
	Done, Total int64
	Warning     error
}

// Get returns a hold on the set for spec, and makes the set if need be. Callers
// that ask at the same time share the work, which stops when the last of them
// leaves. While it waits, Get calls watch now and then.
func (s *Store) Get(ctx context.Context, spec Spec, watch func(Status)) (*Hold, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	h := s.join(spec)
	e := h.entry
	ticker := time.NewTicker(50 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			s.passWarnings(e, watch)
			if total := e.total.Load(); total > 0 {
				watch(Status{Done: min(e.done.Load(), total), Total: total})
			}
		case <-ctx.Done():
			h.Release()
			return nil, ctx.Err()
		case <-e.ended:
			s.passWarnings(e, watch)
			if e.err != nil {
				return nil, e.err
			}
			h.Set = e.set
			return h, nil
		}
	}
}

func (s *Store) passWarnings(e *entry, watch func(Status)) {
	s.mu.Lock()
	warnings := e.warnings
	e.warnings = nil
	s.mu.Unlock()
	for _, warning := range warnings {
		watch(Status{Warning: warning})
	}
}

// join adds a holder to the entry for spec, and starts the work if it is the first.
func (s *Store) join(spec Spec) *Hold {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.entries[spec.key()]
	if e == nil {
		ctx, cancel := context.WithCancel(context.Background())
		e = &entry{key: spec.key(), lease: s.budget.Lease(), cancel: cancel, ended: make(chan struct{})}
		s.entries[e.key] = e
		go s.fill(ctx, e, spec)
	}
	e.holders++
	return &Hold{store: s, entry: e}
}

func (s *Store) fill(ctx context.Context, e *entry, spec Spec) {
	defer close(e.ended)
	defer e.cancel()
	set, err := s.assemble(ctx, e, spec)
	s.mu.Lock()
	defer s.mu.Unlock()
	if e.err = err; err == nil && s.entries[e.key] == e {
		e.set = set
	} else {
		s.drop(e)
	}
}

// drop forgets an entry. The caller holds the mutex.
func (s *Store) drop(e *entry) {
	if s.entries[e.key] == e {
		delete(s.entries, e.key)
	}
	e.lease.Release()
}

// Release ends the hold. Call it once; a nil hold needs none.
func (h *Hold) Release() {
	if h == nil {
		return
	}
	s, e := h.store, h.entry
	s.mu.Lock()
	e.holders--
	abandoned := e.holders == 0 && e.set == nil && s.entries[e.key] == e
	if abandoned {
		delete(s.entries, e.key)
	}
	s.mu.Unlock()
	if abandoned {
		e.cancel()
		<-e.ended // so that no goroutine stays behind
	}
}

// ready returns the entry for a key if its set is made. The caller holds the mutex.
func (s *Store) ready(key string) *entry {
	if e := s.entries[key]; e != nil && e.set != nil {
		return e
	}
	return nil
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
	var largest *entry
	for _, e := range s.entries {
		if e.holders == 0 {
			bytes -= e.lease.Held()
			if largest == nil || e.lease.Held() > largest.lease.Held() {
				largest = e
			}
		}
	}
	if bytes >= 0 {
		return false
	}
	s.drop(largest)
	// The set must be earned again, or every call would rebuild it.
	for key, l := range s.ladders {
		if key.shape == largest.set.Shape {
			l.spent.Store(0)
		}
	}
	return true
}
