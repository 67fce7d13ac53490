package greedy

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func manhattan(p grid.Puzzle) (sum int) {
	for cell, tile := range p.Tiles {
		if cell != p.Blank {
			sum += p.Distance(cell, int(tile))
		}
	}
	return sum
}

func TestDriftGainsAStepInTwoMoves(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	start := grid.Random(r, grid.Shape{Rows: 40, Cols: 50}, 77)
	p := start.Clone()
	moves, err := Run(jobtest.Worker(t), &p, r, never)
	require.NoError(t, err)
	assert.Less(t, manhattan(p), manhattan(start)/10)
	assert.Less(t, len(moves), 2*manhattan(start))
	start.Move(moves...)
	assert.Equal(t, start, p)
}

func TestDriftLeavesASolvedBoardAlone(t *testing.T) {
	p := grid.Solved(grid.Shape{Rows: 2, Cols: 200}, 0)
	moves, err := Run(jobtest.Worker(t), &p, rand.New(rand.NewPCG(1, 1)), never)
	require.NoError(t, err)
	assert.Empty(t, moves)
	assert.True(t, p.IsSolved())
}

func never(int) bool { return false }
