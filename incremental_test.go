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
	for name, solve := range map[string]textbookSolver{"greedy": (*npuzzle.Solver).Greedy, "idastar": (*npuzzle.Solver).IDAStar} {
		ctx, cancel := context.WithCancel(t.Context())
		var checked int64
		s := &npuzzle.Solver{Trace: func(e npuzzle.Expansion) {
			require.Equal(t, h.Estimate(e.Board), e.H, "%s on %s", name, e.Board.Line())
			if checked++; checked == 400 {
				cancel()
			}
		}}
		found, err := solve(s, ctx, b, h)
		cancel()
		if err != nil {
			require.ErrorIs(t, err, context.Canceled)
			require.GreaterOrEqual(t, checked, int64(400))
			continue
		}
		puzzletest.RequireSolves(t, b, found)
		require.Equal(t, found.Stats.Expanded, checked)
	}
}

type textbookSolver = func(*npuzzle.Solver, context.Context, *npuzzle.Board, npuzzle.Heuristic) (npuzzle.Solution, error)

func TestIncrementalValuesEqualEstimate(t *testing.T) {
	r := puzzletest.Seeded(6)
	for _, shape := range [][2]int{{2, 2}, {3, 3}, {4, 4}, {2, 7}, {6, 3}, {9, 9}, {2, 40}} {
		user := npuzzle.HeuristicFunc(func(b *npuzzle.Board) int { return 3 * b.At(0, 0) })
		for _, h := range []npuzzle.Heuristic{
			npuzzle.Misplaced, npuzzle.Manhattan, npuzzle.LinearConflict, npuzzle.Weighted(npuzzle.LinearConflict, 2.5),
			npuzzle.Max(npuzzle.Weighted(npuzzle.Misplaced, 2), npuzzle.LinearConflict, user),
		} {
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
