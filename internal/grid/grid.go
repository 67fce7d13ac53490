// Package grid defines the geometry that all the solvers share: board shapes, move directions,
// symmetries, and the solvers' representations of a board, which are [Puzzle] and [General].
//
// Cells are numbered row by row from 0. The home of a tile is the cell that it occupies in the goal.
package grid

import (
	"fmt"
	"math/bits"
	"slices"
)

// MaxSide is the maximum number of rows or columns. It is chosen so that a cell number fits in 16 bits.
const MaxSide = 256

// A Dir is the direction in which the blank moves. The zero Dir means no move.
type Dir uint8

// The directions, in the order in which searches try them.
const (
	Up Dir = iota + 1
	Left
	Right
	Down
)

// Opposite returns the direction that undoes d.
func (d Dir) Opposite() Dir { return Up + Down - d }

// A Shape is the number of rows and columns of a board.
type Shape struct{ Rows, Cols int }

// Check returns an error unless both sides are between 2 and MaxSide, inclusive.
func (s Shape) Check() error {
	if min(s.Rows, s.Cols) < 2 || max(s.Rows, s.Cols) > MaxSide {
		return fmt.Errorf("the size is %v, but each side must be from 2 to %d", s, MaxSide)
	}
	return nil
}

// String returns the shape as ROWSxCOLS.
func (s Shape) String() string { return fmt.Sprintf("%dx%d", s.Rows, s.Cols) }

// Cells returns the number of cells.
func (s Shape) Cells() int { return s.Rows * s.Cols }

// Offset returns the amount that a step in direction d adds to a cell number.
func (s Shape) Offset(d Dir) int {
	return [...]int{Up: -s.Cols, Left: -1, Right: 1, Down: s.Cols}[d]
}

// Step returns the neighbour of cell in direction d, and reports whether it is on the board.
func (s Shape) Step(cell int, d Dir) (next int, ok bool) {
	switch d {
	case Up:
		return cell - s.Cols, cell >= s.Cols
	case Left:
		return cell - 1, cell%s.Cols > 0
	case Right:
		return cell + 1, cell%s.Cols < s.Cols-1
	case Down:
		return cell + s.Cols, cell+s.Cols < s.Cells()
	}
	return cell, false
}

// Distance returns the Manhattan distance between cells a and b.
func (s Shape) Distance(a, b int) int {
	return Abs(a/s.Cols-b/s.Cols) + Abs(a%s.Cols-b%s.Cols)
}

// Dirs is a set of directions. Bit d is set if it contains direction d.
type Dirs uint8

// First returns the first direction of ds in search order. The set must not be empty.
func (ds Dirs) First() Dir { return Dir(bits.TrailingZeros8(uint8(ds))) }

// Len returns the number of directions in ds.
func (ds Dirs) Len() int { return bits.OnesCount8(uint8(ds)) }

// Rest returns ds without its first direction.
func (ds Dirs) Rest() Dirs { return ds & (ds - 1) }

// All yields the directions of ds in search order.
func (ds Dirs) All(yield func(Dir) bool) {
	for ds != 0 && yield(ds.First()) {
		ds = ds.Rest()
	}
}

// dirSlots is a power of two above every Dir and its opposite. Reducing a Dir modulo dirSlots does not
// change it, but lets the compiler omit the check on an array index or a shift count.
const dirSlots = 8

// A MoveTable lists the legal moves from every cell of a shape. Inner loops use it to avoid the
// division in [Shape.Step].
type MoveTable struct {
	legal   []Dirs        // indexed by cell
	offsets [dirSlots]int // indexed by Dir
}

// MoveTable returns the move table for s.
func (s Shape) MoveTable() MoveTable {
	t := MoveTable{legal: make([]Dirs, s.Cells())}
	for d := Up; d <= Down; d++ {
		t.offsets[d] = s.Offset(d)
		for cell := range t.legal {
			if _, ok := s.Step(cell, d); ok {
				t.legal[cell] |= 1 << d
			}
		}
	}
	return t
}

// MovesAfter returns the legal moves from cell, except the one that undoes the move last.
// If last is the zero Dir, it returns all the legal moves.
func (t *MoveTable) MovesAfter(cell int, last Dir) Dirs {
	return t.legal[cell] &^ (1 << (last.Opposite() % dirSlots))
}

// To returns the cell that the legal move d reaches from cell.
// If d is the zero Dir or its opposite, To returns cell itself.
func (t *MoveTable) To(cell int, d Dir) int { return cell + t.offsets[d%dirSlots] }

// Abs returns the absolute value of n.
func Abs(n int) int { return max(n, -n) }

// Reverse replaces path, in place, with the path that undoes it.
func Reverse(path []Dir) {
	slices.Reverse(path)
	for i, d := range path {
		path[i] = d.Opposite()
	}
}

// Extend appends moves to path and returns the result. A move that undoes the last move of the path
// cancels that move instead of being appended.
func Extend(path []Dir, moves ...Dir) []Dir {
	for _, d := range moves {
		if last := len(path) - 1; last >= 0 && path[last] == d.Opposite() {
			path = path[:last]
		} else {
			path = append(path, d)
		}
	}
	return path
}
