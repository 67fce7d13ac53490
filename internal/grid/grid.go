// Package grid is the geometry that the solvers share: shapes, directions,
// symmetries, and a puzzle whose tiles are named by where they belong.
//
// Cells are numbered row by row from 0.
package grid

import (
	"fmt"
	"math/bits"
	"slices"
)

// MaxSide is the longest side of a board. It lets a cell's number fit 16 bits.
const MaxSide = 256

// A Dir is where the blank goes. The zero Dir stands for no move.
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

// A Shape is the size of a board.
type Shape struct{ Rows, Cols int }

// Check returns an error unless both sides run from 2 to MaxSide.
func (s Shape) Check() error {
	if min(s.Rows, s.Cols) < 2 || max(s.Rows, s.Cols) > MaxSide {
		return fmt.Errorf("the size is %v, but sides run from 2 to %d", s, MaxSide)
	}
	return nil
}

// String returns the shape as ROWSxCOLS.
func (s Shape) String() string { return fmt.Sprintf("%dx%d", s.Rows, s.Cols) }

// Cells returns the number of cells.
func (s Shape) Cells() int { return s.Rows * s.Cols }

// Offset returns what a step in direction d adds to a cell's number.
func (s Shape) Offset(d Dir) int { return [...]int{0, -s.Cols, -1, 1, s.Cols}[d] }

// Step returns the neighbour of cell in direction d, if there is one.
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

// Distance returns the number of steps between two cells.
func (s Shape) Distance(a, b int) int {
	return Abs(a/s.Cols-b/s.Cols) + Abs(a%s.Cols-b%s.Cols)
}

// Dirs is a set of directions.
type Dirs uint8

// First returns the earliest direction of a set that is not empty.
func (ds Dirs) First() Dir { return Dir(bits.TrailingZeros8(uint8(ds))) }

// Len returns the number of directions.
func (ds Dirs) Len() int { return bits.OnesCount8(uint8(ds)) }

// Rest returns the set without its first direction.
func (ds Dirs) Rest() Dirs { return ds & (ds - 1) }

// All yields the directions of the set, earliest first.
func (ds Dirs) All(yield func(Dir) bool) {
	for ds != 0 && yield(ds.First()) {
		ds = ds.Rest()
	}
}

// MoveTable answers, with no division, where the blank can go.
type MoveTable struct {
	legal   []Dirs
	offsets [8]int
}

// MoveTable returns the exits of the cells of s.
func (s Shape) MoveTable() MoveTable {
	e := MoveTable{legal: make([]Dirs, s.Cells())}
	for d := Up; d <= Down; d++ {
		e.offsets[d] = s.Offset(d)
		for cell := range e.legal {
			if _, ok := s.Step(cell, d); ok {
				e.legal[cell] |= 1 << d
			}
		}
	}
	return e
}

// MovesAfter returns the moves from a cell that stay on the board and do not undo last.
func (e *MoveTable) MovesAfter(cell int, last Dir) Dirs {
	return e.legal[cell] &^ (1 << (last.Opposite() % 8))
}

// To returns the cell that a legal move reaches. No move, or its opposite, stays put.
func (e *MoveTable) To(cell int, d Dir) int { return cell + e.offsets[d%8] }

// Abs returns the absolute value of n.
func Abs(n int) int { return max(n, -n) }

// Reverse turns a path into the one that undoes it.
func Reverse(path []Dir) {
	slices.Reverse(path)
	for i, d := range path {
		path[i] = d.Opposite()
	}
}

// Extend appends moves to a path, except that a move which undoes the last removes it.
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
