package npuzzle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestPrepareTakesTheBestThatFits(t *testing.T) {
	b := puzzletest.Solved(4, 4, nil)
	s := &npuzzle.Solver{MaxMemory: 32 << 20}
	require.NoError(t, s.Prepare(t.Context(), b))
	assert.InDelta(t, 5<<20, npuzzle.PoolOf(s).MemoryUsed(), 2<<20)
	require.ErrorIs(t, (&npuzzle.Solver{MaxMemory: 1 << 20}).Prepare(t.Context(), b), npuzzle.ErrMemoryLimit)
	require.ErrorIs(t, s.Prepare(t.Context(), nil), npuzzle.ErrInvalidBoard)
	require.NoError(t, s.Prepare(t.Context(), puzzletest.Solved(6, 6, nil)))
}
