package search

import (
	"context"
	"io"
	"iter"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
)

// newItems returns n items whose boards can be distinguished by pointer.
func newItems(n int) []input.Item {
	items := make([]input.Item, n)
	for i := range items {
		items[i].Board = npuzzle.MustParse("1 2/0 3")
	}
	return items
}

func readAll(items []input.Item) ReadFunc {
	return func(context.Context) iter.Seq[input.Item] { return slices.Values(items) }
}

// readThenBlock is like readAll, but then waits for more input, as a terminal would.
func readThenBlock(items []input.Item) ReadFunc {
	return func(ctx context.Context) iter.Seq[input.Item] {
		return func(yield func(input.Item) bool) {
			slices.Values(items)(yield)
			<-ctx.Done()
		}
	}
}

func TestRunEmitsInInputOrder(t *testing.T) {
	items := newItems(10)
	items[4] = input.Item{Err: io.ErrUnexpectedEOF}
	lastStarted := make(chan struct{})
	solve := func(_ context.Context, b *npuzzle.Board) (Solution, error) {
		switch b {
		case items[0].Board:
			<-lastStarted
		case items[9].Board:
			close(lastStarted)
		}
		return Solution{}, nil
	}
	emitted := 0
	require.NoError(t, RunBatch(t.Context(), readAll(items), 2, solve, func(r Result) error {
		want := items[emitted]
		assert.True(t, r.Board == want.Board, "result %d", emitted)
		assert.ErrorIs(t, r.Err, want.Err)
		assert.Equal(t, want.Err == nil, r.Searched)
		emitted++
		return nil
	}))
	assert.Equal(t, len(items), emitted)
}

func TestRunEmitsOnlyStartedSearchesAfterCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	solve := func(ctx context.Context, _ *npuzzle.Board) (Solution, error) {
		cancel()
		return Solution{Solution: npuzzle.Solution{LowerBound: 7}}, ctx.Err()
	}
	var results []Result
	require.NoError(t, RunBatch(ctx, readThenBlock(newItems(5)), 1, solve, func(r Result) error {
		results = append(results, r)
		return nil
	}))
	require.Len(t, results, 1)
	assert.ErrorIs(t, results[0].Err, context.Canceled)
	assert.Equal(t, 7, results[0].Solution.LowerBound)
}

func TestEmitErrorStopsReadingAndSearching(t *testing.T) {
	for _, n := range []int{3, 2 * maxPending} {
		items := newItems(n)
		var running atomic.Int64
		solve := func(ctx context.Context, b *npuzzle.Board) (Solution, error) {
			running.Add(1)
			defer running.Add(-1)
			if b != items[0].Board {
				<-ctx.Done()
			}
			return Solution{}, ctx.Err()
		}
		err := RunBatch(t.Context(), readThenBlock(items), 2, solve, func(Result) error { return io.ErrClosedPipe })
		assert.ErrorIs(t, err, io.ErrClosedPipe)
		assert.Zero(t, running.Load())
	}
}

func TestRunSequentiallyAlternates(t *testing.T) {
	var events []string
	solve := func(context.Context, *npuzzle.Board) (Solution, error) {
		events = append(events, "solve")
		return Solution{}, nil
	}
	require.NoError(t, RunSequentially(t.Context(), readAll(newItems(2)), solve, func(Result) error {
		events = append(events, "emit")
		return nil
	}))
	assert.Equal(t, []string{"solve", "emit", "solve", "emit"}, events)
}

func TestAnInterruptedBatchIsAPrefixOfItsInput(t *testing.T) {
	tasks := make(chan *task, 4)
	for _, r := range []Result{{Item: input.Item{Err: context.Canceled}}, {Searched: true}, {Item: input.Item{Err: context.Canceled}}} {
		finished := &task{result: r, done: make(chan struct{})}
		close(finished.done)
		tasks <- finished
	}
	close(tasks)
	var searched []bool
	require.NoError(t, emitInOrder(tasks, func(r Result) error {
		searched = append(searched, r.Searched)
		return nil
	}))
	assert.Equal(t, []bool{false, true}, searched)
}
