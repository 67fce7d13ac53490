package search

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestSearchIsRetriedIfItOverlappedAnother(t *testing.T) {
	var calls atomic.Int64
	secondStarted := make(chan struct{})
	solve := func(context.Context, *npuzzle.Board) (Solution, error) {
		switch calls.Add(1) {
		case 1:
			<-secondStarted
			return Solution{}, npuzzle.ErrMemoryLimit
		case 2:
			close(secondStarted)
		}
		return Solution{}, nil
	}
	require.NoError(t, RunBatch(t.Context(), readAll(newItems(3)), 2, solve, func(r Result) error { return r.Err }))
	assert.EqualValues(t, 4, calls.Load())
}

func TestSearchIsNotRetriedIfItRanAlone(t *testing.T) {
	calls := 0
	solve := new(Retrier).Wrap(func(context.Context, *npuzzle.Board) (Solution, error) {
		calls++
		return Solution{}, npuzzle.ErrMemoryLimit
	})
	for range 2 {
		_, err := solve(t.Context(), nil)
		assert.ErrorIs(t, err, npuzzle.ErrMemoryLimit)
	}
	assert.Equal(t, 2, calls)
}
