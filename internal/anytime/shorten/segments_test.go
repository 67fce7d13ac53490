package shorten_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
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
