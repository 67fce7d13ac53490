package npuzzle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestPrepare(t *testing.T) {
	var s npuzzle.Solver
	require.NoError(t, s.Prepare(t.Context(), puzzletest.Solved(6, 6, nil)))
	assert.Zero(t, npuzzle.PoolOf(&s).MemoryUsed(), "a board of more than 25 cells has no pattern databases")
	require.NoError(t, s.Prepare(t.Context(), puzzletest.Solved(3, 3, nil)))
	assert.Positive(t, npuzzle.PoolOf(&s).MemoryUsed())

	require.ErrorIs(t, s.Prepare(t.Context(), nil), npuzzle.ErrInvalidBoard)
	tooSmall := &npuzzle.Solver{MaxMemory: 1 << 20}
	require.ErrorIs(t, tooSmall.Prepare(t.Context(), puzzletest.Solved(4, 4, nil)), npuzzle.ErrMemoryLimit)
}

func TestPrepareBuildsTheBestDatabasesThatFit(t *testing.T) {
	skipUnlessLong(t)
	s := &npuzzle.Solver{MaxMemory: 32 << 20}
	require.NoError(t, s.Prepare(t.Context(), puzzletest.Solved(4, 4, nil)))
	assert.InDelta(t, 5<<20, npuzzle.PoolOf(s).MemoryUsed(), 2<<20)
}
