package deal_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestDealAgreesWithOracle(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		s, r := new(npuzzle.Solver), puzzletest.Seeded(24)
		maxLength := o.Distance[o.Order[len(o.Order)-1]]
		for length := range maxLength + 1 {
			for range 5 {
				b, err := s.Deal(t.Context(), o.Goal, r, length)
				require.NoError(t, err)
				require.True(t, b.Goal().Equal(o.Goal))
				require.Equal(t, length, o.DistanceOf(b))
			}
		}
		for _, length := range []int{-1, maxLength + 1, 1 << 30} {
			_, err := s.Deal(t.Context(), o.Goal, r, length)
			require.ErrorIs(t, err, npuzzle.ErrNoSuchBoard)
		}
	})
}

func TestDealIsUniform(t *testing.T) {
	const length, boards, dealsPerBoard = 10, 286, 50
	s, r, counts := new(npuzzle.Solver), puzzletest.Seeded(25), map[string]float64{}
	for range boards * dealsPerBoard {
		b, err := s.Deal(t.Context(), puzzletest.Solved(3, 3, nil), r, length)
		require.NoError(t, err)
		counts[b.Line()]++
	}
	require.Len(t, counts, boards)
	chiSquared := 0.0
	for _, count := range counts {
		chiSquared += (count - dealsPerBoard) * (count - dealsPerBoard) / dealsPerBoard
	}
	assert.InDelta(t, boards-1, chiSquared, 100, "the statistic must be within four standard deviations of its mean")
}
