package search

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"golang.org/x/sync/errgroup"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
)

// This file solves a stream of boards concurrently and reports the results in input order.

// A ReadFunc yields the boards of a batch. It must stop when its context is done, even if it is
// waiting for input.
type ReadFunc func(context.Context) iter.Seq[input.Item]

// A SolveFunc solves one board.
type SolveFunc func(context.Context, *npuzzle.Board) (Solution, error)

// A Solution is a solver's result, with what else the command was asked to find.
type Solution struct {
	npuzzle.Solution
	FirstMoves npuzzle.Moves // each starts an optimal solution; nil unless they were asked for
}

// A Result is the outcome for one input item. Its Err is from reading the board or from solving it.
type Result struct {
	input.Item
	Solution Solution
	Searched bool // whether the board was passed to a solver
}

// solveItem calls solve on the item's board, unless the item is an error or ctx is already done.
func solveItem(ctx context.Context, item input.Item, solve SolveFunc) Result {
	r := Result{Item: item}
	if r.Err = cmp.Or(item.Err, ctx.Err()); r.Err == nil {
		r.Solution, r.Err = solve(ctx, item.Board)
		r.Searched = true
	}
	return r
}

// maxPending limits the number of results that can wait behind a slow board.
const maxPending = 256

// RunBatch solves up to workers boards at a time, retrying those that run out of memory as Retrier does.
// It calls emit with each result, one at a time, as soon as all the earlier ones have been emitted.
//
// If ctx is cancelled, RunBatch returns nil after it has emitted a prefix of the input, up to the last
// board that was searched. If emit returns an error, it cancels the searches, waits for them, and returns
// that error.
func RunBatch(ctx context.Context, read ReadFunc, workers int, solve SolveFunc, emit func(Result) error) error {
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
				t.result = solveItem(ctx, t.item, solve)
				close(t.done)
			}
			return nil
		})
	}
	group.Go(func() error { return emitInOrder(toEmit, emit) })
	return group.Wait()
}

// A task is one item on its way through RunBatch.
type task struct {
	item   input.Item
	result Result
	done   chan struct{} // closed when result is set
}

// emitInOrder waits for each task in turn and emits its result. One that was cancelled before its search
// started is emitted only if a later one was not.
func emitInOrder(tasks <-chan *task, emit func(Result) error) error {
	var held []Result
	for t := range tasks {
		<-t.done
		if held = append(held, t.result); !t.result.Searched && errors.Is(t.result.Err, context.Canceled) {
			continue
		}
		for _, r := range held {
			if err := emit(r); err != nil {
				return err
			}
		}
		held = held[:0]
	}
	return nil
}

// RunSequentially is like RunBatch with one worker, except that it emits each result before it starts the
// next search. Use it when the search itself prints.
func RunSequentially(ctx context.Context, read ReadFunc, solve SolveFunc, emit func(Result) error) error {
	for item := range read(ctx) {
		if err := emit(solveItem(ctx, item, solve)); err != nil {
			return err
		}
	}
	return nil
}
