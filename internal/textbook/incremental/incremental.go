// Package incremental computes a child's heuristic value from its parent's, by looking only
// at what one move changes (Korf, "Depth-first iterative-deepening", 1985;
// Burns, Hatem, Leighton and Ruml, "Implementing fast heuristic search code", 2012).
//
// It defines no classic heuristic. The root package passes it the terms that heuristics.go defines.
//
// # Costs
//
//	Heuristic              Time per child                State per expanded node
//	a sum over tiles       two reads of a small table    none
//	a sum over lines       at most two passes of a line  none
//	pattern database       one read of a large table     8 bytes per group
//	maximum of several     the sum of their times        theirs, plus 8 bytes for each
package incremental

import "github.com/npuzzle/npuzzle/internal/job"

// A Heuristic estimates one board, on which the search makes its moves. It is not safe for
// concurrent use.
type Heuristic interface {
	// Start returns the estimate of the board before any move.
	Start() int64

	// After returns the estimate that the board would have after a slide. The board is
	// currently that of the given node, whose estimate is h.
	After(node Slot, h int64, s Slide) int64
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
