package anytime_test

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestSolveWithinStopsOnceItsSolutionIsOptimal(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		var s npuzzle.Solver
		for _, tiles := range o.Sample(12) {
			early, err := s.SolveWithin(t.Context(), o.Board(tiles), 100*time.Microsecond)
			require.NoError(t, err)
			require.LessOrEqual(t, early.LowerBound, o.Distance[tiles])

			found, err := s.SolveWithin(t.Context(), o.Board(tiles), math.MaxInt64)
			require.NoError(t, err)
			puzzletest.RequireShortest(t, o.Board(tiles), found, o.Distance[tiles])
		}
	})

	// These boards are too large for the oracle, so compare with the optimal solver.
	boards := []*npuzzle.Board{
		puzzletest.Shuffled(puzzletest.Seeded(22), 4, 4, nil),
		puzzletest.Scrambled(puzzletest.Seeded(22), 50, 60, npuzzle.Spiral, 20),
	}
	for _, b := range boards {
		want, err := npuzzle.Solve(t.Context(), b)
		require.NoError(t, err)
		found, err := npuzzle.SolveWithin(t.Context(), b, time.Hour)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, len(want.Moves))
	}
}

func TestSlidesWithinStopsOnceItHasTheFewestSlides(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		if puzzletest.Cells(o.Goal) > 8 && !puzzletest.Long {
			t.Skip("the breadth-first oracle is slow")
		}
		var s npuzzle.Solver
		for want, layer := range puzzletest.BySlides(o.Goal) {
			b := layer[len(layer)/2]
			early, err := s.SlidesWithin(t.Context(), b, 100*time.Microsecond)
			require.NoError(t, err)
			puzzletest.RequireSolvesInSlides(t, b, early)
			require.LessOrEqual(t, early.LowerBound, want)

			found, err := s.SlidesWithin(t.Context(), b, math.MaxInt64)
			require.NoError(t, err)
			puzzletest.RequireSolvesInSlides(t, b, found)
			require.Equal(t, [2]int{want, want}, [2]int{found.Moves.Slides(), found.LowerBound})
		}
	})

	// A large board is solved optimally if it is near its goal.
	b := puzzletest.Solved(20, 30, npuzzle.Spiral)
	walk := b.Scramble(puzzletest.Seeded(22), 10)
	found, err := new(npuzzle.Solver).SlidesWithin(t.Context(), b, math.MaxInt64)
	require.NoError(t, err)
	puzzletest.RequireSolvesInSlides(t, b, found)
	require.True(t, found.Optimal)
	require.LessOrEqual(t, found.Moves.Slides(), walk.Slides())
}

func TestADeadlineEndsTheBudgetAndACancellationIsAnError(t *testing.T) {
	b := puzzletest.Shuffled(puzzletest.Seeded(24), 7, 7, nil)
	var reports []npuzzle.Solution
	s := npuzzle.Solver{Progress: func(p npuzzle.Progress) { reports = append(reports, p.Best) }}
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	found, err := s.SolveWithin(ctx, b, time.Hour)
	require.NoError(t, err)
	puzzletest.RequireSolves(t, b, found)
	require.False(t, found.Optimal)
	require.GreaterOrEqual(t, found.LowerBound, npuzzle.Manhattan.Estimate(b))
	require.NotEmpty(t, reports)
	for _, reported := range reports {
		require.True(t, reported.Moves == nil || found.Cost <= reported.Cost, "it is not the best that was found")
	}

	ctx, cancel = context.WithCancel(t.Context())
	defer cancel()
	cancelling := npuzzle.Solver{Progress: func(npuzzle.Progress) { cancel() }}
	found, err = cancelling.SolveWithin(ctx, b, time.Hour)
	require.ErrorIs(t, err, context.Canceled)
	require.Nil(t, found.Moves)
	require.Positive(t, found.LowerBound)
}
