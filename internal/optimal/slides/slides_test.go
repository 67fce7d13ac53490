package slides_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestFewestSlidesMatchesBreadthFirstSearch(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		if puzzletest.Cells(o.Goal) > 8 && !puzzletest.Long {
			t.Skip("the breadth-first oracle is slow")
		}
		var s npuzzle.Solver
		for want, layer := range puzzletest.BySlides(o.Goal) {
			for i := 0; i < len(layer); i += 1 + len(layer)/50 {
				puzzletest.RequireFewestSlides(t, &s, layer[i], want)
			}
		}
	})
}

func TestOracleMatchesPublishedCounts(t *testing.T) {
	published := puzzletest.DataFile(t, "slide-depths.txt")
	for _, shape := range [][2]int{{2, 2}, {3, 2}, {4, 2}} {
		line := fmt.Sprintf("\n%dx%d", shape[0], shape[1])
		for _, layer := range puzzletest.BySlides(puzzletest.Solved(shape[0], shape[1], nil)) {
			line += fmt.Sprint(" ", len(layer))
		}
		assert.Contains(t, published, line+"\n")
	}
}

// These shapes are too large for the oracle. Instead, swapping a board with its goal must give the same
// number of slides, although the search then uses different tables.
func TestFewestSlidesIsTheSameInBothDirections(t *testing.T) {
	r := puzzletest.Seeded(41)
	s := &npuzzle.Solver{Workers: 3, MaxMemory: 16 << 20}
	for _, shape := range [][2]int{{3, 3}, {2, 5}, {6, 2}, {3, 4}, {2, 7}, {5, 3}, {8, 2}, {4, 4}, {4, 4}} {
		b := puzzletest.Solved(shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]))
		scramble := b.Scramble(r, 22)
		forward, err := s.FewestSlides(t.Context(), b)
		require.NoError(t, err)
		require.LessOrEqual(t, forward.Moves.Slides(), scramble.Slides())
		reverse := b.Goal()
		require.NoError(t, reverse.SetGoal(b))
		puzzletest.RequireFewestSlides(t, s, reverse, forward.Moves.Slides())
	}
}

func TestFewestSlidesErrors(t *testing.T) {
	farthest := npuzzle.MustParse("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0")
	_, err := new(npuzzle.Solver).FewestSlides(t.Context(), puzzletest.Solved(3, 6, nil))
	require.ErrorIs(t, err, errors.ErrUnsupported)
	require.ErrorIs(t, new(npuzzle.Solver).PrepareSlides(t.Context(), puzzletest.TooHard()), errors.ErrUnsupported)
	_, err = new(npuzzle.Solver).FewestSlides(t.Context(), npuzzle.MustParse("2 1/3 0"))
	require.ErrorIs(t, err, npuzzle.ErrUnsolvable)
	_, err = (&npuzzle.Solver{MaxMemory: 1 << 10}).FewestSlides(t.Context(), farthest)
	require.ErrorIs(t, err, npuzzle.ErrMemoryLimit)

	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	found, err := new(npuzzle.Solver).FewestSlides(ctx, farthest)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assert.True(t, 0 < found.LowerBound && found.LowerBound <= 43)
}
