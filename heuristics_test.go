package npuzzle_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/puzzletest"

	"github.com/npuzzle/npuzzle"
)

var classics = []npuzzle.Classic{npuzzle.Misplaced, npuzzle.Manhattan, npuzzle.LinearConflict}

func TestKnownEstimates(t *testing.T) {
	for line, want := range map[string][3]int{
		"2 8 3/1 6 4/7 0 5 -> spiral": {4, 5, 5},
		"8 7 0/6 5 4/3 2 1":           {7, 20, 26}, // counting pairs would give 28
		"2 1 4 3/5 6 7 0":             {4, 4, 8},
		"1 2/3 0":                     {0, 0, 0},
	} {
		for i, h := range classics {
			assert.Equal(t, want[i], h.Estimate(npuzzle.MustParse(line)), "%s of %s", h, line)
		}
	}
	assert.Equal(t, 7, npuzzle.Weighted(npuzzle.Manhattan, 1.5).Estimate(npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")))
}

func TestNoClassicOverestimates(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		for tiles, distance := range o.Distance {
			b := o.Board(tiles)
			weak, middle, strong := npuzzle.Misplaced.Estimate(b), npuzzle.Manhattan.Estimate(b), npuzzle.LinearConflict.Estimate(b)
			if weak > middle || middle > strong || strong > distance {
				t.Fatalf("%s is %d away, but estimated %d, %d and %d", b.Line(), distance, weak, middle, strong)
			}
		}
	})
}

// requireFollows checks that the searches, which evaluate h incrementally, get the values of h.Estimate.
func requireFollows(t *testing.T, b *npuzzle.Board, h npuzzle.Heuristic) {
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

func TestSearchesFollowTheClassics(t *testing.T) {
	r := puzzletest.Seeded(6)
	for _, shape := range [][2]int{{2, 2}, {3, 3}, {4, 4}, {2, 7}, {6, 3}, {9, 9}, {2, 40}} {
		for _, h := range classics {
			requireFollows(t, puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1])), h)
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
	for h, proves := range map[npuzzle.Heuristic]bool{
		npuzzle.Max():              true,
		npuzzle.Max(first, second): true,
		npuzzle.Max(npuzzle.Max(first, npuzzle.Blind), npuzzle.LinearConflict):            true,
		npuzzle.Max(first, npuzzle.HeuristicFunc(second.Estimate)):                        false,
		npuzzle.Max(npuzzle.Weighted(npuzzle.Max(first, npuzzle.Misplaced), 1.5), second): false,
	} {
		requireFollows(t, b, h)
		found, err := s.AStar(t.Context(), b, h)
		require.NoError(t, err)
		puzzletest.RequireSolves(t, b, found)
		if proves {
			puzzletest.RequireShortest(t, b, found, len(shortest.Moves))
		} else {
			assert.Equal(t, npuzzle.LinearConflict.Estimate(b), found.LowerBound)
		}
	}
	_, err = s.AStar(t.Context(), b, npuzzle.Max(npuzzle.Weighted(npuzzle.Manhattan, 1001)))
	require.ErrorContains(t, err, "at most 1000")
}

func TestBadHeuristics(t *testing.T) {
	b := npuzzle.MustParse("4 1 3/7 2 6/0 5 8")
	for _, h := range []npuzzle.Heuristic{
		nil, npuzzle.HeuristicFunc(nil), npuzzle.Classic("euclid"), npuzzle.Weighted(nil, 2), npuzzle.Weighted(npuzzle.Classic(""), 2), npuzzle.Max(nil), npuzzle.Max(npuzzle.Blind, npuzzle.Classic("")),
		npuzzle.Weighted(npuzzle.Manhattan, 0.99), npuzzle.Weighted(npuzzle.Manhattan, math.NaN()), npuzzle.Weighted(npuzzle.Manhattan, math.Inf(1)),
	} {
		for _, solve := range textbookSolvers {
			_, err := solve(new(npuzzle.Solver), t.Context(), b, h)
			require.Error(t, err)
		}
		if h != nil {
			assert.Zero(t, h.Estimate(b))
		}
	}
}
