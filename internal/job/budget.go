package job

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"time"
)

// ErrMemoryLimit means that a job needs more memory than its pool can give it.
var ErrMemoryLimit = errors.New("memory limit reached")

// A budget counts the bytes that are reserved in a pool, and keeps them within a limit.
//
// When a request does not fit, unused cached data is evicted first. If that is not enough, the job
// waits as long as some other job holds more than it would itself hold after the request, and fails
// otherwise. The job that fails is thus the largest, and no two jobs can wait for each other.
type budget struct {
	limit    int64
	evictors []func() bool

	mu       sync.Mutex
	used     int64              // by calls and leases together
	holders  map[*call]struct{} // the calls that have a reservation
	released chan struct{}      // closed when any reservation shrinks; nil if no job is waiting
}

func newBudget(limit int64) *budget {
	// A 32-bit program must leave some of its address space for everything else.
	const addressable = math.MaxInt / 4 * 3
	return &budget{limit: min(limit, addressable), holders: map[*call]struct{}{}}
}

// AddEvictor registers a function that the pool calls when memory runs short. The function
// releases one unused [Lease], and reports whether it had any. AddEvictor must be called before the
// pool's first job.
func (p *Pool) AddEvictor(evict func() bool) {
	p.budget.evictors = append(p.budget.evictors, evict)
}

// MemoryLimit returns the number of bytes that the pool's jobs and leases may hold together.
func (p *Pool) MemoryLimit() int64 { return p.budget.limit }

// MemoryUsed returns the number of bytes that the pool's jobs and leases hold now.
func (p *Pool) MemoryUsed() int64 {
	p.budget.mu.Lock()
	defer p.budget.mu.Unlock()
	return p.budget.used
}

// MemoryShare returns the number of bytes that work with an adjustable size should limit itself
// to. It is a fraction of the free memory, so that the work evicts no tables and leaves memory for
// other calls.
func (w *Worker) MemoryShare() int64 {
	pool := w.Job.pool
	return (pool.MemoryLimit() - pool.MemoryUsed()) / (1 + max(pool.contenders.Load(), 1))
}

// reserve adds bytes to the reservation of w's call, evicting and waiting as necessary.
func (b *budget) reserve(w *Worker, bytes int64) error {
	// The budget is not notified when cached data becomes evictable, so a waiting job also polls.
	const pollInterval = 50 * time.Millisecond
	for {
		outcome := b.tryReserve(w.Job.call, bytes)
		if outcome.granted {
			return nil
		}
		if outcome.exceedsLimit {
			return b.limitError(outcome.held, bytes)
		}
		if b.evict() {
			continue
		}
		if outcome.retry == nil {
			return b.notEnough()
		}
		if err := w.Wait(outcome.retry, pollInterval); err != nil {
			return err
		}
	}
}

// An outcome is the result of one attempt to reserve memory.
type outcome struct {
	granted      bool
	exceedsLimit bool            // the call would not fit even if it had the whole budget
	held         int64           // the bytes that the call already holds, if exceedsLimit
	retry        <-chan struct{} // not nil if the call should wait for a larger one
}

// tryReserve adds bytes to c's reservation if they are free now.
func (b *budget) tryReserve(c *call, bytes int64) outcome {
	b.mu.Lock()
	defer b.mu.Unlock()
	if bytes <= b.limit-b.used {
		if c.reserved == 0 && bytes > 0 {
			b.holders[c] = struct{}{}
		}
		b.used += bytes
		c.reserved += bytes
		return outcome{granted: true}
	}
	if bytes > b.limit-c.reserved {
		return outcome{exceedsLimit: true, held: c.reserved}
	}
	for other := range b.holders {
		if other.reserved > c.reserved+bytes {
			if b.released == nil {
				b.released = make(chan struct{})
			}
			return outcome{retry: b.released}
		}
	}
	return outcome{}
}

// evict releases one unused lease, and reports whether there was any.
func (b *budget) evict() bool {
	for _, evict := range b.evictors {
		if evict() {
			return true
		}
	}
	return false
}

// release subtracts fromCall bytes from the reservation of c and fromTotal bytes from the total,
// and wakes the waiting jobs. The amounts differ for a lease, which counts towards the total but
// belongs to no call. When a lease is released, c is nil.
func (b *budget) release(c *call, fromCall, fromTotal int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used -= fromTotal
	if c != nil {
		c.reserved -= fromCall
		if c.reserved == 0 {
			delete(b.holders, c)
		}
	}
	if b.released != nil {
		close(b.released)
		b.released = nil
	}
}

// limitError returns the error for a request that can never fit. It states the memory needed only
// if the request is the larger part of it. For a search that grows in small steps, the sum would
// always be just above the limit, and would not show what limit is sufficient.
func (b *budget) limitError(held, requested int64) error {
	if requested <= held {
		return b.notEnough()
	}
	return fmt.Errorf("%w; this needs at least %s", b.notEnough(), formatBytes(held+requested))
}

func (b *budget) notEnough() error {
	return fmt.Errorf("%w: %s is not enough", ErrMemoryLimit, formatBytes(b.limit))
}

// formatBytes formats a size in the largest binary unit that does not exceed it.
func formatBytes(bytes int64) string {
	size := float64(bytes)
	units := []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for size >= 1024 && len(units) > 1 {
		size /= 1024
		units = units[1:]
	}
	return fmt.Sprintf("%.4g %s", size, units[0])
}
