package search

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/npuzzle/npuzzle"
)

// A Retrier coordinates concurrent searches that share one Solver's memory limit. If a search runs
// out of memory while others were running, the Retrier repeats it with no others running, so that a
// board's result does not depend on its neighbours in the batch. The zero value is ready to use.
type Retrier struct {
	running           sync.RWMutex // held shared for a first attempt, and exclusively for a retry
	started, finished atomic.Int64 // counts of first attempts
}

// Wrap returns a function that calls solve, and retries it if necessary.
func (r *Retrier) Wrap(solve SolveFunc) SolveFunc {
	return func(ctx context.Context, b *npuzzle.Board) (Solution, error) {
		r.running.RLock()
		finishedBefore := r.finished.Load()
		r.started.Add(1)
		solution, err := solve(ctx, b)
		// Any other search that has started by now, and had not finished before, overlapped this one.
		overlapped := r.started.Load() > finishedBefore+1
		r.finished.Add(1)
		r.running.RUnlock()
		if !overlapped || !errors.Is(err, npuzzle.ErrMemoryLimit) {
			return solution, err
		}
		r.running.Lock()
		defer r.running.Unlock()
		return solve(ctx, b)
	}
}
