package main

import (
	"context"
	"errors"
	"iter"
	"sync"
	"sync/atomic"

	"github.com/npuzzle/npuzzle"
)

// A job is one board of a batch, and then its outcome.
type job struct {
	input
	solution npuzzle.Solution
	done     chan struct{}
}

// A method solves one board.
type method func(context.Context, *npuzzle.Board) (npuzzle.Solution, error)

// lookAhead is how far the workers may get beyond a board that holds the output up.
const lookAhead = 256

// runBatch solves so many boards at a time, and calls emit for each in the input's
// order. When ctx ends, it still emits those that were finished.
func runBatch(ctx context.Context, inputs iter.Seq[input], atOnce int, solve method, emit func(*job) error) error {
	if atOnce > 1 {
		solve = retryAlone(solve)
	}
	ordered, pending := make(chan *job, lookAhead), make(chan *job, atOnce)
	for range atOnce {
		go func() {
			for j := range pending {
				if j.err == nil {
					j.solution, j.err = solve(ctx, j.board)
				}
				close(j.done)
			}
		}()
	}
	go func() {
		defer close(ordered)
		defer close(pending)
		for in := range inputs {
			j := &job{input: in, done: make(chan struct{})}
			select {
			case ordered <- j:
				pending <- j
			case <-ctx.Done():
				return
			}
		}
	}()
	for j := range ordered {
		if <-j.done; errors.Is(j.err, context.Canceled) {
			continue
		}
		if err := emit(j); err != nil {
			return err
		}
	}
	return nil
}

// retryAlone gives a board that ran out of memory a second try with no others
// beside it, so that the outcome does not depend on its neighbours in the batch.
func retryAlone(solve method) method {
	var running sync.RWMutex
	var started, ended atomic.Int64
	return func(ctx context.Context, b *npuzzle.Board) (npuzzle.Solution, error) {
		running.RLock()
		endedBefore := ended.Load()
		started.Add(1)
		solution, err := solve(ctx, b)
		hadCompany := started.Load() > endedBefore+1
		ended.Add(1)
		running.RUnlock()
		if !hadCompany || !errors.Is(err, npuzzle.ErrMemoryLimit) {
			return solution, err
		}
		running.Lock()
		defer running.Unlock()
		return solve(ctx, b)
	}
}
