package partfile

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestSolveStartsFromTheShorterSolution(t *testing.T) {
	line := slices.Collect(Read(strings.NewReader(split(t, hardest, 4)), "f"))[0]
	optimal, err := new(npuzzle.Solver).Solve(t.Context(), line.Part.Board())
	require.NoError(t, err)
	require.Greater(t, len(line.Best), len(optimal.Moves))

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	part, best, err := Solve(cancelled, new(npuzzle.Solver), line.Part, optimal.Moves)
	require.ErrorIs(t, err, context.Canceled)
	assert.False(t, part.Done())
	assert.Equal(t, optimal.Moves, best)

	part, best, err = Solve(t.Context(), new(npuzzle.Solver), part, line.Best)
	require.NoError(t, err)
	assert.True(t, part.Done())
	assert.Equal(t, optimal.Moves, best)
}
