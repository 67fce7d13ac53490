// Package incremental follows a heuristic's value as a search moves a board, by looking
// only at what each move has changed (Korf, "Depth-first iterative-deepening", 1985;
// Burns, Hatem, Leighton and Ruml, "Implementing fast heuristic search code", 2012).
//
// The root package's heuristics.go defines the values, plainly, and its tests hold
// this package to them.
//
// # Costs
//
//	Heuristic              For a child                     For a node that is kept
//	misplaced, Manhattan   two reads of a small table      nothing
//	linear conflict        at times, a pass over one line  nothing
//	pattern tables         one read of a large table       8 bytes for each group
//	the greatest of some   the sum of theirs               theirs, and 8 bytes for each
//	any other              its whole estimate              nothing
package incremental

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Heuristic gives the estimates of one board, which the search moves. It is not for
// concurrent use.
type Heuristic interface {
	// Start returns the estimate of the board before any move.
	Start() int

	// After returns the estimate that the board would have after a slide. As it stands, the
	// board is a node with the estimate h.
	After(node Slot, h int, s Slide) int
}

// A Keeper is a Heuristic that must remember more of each node than its estimate.
type Keeper interface {
	Heuristic

	// Keep says that the board is about to be expanded as a node, and that a slide made
	// it of a parent. The start is slot 0, and its slide goes nowhere.
	Keep(w *job.Worker, node, parent Slot, s Slide) error
}

// A Slot numbers a node that is expanded. Slots are first used in order from 0, and may be used again.
type Slot uint32

// A Slide is a tile's way from one cell to the next, where the blank was.
type Slide struct{ From, To int }

// A Board is a search's tiles, and where they belong.
type Board struct {
	Shape grid.Shape
	Tiles []uint16 // by cell; the search's own memory
	Homes []uint16 // by tile
	Blank uint16   // the name of the blank among the tiles
}

// BoardOf returns the board that shares a puzzle's tiles.
func BoardOf(p grid.Puzzle) Board {
	return Board{p.Shape, p.Tiles, grid.Solved(p.Shape, 0).Tiles, p.Tiles[p.Blank]}
}

// A place is a row and a column.
type place [2]uint8

// places returns the place of each cell, which spares a search all division.
func (b Board) places() []place {
	places := make([]place, 0, len(b.Tiles))
	for row := range b.Shape.Rows {
		for col := range b.Shape.Cols {
			places = append(places, place{uint8(row), uint8(col)})
		}
	}
	return places
}

func (p place) distance(q place) int {
	return grid.Abs(int(p[0])-int(q[0])) + grid.Abs(int(p[1])-int(q[1]))
}
