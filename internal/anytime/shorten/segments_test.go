package shorten_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/anytime/shorten"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestShortenImprovesALongSolutionOnALargeBoard(t *testing.T) {
	b := puzzletest.Solved(100, 100, nil)
	solution := b.Scramble(puzzletest.Seeded(44), 2000).Inverse()

	ctx, cancel := context.WithTimeout(t.Context(), puzzletest.Timeout)
	defer cancel()
	s := &npuzzle.Solver{Progress: func(p npuzzle.Progress) {
		if len(p.Best.Moves) < len(solution)*95/100 {
			cancel()
		}
	}}
	_, err := s.Shorten(ctx, b, solution, time.Hour)
	require.ErrorIs(t, err, context.Canceled, "no solution was 5% shorter")
}

func TestJoinCancelsTheSameMovesAsExtend(t *testing.T) {
	r := puzzletest.Seeded(45)
	segments := make([][]grid.Dir, 2000)
	for i := range segments {
		for range r.IntN(4) {
			segments[i] = grid.Extend(segments[i], grid.Up+grid.Dir(r.IntN(4)))
		}
	}
	require.Equal(t, grid.Extend(nil, slices.Concat(segments...)...), shorten.Join(segments))
}
