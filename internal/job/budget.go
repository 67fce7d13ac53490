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

// A budget counts the bytes that are reserved in a pool, and keeps them within a limit. What happens
// to a request that does not fit is decided in shortage.go.
type budget struct {
	limit int64

	mu      sync.Mutex
	used    int64                 // by calls and leases together
	holders map[*account]struct{} // the calls that have a reservation
	leases  map[*Lease]struct{}
	changed chan struct{} // closed when waiting requests should be decided again; nil if there are none
}

// An account is what the budget knows about one call. Its fields are guarded by the budget's mutex.
type account struct {
	reserved  int64 // in bytes
	requested int64 // the bytes that the call's workers are waiting for
	paused    bool  // the call is running a user's function, which may never return
}

func newBudget(limit int64) *budget {
	// A 32-bit program must leave some of its address space for everything else.
	const addressable = math.MaxInt / 4 * 3
	return &budget{limit: min(limit, addressable), holders: map[*account]struct{}{}, leases: map[*Lease]struct{}{}}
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

// Pause runs f, a user's function that may block indefinitely or call the same Solver. Meanwhile the
// worker holds no slot, and no other job waits for this job's memory. The job must have no other
// worker running.
func (w *Worker) Pause(f func()) {
	b, a := w.Job.pool.budget, &w.Job.call.account
	w.releaseSlot()
	b.update(func() { a.paused = true })
	defer b.update(func() { a.paused = false })
	f()
}

// reserve adds bytes to the reservation of w's call, evicting and waiting as necessary.
func (b *budget) reserve(w *Worker, bytes int64) error {
	a := &w.Job.call.account
	if b.tryReserve(a, bytes) {
		return nil
	}
	// A request that is granted changes the prospects of the others but wakes nobody, so they also poll.
	const pollInterval = 50 * time.Millisecond
	r := &request{account: a, bytes: bytes}
	defer b.withdraw(r)
	for {
		d, changed := b.retry(r)
		switch {
		case d.grant || d.err != nil:
			return d.err
		case d.evict != nil:
			d.evict.evict()
		}
		if err := w.Wait(changed, pollInterval); err != nil {
			return err
		}
	}
}

// tryReserve adds bytes to a's reservation if they are free, and no other call is affected.
func (b *budget) tryReserve(a *account, bytes int64) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if bytes > b.free() || b.takesHeadroom(a, bytes) {
		return false
	}
	b.add(a, bytes)
	return true
}

// retry decides r, and records the decision. Unless r is granted or refused, it also returns a channel
// that is closed when r should be decided again.
func (b *budget) retry(r *request) (decision, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	d := b.decide(r)
	r.want(d.waitFor)
	if d.grant {
		b.add(r.account, r.bytes)
	}
	if d.grant || d.err != nil {
		return d, nil
	}
	if !r.waiting {
		r.waiting = true
		r.account.requested += r.bytes
		b.notify() // Others may be waiting for this call.
	}
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	return d, b.changed
}

// withdraw removes the traces of a request that is no longer waiting.
func (b *budget) withdraw(r *request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	r.want(nil)
	if r.waiting {
		r.account.requested -= r.bytes
	}
}

// release subtracts bytes from the reservation of a.
func (b *budget) release(a *account, bytes int64) { b.update(func() { b.add(a, -bytes) }) }

// update calls change with the mutex held, and then wakes the waiting requests.
func (b *budget) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	b.notify()
}

// free returns the number of bytes that are not reserved. The caller holds b.mu.
func (b *budget) free() int64 { return b.limit - b.used }

// add adds bytes, which may be negative, to the reservation of a. The caller holds b.mu.
func (b *budget) add(a *account, bytes int64) {
	if a.reserved == 0 {
		b.holders[a] = struct{}{}
	}
	a.reserved += bytes
	b.used += bytes
	if a.reserved == 0 {
		delete(b.holders, a)
	}
}

// notify wakes the waiting requests. The caller holds b.mu.
func (b *budget) notify() {
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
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
