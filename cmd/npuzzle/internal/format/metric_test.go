package format

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestMetrics(t *testing.T) {
	for _, c := range []struct {
		metric                Metric
		lastStep, description string
	}{{SingleTile, "U", "5 moves"}, {"", "U", "5 moves"}, {MultiTile, "UU", "4 slides"}} {
		solution, err := c.metric.Solve(t.Context(), new(npuzzle.Solver), npuzzle.MustParse(spiral))
		require.NoError(t, err)
		assert.Equal(t, c.lastStep, c.metric.LastStep(parseMoves(t, "ULUU")).String())
		assert.Equal(t, c.description, c.metric.Describe(npuzzle.MustParse("1 2/3 0"), solution))
	}
}

func TestDescribeGivesLowerBoundUnlessOptimal(t *testing.T) {
	solution := npuzzle.Solution{Moves: parseMoves(t, "UUL"), LowerBound: 1}
	assert.Equal(t, "3 moves, not proven shortest (at least 1)", SingleTile.Describe(npuzzle.MustParse("1 2/3 0"), solution))
}
