package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// trainingBoard returns a random unsolved board, in an orientation that beam search uses.
//
// Some are uniformly random, and the others come from random walks, so that the network also sees boards
// that are close to their goal.
func trainingBoard(r *rand.Rand, metric job.Metric) grid.Puzzle {
	chooseShape := shapeForMoves
	if metric == job.Slides {
		chooseShape = shapeForSlides
	}
	shape, useWalk := chooseShape(r)
	p := grid.Random(r, shape, 0)
	if useWalk {
		p = randomWalk(r, shape)
	}
	// A backward search solves the inverse puzzle, in which the blank's goal cell can be anywhere.
	if r.IntN(5) < 2 {
		p = p.Inverse()
	}
	if p.IsSolved() {
		return trainingBoard(r, metric)
	}
	p = shape.Canonical(p.BlankHome()).Puzzle(p)
	if p.Rows == p.Cols && r.IntN(2) == 0 {
		p = grid.Transpose.Puzzle(p)
	}
	return p
}

// shapeForMoves returns the shape of a board for the single-tile metric, and whether it should come from a
// walk. Most boards are 6x6 or 7x7, where the last percent of solution length is hardest to gain.
func shapeForMoves(r *rand.Rand) (shape grid.Shape, useWalk bool) {
	useWalk = r.IntN(2) == 0
	switch percentile := r.IntN(100); {
	case percentile < 40:
		return square(7), useWalk
	case percentile < 64:
		return square(6), useWalk
	case percentile < 74:
		return square(5), useWalk
	case percentile < 82:
		return square(8 + r.IntN(3)), useWalk
	case percentile < 87:
		return grid.Shape{Rows: 4 + r.IntN(8), Cols: 4 + r.IntN(5)}, useWalk
	case percentile < 92:
		return grid.Shape{Rows: 6 + r.IntN(9), Cols: 2 + r.IntN(2)}, useWalk
	}
	return square(10 + r.IntN(12)), true
}

// shapeForSlides is like shapeForMoves for the multi-tile metric. It has more large boards, because a
// slide reaches across the board, so what is learnt on small ones carries over less well.
func shapeForSlides(r *rand.Rand) (shape grid.Shape, useWalk bool) {
	useWalk = r.IntN(4) == 0
	switch percentile := r.IntN(100); {
	case percentile < 20:
		return square(4 + r.IntN(2)), false
	case percentile < 55:
		return square(6 + r.IntN(2)), useWalk
	case percentile < 75:
		return square(8 + r.IntN(3)), useWalk
	case percentile < 79:
		return square(11 + r.IntN(5)), false
	case percentile < 85:
		return grid.Shape{Rows: 4 + r.IntN(9), Cols: 4 + r.IntN(5)}, useWalk
	case percentile < 95:
		return grid.Shape{Rows: 4 + r.IntN(12), Cols: 2 + r.IntN(2)}, useWalk
	}
	return square(10 + r.IntN(12)), true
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
