package npuzzle_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// blankCounted is Manhattan distance that wrongly counts the blank as a tile.
var blankCounted = npuzzle.HeuristicFunc(func(b *npuzzle.Board) int {
	row, col := b.Find(0)
	homeRow, homeCol := b.Home(0)
	return npuzzle.Manhattan.Estimate(b) + max(row-homeRow, homeRow-row) + max(col-homeCol, homeCol-col)
})

// pairsCounted is linear conflict with 2 for each pair that is out of order.
var pairsCounted = npuzzle.HeuristicFunc(func(b *npuzzle.Board) int {
	sum := npuzzle.Manhattan.Estimate(b)
	for first := 1; first < puzzletest.Cells(b); first++ {
		row1, col1 := b.Find(first)
		homeRow1, homeCol1 := b.Home(first)
		for second := 1; second < puzzletest.Cells(b); second++ {
			row2, col2 := b.Find(second)
			homeRow2, homeCol2 := b.Home(second)
			inRow := row1 == row2 && row1 == homeRow1 && row2 == homeRow2 && col1 < col2 && homeCol1 > homeCol2
			inColumn := col1 == col2 && col1 == homeCol1 && col2 == homeCol2 && row1 < row2 && homeRow1 > homeRow2
			if inRow || inColumn {
				sum += 2
			}
		}
	}
	return sum
})

func TestAuditFindsTheNearestCounterexamples(t *testing.T) {
	o := puzzletest.NewOracle(puzzletest.Solved(2, 4, nil))
	for name, h := range map[string]npuzzle.Heuristic{"blank": blankCounted, "pairs": pairsCounted, "admissible": npuzzle.LinearConflict} {
		overestimated, inconsistent, sum, trueSum := -1, -1, 0.0, 0.0
		for _, tiles := range o.Order {
			b := o.Board(tiles)
			estimate := h.Estimate(b)
			sum += float64(estimate)
			trueSum += float64(o.Distance[tiles])
			if overestimated < 0 && estimate > o.Distance[tiles] {
				overestimated = o.Distance[tiles]
			}
			for _, next := range b.Successors() {
				if inconsistent < 0 && estimate-h.Estimate(next) > 1 {
					inconsistent = o.Distance[tiles]
				}
			}
		}
		audit, err := new(npuzzle.Solver).Audit(t.Context(), o.Goal, h, 0)
		require.NoError(t, err)
		assert.True(t, audit.Complete)
		assert.Len(t, o.Order, audit.Boards)
		assert.InDelta(t, sum/float64(len(o.Order)), audit.Mean, 1e-9)
		assert.InDelta(t, trueSum/float64(len(o.Order)), audit.TrueMean, 1e-9)
		assert.Equal(t, overestimated, o.DistanceOf(audit.Overestimated), name)
		assert.Equal(t, inconsistent, o.DistanceOf(audit.Inconsistent), name)
		assert.Equal(t, name == "admissible", audit.Inconsistent == nil, name)
	}
}

func TestAuditCatchesTheCommonBugsOnTheEightPuzzle(t *testing.T) {
	if !puzzletest.Long {
		t.Skip("it goes through every board, and NPUZZLE_LONG is not set")
	}
	for _, h := range []npuzzle.Heuristic{blankCounted, pairsCounted} {
		audit, err := new(npuzzle.Solver).Audit(t.Context(), puzzletest.Solved(3, 3, nil), h, 0)
		require.NoError(t, err)
		require.NotNil(t, audit.Overestimated)
		found, err := npuzzle.AStar(audit.Overestimated)
		require.NoError(t, err)
		assert.Greater(t, h.Estimate(audit.Overestimated), len(found.Moves))
	}
}

func TestAuditLimits(t *testing.T) {
	var s npuzzle.Solver
	for limit, complete := range map[int]bool{1: false, 11: false, 12: true, 13: true} {
		audit, err := s.Audit(t.Context(), puzzletest.Solved(2, 2, nil), npuzzle.Manhattan, limit)
		require.NoError(t, err)
		assert.Equal(t, min(limit, 12), audit.Boards)
		assert.Equal(t, complete, audit.Complete)
	}
	large := puzzletest.Solved(9, 9, npuzzle.Spiral)
	audit, err := s.Audit(t.Context(), large, blankCounted, 500)
	require.NoError(t, err)
	assert.Equal(t, 1, npuzzle.Manhattan.Estimate(audit.Overestimated))

	_, err = s.Audit(t.Context(), large, npuzzle.Manhattan, 0)
	require.ErrorContains(t, err, "up to 10 cells")
	_, err = s.Audit(t.Context(), large, npuzzle.Manhattan, -1)
	require.ErrorContains(t, err, "0 for all")
	_, err = s.Audit(t.Context(), large, nil, 1)
	require.ErrorContains(t, err, "nil")
	audit, err = (&npuzzle.Solver{MaxMemory: 1 << 20}).Audit(t.Context(), large, npuzzle.Manhattan, 1<<30)
	require.ErrorIs(t, err, npuzzle.ErrMemoryLimit)
	assert.Positive(t, audit.Boards)

	ctx, cancel := context.WithCancel(t.Context())
	_, err = s.Audit(ctx, large, npuzzle.HeuristicFunc(func(*npuzzle.Board) int { cancel(); return 0 }), 1<<30)
	require.ErrorIs(t, err, context.Canceled)
}
