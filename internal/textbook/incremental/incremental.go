// Package incremental computes a child's heuristic value from its parent's, by looking only
// at what one move changes (Korf, "Depth-first iterative-deepening", 1985;
// Burns, Hatem, Leighton and Ruml, "Implementing fast heuristic search code", 2012).
//
// The root package's heuristics.go has the plain definitions, and the tests check that this
// package gives the same values.
//
// # Costs
//
//	Heuristic              Time per child                State per expanded node
//	mispositiond, Manhattan   two reads of a small table    none
//	linear conflict        at most two passes of a line  none
//	pattern database       one read of a large table     8 bytes per group
//	maximum of several     the sum of their times        theirs, plus 8 bytes for each
package incremental

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Heuristic estimates one board, on which the search makes its moves. It is not safe for
// concurrent use.
type Heuristic interface {
	// Start returns the estimate of the board before any move.
	Start() int

	// After returns the estimate that the board would have after a slide. The board is
	// currently that of the given node, whose estimate is h.
	After(node Slot, h int, s Slide) int
}

// A Stateful is a Heuristic that needs more from a parent than its estimate.
type Stateful interface {
	Heuristic

	// Save stores the state of the current board as a node, so that After can be called for it.
	// The board is the result of the slide s on the board of parent. The start is slot 0, and its
	// slide is ignored. The error is that of [job.Worker.Reserve].
	Save(w *job.Worker, node, parent Slot, s Slide) error
}

// A Slot identifies an expanded node. Slots are first used in order from 0, and may be reused.
type Slot uint32

// A Slide moves the tile on the cell From to the adjacent cell To, where the blank is.
type Slide struct{ From, To int }

// A Board is a view of a search's board and goal.
type Board struct {
	Shape grid.Shape
	Tiles []uint16 // the tile on each cell; shared with the search
	Homes []uint16 // the goal cell of each tile
	Blank uint16   // the value in Tiles that stands for the blank
}

// BoardOf returns a view that shares a puzzle's tiles.
func BoardOf(p grid.Puzzle) Board {
	return Board{p.Shape, p.Tiles, grid.Solved(p.Shape, 0).Tiles, p.Tiles[p.Blank]}
}

// A position is a row and a column.
type position [2]uint8

// positions returns the position of each cell, so that a search needs no division.
func (b Board) positions() []position {
	positions := make([]position, 0, len(b.Tiles))
	for row := range b.Shape.Rows {
		for col := range b.Shape.Cols {
			positions = append(positions, position{uint8(row), uint8(col)})
		}
	}
	return positions
}

func (p position) distance(q position) int {
	return grid.Abs(int(p[0])-int(q[0])) + grid.Abs(int(p[1])-int(q[1]))
}
