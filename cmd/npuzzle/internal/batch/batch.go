// Package batch solves a stream of boards concurrently and reports the results in input order.
package batch

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"golang.org/x/sync/errgroup"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
)

// A ReadFunc yields the boards of a batch. It must stop when its context is done, even if it is
// waiting for input.
type ReadFunc func(context.Context) iter.Seq[input.Item]

// A SolveFunc solves one board.
type SolveFunc func(context.Context, *npuzzle.Board) (npuzzle.Solution, error)

// A Result is the outcome for one input item.
type Result struct {
	Board    *npuzzle.Board // nil if it could not be read
	Solution npuzzle.Solution
	Err      error // from reading the board or from solving it
	Searched bool  // whether the board was passed to a solver
}

// Solve calls solve on the item's board, unless the item is an error or ctx is already done.
func Solve(ctx context.Context, item input.Item, solve SolveFunc) Result {
	if err := cmp.Or(item.Err, ctx.Err()); err != nil {
		return Result{Board: item.Board, Err: err}
	}
	solution, err := solve(ctx, item.Board)
	return Result{Board: item.Board, Solution: solution, Err: err, Searched: true}
}

// maxPending limits the number of results that can wait behind a slow board.
const maxPending = 256

// Run solves up to workers boards at a time, retrying those that run out of memory as Retrier does.
// It calls emit with each result, one at a time, as soon as all the earlier ones have been emitted.
//
// If ctx is cancelled, Run still emits the results of the searches that had started, and returns
// nil. If emit returns an error, Run cancels the searches, waits for them, and returns that error.
func Run(ctx context.Context, read ReadFunc, workers int, solve SolveFunc, emit func(Result) error) error {
	solve = new(Retrier).Wrap(solve)
	group, ctx := errgroup.WithContext(ctx)
	toSolve := make(chan *task, workers)
	toEmit := make(chan *task, maxPending) // in input order

	group.Go(func() error {
		defer close(toSolve)
		defer close(toEmit)
		for item := range read(ctx) {
			t := &task{item: item, done: make(chan struct{})}
			select {
			case toEmit <- t:
				toSolve <- t
			case <-ctx.Done():
				return nil
			}
		}
		return nil
	})
	for range workers {
		group.Go(func() error {
			for t := range toSolve {
				t.result = Solve(ctx, t.item, solve)
				close(t.done)
			}
			return nil
		})
	}
	group.Go(func() error { return emitInOrder(toEmit, emit) })
	return group.Wait()
}

// A task is one item on its way through Run.
type task struct {
	item   input.Item
	result Result
	done   chan struct{} // closed when result is set
}

// emitInOrder waits for each task in turn and emits its result. It skips the tasks that were
// cancelled before their search started.
func emitInOrder(tasks <-chan *task, emit func(Result) error) error {
	for t := range tasks {
		<-t.done
		if !t.result.Searched && errors.Is(t.result.Err, context.Canceled) {
			continue
		}
		if err := emit(t.result); err != nil {
			return err
		}
	}
	return nil
}

// RunSequentially is like Run with one worker, except that it emits each result before it starts the
// next search. Use it when the search itself prints.
func RunSequentially(ctx context.Context, read ReadFunc, solve SolveFunc, emit func(Result) error) error {
	for item := range read(ctx) {
		if err := emit(Solve(ctx, item, solve)); err != nil {
			return err
		}
	}
	return nil
}
