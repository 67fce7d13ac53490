package drift

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle/internal/grid"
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
	moves := Run(&p, r, func() bool { return true })
	assert.Less(t, manhattan(p), manhattan(start)/10)
	assert.Less(t, len(moves), 2*manhattan(start))
	start.Move(moves...)
	assert.Equal(t, start, p)
}

func TestDriftLeavesASolvedBoardAlone(t *testing.T) {
	p := grid.Solved(grid.Shape{Rows: 2, Cols: 200}, 0)
	assert.Empty(t, Run(&p, rand.New(rand.NewPCG(1, 1)), func() bool { return true }))
	assert.True(t, p.IsSolved())
}
