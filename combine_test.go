package npuzzle_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestNoWeightIsTooLarge(t *testing.T) {
	b := npuzzle.MustParse("7 2 4/5 0 6/8 3 1 -> first")
	_, want := naiveSearch{naiveGreedy.order, true}.run(b, npuzzle.Manhattan)
	for _, h := range []npuzzle.Heuristic{
		npuzzle.Weighted(npuzzle.Manhattan, 1e6), npuzzle.Weighted(npuzzle.Manhattan, 1e12), npuzzle.Weighted(npuzzle.Manhattan, math.MaxFloat64),
		npuzzle.Weighted(npuzzle.Weighted(npuzzle.Manhattan, 1e200), 1e200), npuzzle.Weighted(npuzzle.Weighted(npuzzle.Manhattan, 1e30), 1),
		npuzzle.HeuristicFunc(func(b *npuzzle.Board) int { return npuzzle.Manhattan.Estimate(b) * (math.MaxInt / 64) }),
	} {
		found, err := new(npuzzle.Solver).AStar(t.Context(), b, h)
		require.NoError(t, err)
		assert.Equal(t, want.Expanded, found.Stats.Expanded, h)
	}
	assert.Equal(t, math.MaxInt/2, npuzzle.Weighted(npuzzle.Manhattan, 1e300).Estimate(b))
}

func TestWeightBoundsTheLength(t *testing.T) {
	o := puzzletest.NewOracle(puzzletest.Solved(2, 4, npuzzle.Spiral))
	for _, tiles := range o.Sample(40) {
		for _, solve := range textbookSolvers {
			for _, w := range []float64{1.25, 3} {
				found, err := solve(new(npuzzle.Solver), t.Context(), o.Board(tiles), npuzzle.Weighted(npuzzle.LinearConflict, w))
				require.NoError(t, err)
				puzzletest.RequireSolves(t, o.Board(tiles), found)
				require.LessOrEqual(t, float64(len(found.Moves)), w*float64(o.Distance[tiles]))
				require.LessOrEqual(t, found.LowerBound, o.Distance[tiles])
			}
		}
	}
}

func TestMax(t *testing.T) {
	var s npuzzle.Solver
	b := puzzletest.Shuffled(puzzletest.Seeded(27), 3, 3, npuzzle.Spiral)
	first, err := s.PatternDB(t.Context(), b, []int{1, 2, 3}, []int{4, 5})
	require.NoError(t, err)
	second, err := s.PatternDB(t.Context(), b, []int{1, 4, 7}, []int{6, 8})
	require.NoError(t, err)
	shortest, err := s.Solve(t.Context(), b)
	require.NoError(t, err)
	for h, optimal := range map[npuzzle.Heuristic]bool{
		npuzzle.Max():              true,
		npuzzle.Max(first, second): true,
		npuzzle.Max(npuzzle.Max(first, npuzzle.Blind), npuzzle.LinearConflict):            true,
		npuzzle.Max(first, npuzzle.HeuristicFunc(second.Estimate)):                        false,
		npuzzle.Max(npuzzle.Weighted(npuzzle.Max(first, npuzzle.Misplaced), 1.5), second): false,
	} {
		requireIncrementalEqualsEstimate(t, b, h)
		found, err := s.AStar(t.Context(), b, h)
		require.NoError(t, err)
		puzzletest.RequireSolves(t, b, found)
		if optimal {
			puzzletest.RequireShortest(t, b, found, len(shortest.Moves))
		} else {
			assert.Equal(t, npuzzle.LinearConflict.Estimate(b), found.LowerBound)
		}
	}
	_, err = s.AStar(t.Context(), b, npuzzle.Max(npuzzle.Weighted(npuzzle.Manhattan, 1001)))
	require.ErrorContains(t, err, "at most 1000")
}
