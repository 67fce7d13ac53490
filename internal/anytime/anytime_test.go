package anytime_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestSolveWithinOnASweepOfShapes(t *testing.T) {
	r := puzzletest.Seeded(20)
	shapes := [][2]int{{2, npuzzle.MaxSide}, {npuzzle.MaxSide, 2}, {3, 90}, {16, 16}, {17, 16}, {40, 33}}
	for rows := 2; rows <= 9; rows++ {
		for cols := 2; cols <= 9; cols++ {
			shapes = append(shapes, [2]int{rows, cols})
		}
	}
	var s npuzzle.Solver
	for _, shape := range shapes {
		for _, budget := range []time.Duration{-1, 0, time.Millisecond, 15 * time.Millisecond} {
			b := puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]))
			before := b.Clone()
			found, err := s.SolveWithin(t.Context(), b, budget)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, b, found)
			require.True(t, b.Equal(before))
		}
	}
}

func TestSolveWithinTheLargestBoard(t *testing.T) {
	if !puzzletest.Long {
		t.Skip("tens of millions of moves")
	}
	b := puzzletest.Shuffled(puzzletest.Seeded(21), npuzzle.MaxSide, npuzzle.MaxSide, npuzzle.Spiral)
	found, err := npuzzle.SolveWithin(t.Context(), b, 0)
	require.NoError(t, err)
	puzzletest.RequireSolves(t, b, found)
	assert.Less(t, len(found.Moves), 3*npuzzle.MaxSide*npuzzle.MaxSide*npuzzle.MaxSide)
}

func TestSolveWithinEndsAtAProof(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		var s npuzzle.Solver
		for _, tiles := range o.Sample(12) {
			rushed, err := s.SolveWithin(t.Context(), o.Board(tiles), 100*time.Microsecond)
			require.NoError(t, err)
			require.LessOrEqual(t, rushed.LowerBound, o.Distance[tiles])

			found, err := s.SolveWithin(t.Context(), o.Board(tiles), math.MaxInt64)
			require.NoError(t, err)
			puzzletest.RequireShortest(t, o.Board(tiles), found, o.Distance[tiles])
		}
	})
	for _, b := range []*npuzzle.Board{puzzletest.Shuffled(puzzletest.Seeded(22), 4, 4, nil), puzzletest.Scrambled(puzzletest.Seeded(22), 50, 60, npuzzle.Spiral, 20)} {
		want, err := npuzzle.Solve(t.Context(), b)
		require.NoError(t, err)
		found, err := npuzzle.SolveWithin(t.Context(), b, time.Hour)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, len(want.Moves))
	}
}
