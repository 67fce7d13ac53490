package beam

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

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

const (
	maxDirectSide = 10 // the direct phase handles boards whose longer side is at most this
	maxThinSide   = 4  // a board is thin if its shorter side is at most this

	// coarseDistance is the mean Manhattan distance per cell at which the coarse phase ends.
	coarseDistance = 5.7
)

// next returns the phase to run on p, the puzzle that remains after ph. For the first phase of a
// solution, call it on direct.
func (ph phase) next(p grid.Puzzle) phase {
	distance, misplaced := p.ManhattanAndMisplaced()
	switch {
	case max(p.Rows, p.Cols) <= maxDirectSide:
		return direct
	case ph == direct && 2*misplaced <= p.Cells():
		return unguided
	case min(p.Rows, p.Cols) <= maxThinSide:
		return lastRowThin
	case float64(distance) > coarseDistance*float64(p.Cells()):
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

// phaseParams holds the tuned parameters of a phase.
type phaseParams struct {
	// Each tile's distance cost is multiplied by a weight that depends on its goal row.
	baseWeight   float64 // the weight for the middle row
	weightSlope  float64 // the logarithm of the ratio of the last row's weight to the first's
	lastRowBonus float64 // an extra fraction for the last row, which fades out over the rows above

	// Beyond this distance, a tile's cost grows linearly instead of quadratically. Zero means never.
	linearFrom int

	// The penalty's strength is its cost for each step between the blank and the target tile, in units
	// of network.ScoreScale.
	initialStrength float64 // in the coarse phase, a fraction of the cost of one step of a typical tile
	strengthGrowth  float64 // added at each depth for which the target is overdue
	goalRatio       float64 // the relative cost of each step between the target and its goal cell
}

// paramsByPhase was tuned on random boards. A penalty that is too strong lengthens solutions far more
// than one that is too weak.
var paramsByPhase = [...]phaseParams{
	direct:   {baseWeight: 1, strengthGrowth: 0.1, goalRatio: 2},
	unguided: {baseWeight: 1, weightSlope: 0.5},
	coarse:   {baseWeight: 0.57, initialStrength: 0.33, strengthGrowth: 0.22},
	lastRow: {
		baseWeight: 0.71, weightSlope: 0.05, lastRowBonus: 0.17,
		initialStrength: 0.1, strengthGrowth: 0.0045, goalRatio: 0.8,
	},
	lastRowThin: {
		baseWeight: 0.55, weightSlope: 0.4, lastRowBonus: 0.4, linearFrom: 11,
		initialStrength: 2.8, strengthGrowth: 0.03, goalRatio: 0.45,
	},
}

// tileWeight returns the weight of a tile, where line is the larger of its goal row and goal column.
// Columns count like rows because, on a square board, one column is completed after each row.
func (pp *phaseParams) tileWeight(shape grid.Shape, line int) float64 {
	slopeFactor := math.Exp(pp.weightSlope * (float64(line)/float64(shape.Rows-1) - 0.5))
	return pp.baseWeight * slopeFactor * (1 + pp.lastRowBonus*math.Exp(float64(line+1-shape.Rows)))
}

// distanceCost returns the network's distance cost for a non-negative offset, adjusted for linearFrom.
func (pp *phaseParams) distanceCost(n *network.Network, rows, cols int) int64 {
	cost := n.DistanceCost(rows, cols)
	if distance, from := int64(rows+cols), int64(pp.linearFrom); from > 0 && distance > from {
		// The cost is roughly proportional to distance². Replace that by its tangent at from.
		return cost * (2*distance - from) * from / (distance * distance)
	}
	return cost
}
