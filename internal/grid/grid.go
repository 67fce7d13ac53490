// Package grid is the geometry that the solvers share: shapes, directions,
// symmetries, and a puzzle whose tiles are named by where they belong.
//
// Cells are numbered row by row from 0.
package grid

import "fmt"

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

// An Exit is a step that stays on the board, and the cell that it reaches.
type Exit struct {
	Cell uint16
	Dir  Dir
}

// Exits returns the exits of each cell, in the order up, left, right, down.
func (s Shape) Exits() [][]Exit {
	exits := make([][]Exit, s.Cells())
	all := make([]Exit, 0, 4*s.Cells())
	for cell := range exits {
		first := len(all)
		for d := Up; d <= Down; d++ {
			if next, ok := s.Step(cell, d); ok {
				all = append(all, Exit{uint16(next), d})
			}
		}
		exits[cell] = all[first:]
	}
	return exits
}

// Abs returns the absolute value of n.
func Abs(n int) int { return max(n, -n) }
