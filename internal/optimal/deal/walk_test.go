package deal_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestDealBeyondTenCells(t *testing.T) {
	s, r := new(npuzzle.Solver), puzzletest.Seeded(26)
	for _, c := range []struct{ rows, cols, length int }{
		{3, 4, 1}, {3, 4, 40}, {2, 7, 45}, {4, 4, 31}, {4, 4, 44}, {5, 5, 36}, {4, 5, 66}, {9, 8, 70}, {2, 30, 40},
	} {
		goal := puzzletest.Solved(c.rows, c.cols, puzzletest.AnyGoal(r, c.rows, c.cols))
		b, err := s.Deal(t.Context(), goal, r, c.length)
		require.NoError(t, err)
		require.True(t, b.Goal().Equal(goal))
		found, err := s.Solve(t.Context(), b)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, c.length)
	}
	_, err := s.Deal(t.Context(), puzzletest.Solved(4, 4, nil), r, 81)
	require.ErrorIs(t, err, npuzzle.ErrNoSuchBoard)
	require.ErrorContains(t, err, "more than 80")

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err = s.Deal(ctx, puzzletest.Solved(10, 10, nil), nil, 5000)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	_, err = s.Deal(t.Context(), nil, r, 3)
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
}
