package shorten_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestShortenNeverLengthens(t *testing.T) {
	r := puzzletest.Seeded(43)
	for _, c := range [][3]int{{2, 2, 1000}, {3, 3, 0}, {4, 5, 300}, {2, 50, 2000}, {40, 40, 3000}, {npuzzle.MaxSide, 200, 20_000}} {
		for _, budget := range []time.Duration{0, 40 * time.Millisecond} {
			b := puzzletest.Solved(c[0], c[1], puzzletest.AnyGoal(r, c[0], c[1]))
			back := b.Scramble(r, c[2]).Inverse()
			given := slices.Clone(back)
			found, err := new(npuzzle.Solver).Shorten(t.Context(), b, back, budget)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, b, found)
			require.LessOrEqual(t, len(found.Moves), len(back))
			require.Equal(t, given, back)
		}
	}
}

func TestShortenCutsLoopsAndSolvesStretchesAgain(t *testing.T) {
	b := puzzletest.Solved(100, 100, nil)
	back := b.Scramble(puzzletest.Seeded(44), 2000).Inverse()
	lap, err := npuzzle.ParseMoves(strings.Repeat("ULDR", 3) + "UULLRRDD")
	require.NoError(t, err)
	found, err := new(npuzzle.Solver).Shorten(t.Context(), b, slices.Concat(back, lap, lap), 0)
	require.NoError(t, err)
	assert.LessOrEqual(t, len(found.Moves), len(back))

	ctx, cancel := context.WithTimeout(t.Context(), puzzletest.Timeout)
	defer cancel()
	s := &npuzzle.Solver{Progress: func(p npuzzle.Progress) {
		if len(p.Best.Moves) < len(back)*19/20 {
			cancel()
		}
	}}
	_, err = s.Shorten(ctx, b, back, time.Hour)
	require.ErrorIs(t, err, context.Canceled, "nothing was a twentieth shorter")

	_, err = s.Shorten(t.Context(), b, back[:100], time.Hour)
	require.ErrorContains(t, err, "do not solve")
	_, err = s.Shorten(t.Context(), b, append(back, npuzzle.Down), time.Hour)
	require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
}
