package npuzzle_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// requireIncrementalEqualsEstimate checks that a search, which evaluates h incrementally,
// gets the values of h.Estimate.
func requireIncrementalEqualsEstimate(t *testing.T, b *npuzzle.Board, h npuzzle.Heuristic) {
	t.Helper()
	b = b.Clone()
	b.Scramble(puzzletest.Seeded(5), 400)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := &npuzzle.Solver{Trace: func(e npuzzle.Expansion) {
		require.Equal(t, h.Estimate(e.Board), e.H, e.Board.Line())
		if e.Number == 400 {
			cancel()
		}
	}}
	if _, err := s.Greedy(ctx, b, h); err != nil {
		require.ErrorIs(t, err, context.Canceled)
	}
}

func TestIncrementalValuesEqualEstimate(t *testing.T) {
	r := puzzletest.Seeded(6)
	for _, shape := range [][2]int{{2, 2}, {3, 3}, {4, 4}, {2, 7}, {6, 3}, {9, 9}, {2, 40}} {
		for _, h := range classics {
			requireIncrementalEqualsEstimate(t, puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1])), h)
		}
	}
}

func TestAUserHeuristicIsCalledOncePerNode(t *testing.T) {
	for name, solve := range textbookSolvers {
		var calls int64
		found, err := solve(new(npuzzle.Solver), t.Context(), npuzzle.MustParse(puzzletest.HardestEight), npuzzle.HeuristicFunc(func(b *npuzzle.Board) int {
			calls++
			return npuzzle.Manhattan.Estimate(b)
		}))
		require.NoError(t, err)
		assert.Equal(t, 1+found.Stats.Generated, calls, name)
	}
}
