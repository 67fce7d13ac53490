package deal_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestDealAgreesWithTheOracle(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		s, r := new(npuzzle.Solver), puzzletest.Seeded(24)
		greatest := o.Distance[o.Order[len(o.Order)-1]]
		for length := range greatest + 1 {
			for range 5 {
				b, err := s.Deal(t.Context(), o.Goal, r, length)
				require.NoError(t, err)
				require.True(t, b.Goal().Equal(o.Goal))
				require.Equal(t, length, o.DistanceOf(b))
			}
		}
		for _, length := range []int{-1, greatest + 1, 1 << 30} {
			_, err := s.Deal(t.Context(), o.Goal, r, length)
			require.ErrorIs(t, err, npuzzle.ErrNoSuchBoard)
		}
	})
}

func TestDealIsUniform(t *testing.T) {
	const length, boards, each = 10, 286, 50
	s, r, counts := new(npuzzle.Solver), puzzletest.Seeded(25), map[string]float64{}
	for range boards * each {
		b, err := s.Deal(t.Context(), puzzletest.Solved(3, 3, nil), r, length)
		require.NoError(t, err)
		counts[b.Line()]++
	}
	require.Len(t, counts, boards)
	chiSquared := 0.0
	for _, count := range counts {
		chiSquared += (count - each) * (count - each) / each
	}
	assert.InDelta(t, boards-1, chiSquared, 100, "four standard deviations")
}

func TestDealBeyondTenCells(t *testing.T) {
	s, r := new(npuzzle.Solver), puzzletest.Seeded(26)
	for _, c := range [][3]int{{3, 4, 1}, {3, 4, 40}, {2, 7, 45}, {4, 4, 31}, {4, 4, 44}, {5, 5, 36}, {4, 5, 66}, {9, 8, 70}, {2, 30, 40}} {
		goal := puzzletest.Solved(c[0], c[1], puzzletest.AnyGoal(r, c[0], c[1]))
		b, err := s.Deal(t.Context(), goal, r, c[2])
		require.NoError(t, err)
		require.True(t, b.Goal().Equal(goal))
		found, err := s.Solve(t.Context(), b)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, c[2])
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

// What a seed gives is promised for good, whatever the Solver's settings and its past.
func TestASeedAlwaysDealsTheSameBoard(t *testing.T) {
	for _, s := range []*npuzzle.Solver{{}, {Workers: 1, MaxMemory: 16 << 20}, {Workers: 5, CacheDir: t.TempDir()}} {
		for _, c := range []struct {
			side, length int
			want         string
		}{
			{3, 20, "7 1 5/8 0 4/3 2 6"},
			{3, 7, "1 3 6/4 5 2/7 0 8"},
			{4, 20, "7 1 0 3/5 10 2 4/6 9 12 8/13 14 11 15"},
			{4, 48, "6 7 11 8/3 13 1 9/2 12 0 15/5 4 10 14"},
			{5, 40, "7 1 2 4 5/3 8 17 9 10/6 13 14 19 15/11 16 18 23 20/0 12 21 22 24"},
			{5, 70, "2 8 14 7 9/11 23 22 16 13/1 10 0 5 3/18 20 19 15 4/17 6 12 21 24"},
			{6, 50, "8 13 14 16 0 5/1 15 11 4 10 9/7 20 2 17 23 6/19 21 22 3 18 12/25 26 27 28 30 24/31 32 33 34 29 35"},
		} {
			b, err := s.Deal(t.Context(), puzzletest.Solved(c.side, c.side, nil), puzzletest.Seeded(1), c.length)
			require.NoError(t, err)
			assert.Equal(t, c.want, b.Line())
		}
	}
}
