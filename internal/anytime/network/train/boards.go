package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// nextBoard returns an unsolved board to learn from. Most are 6x6 and 7x7, where the last percent
// is hardest to gain; the rest teach the other shapes, and boards near their goal.
func nextBoard(r *rand.Rand) grid.Puzzle {
	var shape grid.Shape
	walked := r.IntN(2) == 0
	switch kind := r.IntN(100); {
	case kind < 40:
		shape = square(7)
	case kind < 64:
		shape = square(6)
	case kind < 74:
		shape = square(5)
	case kind < 82:
		shape = square(8 + r.IntN(3))
	case kind < 87:
		shape = grid.Shape{Rows: 4 + r.IntN(8), Cols: 4 + r.IntN(5)}
	case kind < 92:
		shape = grid.Shape{Rows: 6 + r.IntN(9), Cols: 2 + r.IntN(2)}
	default:
		shape, walked = square(10+r.IntN(12)), true
	}
	// A beam that runs backwards has the blank's home anywhere.
	p := grid.Random(r, shape, 0)
	if walked {
		p = walk(r, shape)
	}
	if r.IntN(5) < 2 {
		p = p.Inverse()
	}
	if p.IsSolved() {
		return nextBoard(r)
	}
	p = shape.Canonical(p.BlankHome()).Puzzle(p)
	if p.Rows == p.Cols && r.IntN(2) == 0 {
		p = grid.Transpose.Puzzle(p)
	}
	return p
}

func square(side int) grid.Shape { return grid.Shape{Rows: side, Cols: side} }

// walk returns the end of a random walk from the goal, which leaves some order in the tiles.
func walk(r *rand.Rand, shape grid.Shape) grid.Puzzle {
	const shortest, largeBoard = 150, 100
	longest := 3000.0
	if shape.Cells() > largeBoard {
		longest = 800
	}
	p, exits := grid.Solved(shape, 0), shape.MoveTable()
	last := grid.Dir(0)
	for range int(shortest * math.Pow(longest/shortest, r.Float64())) {
		moves := slices.Collect(exits.MovesAfter(p.Blank, last).All)
		last = moves[r.IntN(len(moves))]
		p.Move(last)
	}
	return p
}

// testBoards returns the boards by which progress is reported.
func testBoards() []grid.Puzzle {
	r := rand.New(rand.NewPCG(0, math.MaxUint64))
	boards := make([]grid.Puzzle, 40)
	for i := range boards {
		boards[i] = grid.Random(r, square(7), 0)
	}
	return boards
}
