// Package memory keeps tables and searches within a limit, and allocates the
// large arrays that they read at random.
package memory

import (
	"errors"
	"fmt"
	"math"
	"sync/atomic"
)

// ErrLimit says that a Budget has no room for what was asked.
var ErrLimit = errors.New("memory limit reached")

// A Budget counts bytes in use against a limit. It is safe for concurrent use.
type Budget struct {
	limit int64
	used  atomic.Int64

	// Reclaim, if set before first use, frees something that nobody is using,
	// and reports whether there was anything.
	Reclaim func() bool
}

// NewBudget returns a budget of limit bytes, or of as many as can be addressed.
func NewBudget(limit int64) *Budget { return &Budget{limit: min(limit, math.MaxInt/4*3)} }

// Limit returns the size of the budget.
func (b *Budget) Limit() int64 { return b.limit }

// Free returns the number of bytes that no lease holds.
func (b *Budget) Free() int64 { return b.limit - b.used.Load() }

// Lease returns an empty lease on b.
func (b *Budget) Lease() *Lease { return &Lease{budget: b} }

// A Lease is the part of a Budget that one owner holds. It is safe for
// concurrent use.
type Lease struct {
	budget *Budget
	held   atomic.Int64
}

// Grow takes more bytes, or takes none and returns an error that wraps ErrLimit.
// Call it before allocating them.
func (l *Lease) Grow(bytes int64) error {
	b := l.budget
	for {
		used := b.used.Load()
		if bytes > b.limit-used {
			if bytes > b.limit-l.Held() || b.Reclaim == nil || !b.Reclaim() {
				return fmt.Errorf("%w: %s is not enough", ErrLimit, Format(b.limit))
			}
		} else if b.used.CompareAndSwap(used, used+bytes) {
			l.held.Add(bytes)
			return nil
		}
	}
}

// Shrink gives bytes back.
func (l *Lease) Shrink(bytes int64) {
	l.held.Add(-bytes)
	l.budget.used.Add(-bytes)
}

// Held returns the size of the lease.
func (l *Lease) Held() int64 { return l.held.Load() }

// Release gives everything back.
func (l *Lease) Release() { l.budget.used.Add(-l.held.Swap(0)) }

// Format writes a number of bytes in the largest binary unit that suits it.
func Format(bytes int64) string {
	size, units := float64(bytes), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	return fmt.Sprintf("%.4g %s", size, units[0])
}
