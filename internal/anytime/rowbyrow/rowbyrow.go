// Package rowbyrow solves a board of any size as a person would: it completes an
// outer row or column, and goes on with the smaller board that is left (Parberry,
// "A real-time algorithm for the (n²-1)-puzzle", 1995).
//
// # Outline
//
//  1. Choose a short side, far from the blank's home (this file).
//  2. Bring each of its tiles home, by sending the blank round it (route.go). Where two
//     routes are equally short, take the one that carries other tiles homewards.
//  3. Put the line's last two tiles in together, from a small table (corner.go).
//
// # Costs
//
// It always ends, in time proportional to the number of moves, which on a random
// n by n board is between 2n³ and 3n³. It takes 9 bytes a cell and one a move, and
// reserves none of them: a first answer must not fail for want of memory.
package rowbyrow

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A yard is the board under work, inside a wall one cell thick so that no step
// needs a test for the edge.
type yard struct {
	stride int
	homes  []spot // of the tile on each cell
	fixed  []bool // walls and finished cells
	where  []spot // each tile's cell, by the cell of its home
	blank  spot
	moves  []grid.Dir

	blankHome   spot
	first, last spot // the corners of what is unfinished
}

// A spot is a cell of the yard, or a step between two.
type spot struct{ row, col int16 }

func (s spot) plus(t spot) spot  { return spot{s.row + t.row, s.col + t.col} }
func (s spot) minus(t spot) spot { return spot{s.row - t.row, s.col - t.col} }

// dot returns how far s goes in the direction of a step.
func (s spot) dot(step spot) int { return int(s.row)*int(step.row) + int(s.col)*int(step.col) }

var steps = [...]spot{grid.Up: {-1, 0}, grid.Left: {0, -1}, grid.Right: {0, 1}, grid.Down: {1, 0}}

func (y *yard) cell(s spot) int { return int(s.row)*y.stride + int(s.col) }

func newYard(p grid.Puzzle, moves []grid.Dir) *yard {
	size := (p.Rows + 2) * (p.Cols + 2)
	at := func(cell int) spot { return spot{int16(cell/p.Cols + 1), int16(cell%p.Cols + 1)} }
	y := &yard{
		stride: p.Cols + 2, homes: make([]spot, size), fixed: make([]bool, size), where: make([]spot, size),
		blank: at(p.Blank), moves: moves, blankHome: at(p.BlankHome()), first: at(0), last: at(p.Cells() - 1),
	}
	for cell := range y.fixed {
		y.fixed[cell] = true
	}
	for cell, tile := range p.Tiles {
		here, home := at(cell), at(int(tile))
		y.homes[y.cell(here)], y.fixed[y.cell(here)], y.where[y.cell(home)] = home, false, here
	}
	return y
}

// Solve appends to moves a solution of p, which must be solvable.
func Solve(w *job.Worker, p grid.Puzzle, moves []grid.Dir) ([]grid.Dir, error) {
	moves, p, err := Shrink(w, p, 4, moves)
	if err != nil {
		return nil, err
	}
	// The twelve solvable 2x2 boards form a ring; take the shorter way round.
	for length := 0; ; length++ {
		for _, vertical := range []bool{true, false} {
			end, turns := p.Clone(), moves
			for range length {
				d := [...]grid.Dir{grid.Right, grid.Left}[end.Blank%2]
				if vertical {
					d = [...]grid.Dir{grid.Down, grid.Up}[end.Blank/2]
				}
				end.Move(d)
				turns, vertical = append(turns, d), !vertical
			}
			if end.IsSolved() {
				return turns, nil
			}
		}
	}
}

// Shrink completes outer lines of p until at most so many cells are left, or a
// 2x2 square. It appends its moves to moves, and returns the unfinished rectangle
// as a puzzle of its own.
func Shrink(w *job.Worker, p grid.Puzzle, cells int, moves []grid.Dir) ([]grid.Dir, grid.Puzzle, error) {
	y := newYard(p, moves)
	for y.shape().Cells() > max(cells, 4) {
		if err := y.complete(w, y.nextLine()); err != nil {
			return nil, p, err
		}
	}
	return y.moves, y.rest(), nil
}

func (y *yard) shape() grid.Shape {
	return grid.Shape{Rows: int(y.last.row-y.first.row) + 1, Cols: int(y.last.col-y.first.col) + 1}
}

func (y *yard) rest() grid.Puzzle {
	shape := y.shape()
	number := func(s spot) int { return int(s.row-y.first.row)*shape.Cols + int(s.col-y.first.col) }
	p := grid.Puzzle{Shape: shape, Tiles: make([]uint16, 0, shape.Cells()), Blank: number(y.blank)}
	for row := y.first.row; row <= y.last.row; row++ {
		for col := y.first.col; col <= y.last.col; col++ {
			p.Tiles = append(p.Tiles, uint16(number(y.homes[y.cell(spot{row, col})])))
		}
	}
	return p
}

// A line is an outer row or column, from one end to the other.
type line struct {
	start, end    spot
	along, inward grid.Dir
}

// nextLine picks one of the shorter sides, the farther from the blank's home, and
// takes it out of the unfinished rectangle. It runs from the end nearer the blank.
func (y *yard) nextLine() line {
	l := line{start: y.first, end: y.last}
	before, after := y.blankHome.minus(y.first), y.last.minus(y.blankHome)
	switch shape := y.shape(); {
	case shape.Rows >= shape.Cols && before.row >= after.row:
		l.end.row, l.along, l.inward = y.first.row, grid.Right, grid.Down
		y.first.row++
	case shape.Rows >= shape.Cols:
		l.start.row, l.along, l.inward = y.last.row, grid.Right, grid.Up
		y.last.row--
	case before.col >= after.col:
		l.end.col, l.along, l.inward = y.first.col, grid.Down, grid.Right
		y.first.col++
	default:
		l.start.col, l.along, l.inward = y.last.col, grid.Down, grid.Left
		y.last.col--
	}
	if y.blank.minus(l.start).dot(steps[l.along]) > l.end.minus(y.blank).dot(steps[l.along]) {
		l.start, l.end, l.along = l.end, l.start, l.along.Opposite()
	}
	return l
}

func (y *yard) complete(w *job.Worker, l line) error {
	for home := l.start; ; home = home.plus(steps[l.along]) {
		if err := w.Step(0, 0); err != nil {
			return err
		}
		if home.plus(steps[l.along]) == l.end {
			y.completeCorner(l)
			return nil
		}
		y.bring(home, home)
		y.fixed[y.cell(home)] = true
	}
}
