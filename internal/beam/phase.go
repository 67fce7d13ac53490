package beam

import "github.com/npuzzle/npuzzle/internal/grid"

// A phase is the aim of one beam search, and determines how the penalty steers the blank.
//
// The network sees only a few cells around the blank. On a large board, the blank would stay in a
// region where nothing more can be improved, so a solution is built in phases that lead it elsewhere.
//
// A search sees its puzzle in canonical orientation: it has at least as many rows as columns, and the
// blank's goal cell is in the upper left quarter.
type phase uint8

const (
	// direct solves a small board completely. It applies the penalty only after a stall.
	direct phase = iota

	// unguided is the first phase on a large board that is mostly in order. It applies no penalty, so
	// the blank follows the trail of misplaced tiles. It ends at the first stall, because chasing the
	// remaining tiles one by one displaces others, and costs far more than completing rows in order.
	unguided

	// coarse brings all tiles close to their goal cells. It steers the blank from one distant tile to
	// the next.
	coarse

	// lastRow completes the last row. It steers the blank to each of that row's tiles in turn.
	lastRow

	// lastRowThin is lastRow for a board so thin that tiles can hardly pass each other.
	lastRowThin
)

// maxThinSide is the greatest length of the shorter side of a thin board.
const maxThinSide = 4

// next returns the phase to run on p, the puzzle that remains after ph. For the first phase of a
// solution, call it on direct.
func (ph phase) next(t *tuning, p grid.Puzzle) phase {
	distance, misplaced := p.ManhattanAndMisplaced()
	switch {
	case max(p.Rows, p.Cols) <= t.maxDirectSide:
		return direct
	case ph == direct && 2*misplaced <= p.Cells():
		return unguided
	case min(p.Rows, p.Cols) <= maxThinSide:
		return lastRowThin
	case float64(distance) > t.coarseDistance*float64(p.Cells()):
		return coarse
	}
	return lastRow
}

// stallDepths is the number of depths without a new best score after which a search counts as stalled.
const stallDepths = 20

// patience returns the number of depths without a new best score after which a search gives up.
func (ph phase) patience(shape grid.Shape) int {
	if ph == unguided {
		return stallDepths
	}
	// Allow time for the penalty to lead the blank across the board several times.
	return 3*stallDepths + 12*(shape.Rows+shape.Cols)
}
