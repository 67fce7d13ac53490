package search

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestEveryAlgorithmSolves(t *testing.T) {
	for _, a := range Algorithms {
		b := npuzzle.MustParse("4 1 2/5 0 3")
		solution, err := a.Run(t.Context(), new(npuzzle.Solver), b, npuzzle.Manhattan)
		require.NoError(t, err)
		puzzletest.RequireSolves(t, b, solution)
		if a != Greedy && a != DepthFirst {
			assert.Len(t, solution.Moves, 5, a)
		}
	}
}

func TestFormatCosts(t *testing.T) {
	assert.Equal(t, "g=1 h=2 f=3", AStar.FormatCosts(1, 2))
	assert.Equal(t, "g=1 h=2 f=2", Greedy.FormatCosts(1, 2))
}

func TestCheckSolvable(t *testing.T) {
	assert.NoError(t, CheckSolvable(t.Context(), npuzzle.MustParse("1 2/0 3")))
	assert.ErrorIs(t, CheckSolvable(t.Context(), npuzzle.MustParse("2 1/0 3")), npuzzle.ErrUnsolvable)
}
