package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// trainingBoard returns a random unsolved board, in an orientation that beam search uses.
//
// Most boards are 6x6 or 7x7, where the last percent of solution length is hardest to gain. The rest
// cover other shapes. About half are uniformly random, and the others come from random walks, so that
// the network also sees boards that are close to their goal.
func trainingBoard(r *rand.Rand) grid.Puzzle {
	var shape grid.Shape
	useWalk := r.IntN(2) == 0
	switch percentile := r.IntN(100); {
	case percentile < 40:
		shape = square(7)
	case percentile < 64:
		shape = square(6)
	case percentile < 74:
		shape = square(5)
	case percentile < 82:
		shape = square(8 + r.IntN(3))
	case percentile < 87:
		shape = grid.Shape{Rows: 4 + r.IntN(8), Cols: 4 + r.IntN(5)}
	case percentile < 92:
		shape = grid.Shape{Rows: 6 + r.IntN(9), Cols: 2 + r.IntN(2)}
	default:
		shape, useWalk = square(10+r.IntN(12)), true
	}
	p := grid.Random(r, shape, 0)
	if useWalk {
		p = randomWalk(r, shape)
	}
	// A backward search solves the inverse puzzle, in which the blank's goal cell can be anywhere.
	if r.IntN(5) < 2 {
		p = p.Inverse()
	}
	if p.IsSolved() {
		return trainingBoard(r)
	}
	p = shape.Canonical(p.BlankHome()).Puzzle(p)
	if p.Rows == p.Cols && r.IntN(2) == 0 {
		p = grid.Transpose.Puzzle(p)
	}
	return p
}

func square(side int) grid.Shape { return grid.Shape{Rows: side, Cols: side} }

// randomWalk returns the board at the end of a random walk from the goal, which leaves the tiles
// partly in order. The walk's length is log-uniformly distributed.
func randomWalk(r *rand.Rand, shape grid.Shape) grid.Puzzle {
	const minLength, largeBoardCells = 150, 100
	maxLength := 3000.0
	if shape.Cells() > largeBoardCells {
		maxLength = 800
	}
	p, moveTable := grid.Solved(shape, 0), shape.MoveTable()
	last := grid.Dir(0)
	for range int(minLength * math.Pow(maxLength/minLength, r.Float64())) {
		moves := slices.Collect(moveTable.MovesAfter(p.Blank, last).All)
		last = moves[r.IntN(len(moves))]
		p.Move(last)
	}
	return p
}

// validationBoards returns the fixed boards on which progress is measured. They come from a random
// stream that training never uses.
func validationBoards() []grid.Puzzle {
	const count = 40
	r := rand.New(rand.NewPCG(0, math.MaxUint64))
	boards := make([]grid.Puzzle, count)
	for i := range boards {
		boards[i] = grid.Random(r, square(7), 0)
	}
	return boards
}
