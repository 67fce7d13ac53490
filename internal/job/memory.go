package job

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"
)

// ErrMemoryLimit says that a host has no room for what a job needs.
var ErrMemoryLimit = errors.New("memory limit reached")

// A budget counts the bytes in use against a limit.
//
// When a request does not fit, idle tables go first. After that, a job waits only
// while some other job holds more than it would itself, and otherwise it fails. So
// the greedy job is the one that fails, and no two jobs can wait for each other.
type budget struct {
	limit      int64
	reclaimers []func() bool

	mu      sync.Mutex
	used    int64
	holders map[*call]struct{}
	changed chan struct{} // closed when a holder shrinks; nil if nobody waits
}

func newBudget(limit int64) *budget {
	const addressable = math.MaxInt / 4 * 3
	return &budget{limit: min(limit, addressable), holders: map[*call]struct{}{}}
}

// AddEvictor adds a function that frees something idle when memory runs short, and
// reports whether there was anything. Call it before the first job.
func (h *Pool) AddEvictor(reclaim func() bool) {
	h.memory.reclaimers = append(h.memory.reclaimers, reclaim)
}

func (b *budget) reclaim() bool {
	return slices.ContainsFunc(b.reclaimers, func(reclaim func() bool) bool { return reclaim() })
}

// MemoryLimit returns the bytes that jobs and leases may hold together.
func (h *Pool) MemoryLimit() int64 { return h.memory.limit }

// MemoryUsed returns the bytes that they hold now.
func (h *Pool) MemoryUsed() int64 {
	h.memory.mu.Lock()
	defer h.memory.mu.Unlock()
	return h.memory.used
}

// A verdict is a budget's answer to a request.
type verdict struct {
	granted  bool
	hopeless bool            // the job would not fit even if it had the budget to itself
	held     int64           // by the job, if it is hopeless
	retry    <-chan struct{} // if a greater holder is worth waiting for
}

func (b *budget) request(c *call, bytes int64) verdict {
	b.mu.Lock()
	defer b.mu.Unlock()
	if bytes <= b.limit-b.used {
		if c.held == 0 && bytes > 0 {
			b.holders[c] = struct{}{}
		}
		b.used += bytes
		c.held += bytes
		return verdict{granted: true}
	}
	if bytes > b.limit-c.held {
		return verdict{hopeless: true, held: c.held}
	}
	for other := range b.holders {
		if other.held > c.held+bytes {
			if b.changed == nil {
				b.changed = make(chan struct{})
			}
			return verdict{retry: b.changed}
		}
	}
	return verdict{}
}

// shrink takes some bytes off a call, which may be nil, and some off the total.
func (b *budget) shrink(c *call, offCall, offTotal int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used -= offTotal
	if c != nil {
		c.held -= offCall
		if c.held == 0 {
			delete(b.holders, c)
		}
	}
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

// Reserve takes bytes from the host's memory, until Release or the end of the stage,
// team or job. Call it before allocating them. It may wait for other jobs. Its error
// wraps ErrMemoryLimit, or is that of Step.
func (w *Worker) Reserve(bytes int64) error {
	// Tables fall idle with no word to the budget, so a waiter looks again now and then.
	const lookAgain = 50 * time.Millisecond
	b := w.Job.host.memory
	for {
		switch v := b.request(w.Job.call, bytes); {
		case v.granted:
			w.scope.reserved += bytes
			return nil
		case !v.hopeless && b.reclaim():
		case v.hopeless && bytes > v.held: // a search that only grows says nothing of what would do
			return fmt.Errorf("%w: %s is not enough; this needs at least %s",
				ErrMemoryLimit, formatBytes(b.limit), formatBytes(v.held+bytes))
		case v.retry == nil:
			return fmt.Errorf("%w: %s is not enough", ErrMemoryLimit, formatBytes(b.limit))
		default:
			if err := w.Wait(v.retry, lookAgain); err != nil {
				return err
			}
		}
	}
}

// Release gives back bytes that w reserved in the present stage or team.
func (w *Worker) Release(bytes int64) {
	if bytes > 0 {
		w.scope.reserved -= bytes
		w.Job.host.memory.shrink(w.Job.call, bytes, bytes)
	}
}

// MemoryShare returns how much work that could do with less should reserve: a share of
// what is free, so that it drives no tables out and leaves room for other calls.
func (w *Worker) MemoryShare() int64 {
	host := w.Job.host
	return (host.MemoryLimit() - host.MemoryUsed()) / (1 + max(host.contenders.Load(), 1))
}

// A Lease is memory that has outlived the job that reserved it.
type Lease struct {
	budget *budget
	bytes  int64
}

// Lease turns all that w has reserved in the present stage, team or job into a lease.
func (w *Worker) Lease() *Lease {
	lease := &Lease{w.Job.host.memory, w.scope.reserved}
	w.scope.reserved = 0
	lease.budget.shrink(w.Job.call, lease.bytes, 0)
	return lease
}

// Bytes returns the size of the lease.
func (l *Lease) Bytes() int64 { return l.bytes }

// Release gives the memory back. Call it once.
func (l *Lease) Release() { l.budget.shrink(nil, 0, l.bytes) }

// A CallStack reserves the frames of a recursive search. The zero CallStack is ready.
type CallStack struct{ depth int }

// Ensure makes room for calls down to a depth. Its error is that of Reserve.
func (s *CallStack) Ensure(w *Worker, depth int) error {
	if depth < s.depth {
		return nil
	}
	return s.grow(w)
}

func (s *CallStack) grow(w *Worker) error {
	// Go doubles a stack as it grows, and cannot recover once it is too large.
	const stretch, frameBytes, deepest = 64, 256, 1 << 19
	if s.depth >= deepest {
		return fmt.Errorf("%w: IDA* goes at most %d moves deep", ErrMemoryLimit, deepest)
	}
	s.depth += stretch
	return w.Reserve(stretch * frameBytes)
}

// formatBytes writes a number of bytes in the largest binary unit that suits it.
func formatBytes(bytes int64) string {
	size := float64(bytes)
	units := []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for size >= 1024 && len(units) > 1 {
		size /= 1024
		units = units[1:]
	}
	return fmt.Sprintf("%.4g %s", size, units[0])
}
