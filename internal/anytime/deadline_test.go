package anytime_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestSolveWithinReturnsItsBestSolutionAtADeadline(t *testing.T) {
	b := puzzletest.Shuffled(puzzletest.Seeded(24), 7, 7, nil)
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	found, err := npuzzle.SolveWithin(ctx, b, time.Hour)
	require.NoError(t, err)
	puzzletest.RequireSolves(t, b, found)
}
