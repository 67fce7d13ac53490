package anytime_test

import (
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
