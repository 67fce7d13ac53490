package beam

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// A phase is what a run is for. The network sees only a few cells round the blank. On a large board
// the blank would stay where it has done all that it can, so each phase steers it in its own way.
//
// A run's puzzle stands upright, with the blank's home in the upper left quarter.
type phase uint8

const (
	// direct solves a small board. It pulls only at a stall.
	direct phase = iota
	// tracing opens a large board that is mostly in order, and follows the disorder with no pull. It
	// ends at the first stall: chasing the stray tiles one by one leaves more strays on the way, and
	// costs far more than sweeping them up.
	tracing
	// roaming brings all tiles near their homes. It pulls the blank from one far tile to the next.
	roaming
	// sweeping completes the last row. It pulls the blank to each of that row's tiles in turn.
	sweeping
	// queuing is sweeping on a board so thin that tiles can hardly pass each other.
	queuing
)

const (
	largestDirect = 10  // the longer side
	widestThin    = 4   // the shorter side
	roamAbove     = 5.7 // the tiles' mean distance from home
)

// next returns the phase for what this one has left of a puzzle. The first follows direct.
func (ph phase) next(p grid.Puzzle) phase {
	distance, misplaced := p.ManhattanAndMisplaced()
	switch {
	case max(p.Rows, p.Cols) <= largestDirect:
		return direct
	case ph == direct && 2*misplaced <= p.Cells():
		return tracing
	case min(p.Rows, p.Cols) <= widestThin:
		return queuing
	case float64(distance) > roamAbove*float64(p.Cells()):
		return roaming
	}
	return sweeping
}

// stall is a number of depths without a better score that shows a beam to be stuck.
const stall = 20

// patience returns after how many such depths a run gives up.
func (ph phase) patience(shape grid.Shape) int {
	if ph == tracing {
		return stall
	}
	return 3*stall + 12*(shape.Rows+shape.Cols) // time for the pull to cross the board a few times
}

// A tactic is the settings of a phase.
type tactic struct {
	// A tile's urgency multiplies the cost of its way.
	urgency float64 // if its home is half way down the board
	tilt    float64 // the logarithm of the ratio from the first row to the last
	front   float64 // the share more in the last row, which fades within a few rows
	knee    int     // the steps beyond which a way's cost grows evenly, or 0

	// The pull is so much for each step from the blank to a tile, in units of network.ScoreOne.
	strength float64 // at first; in roaming, as a share of what a typical tile's step gains
	growth   float64 // for each depth that it is overdue
	carry    float64 // for each step from that tile to its home, as a share of the rest
}

// tactics were tuned on random boards. Too strong a pull costs far more than too weak a one.
var tactics = [...]tactic{
	direct:   {urgency: 1, growth: 0.1, carry: 2},
	tracing:  {urgency: 1, tilt: 0.5},
	roaming:  {urgency: 0.57, strength: 0.33, growth: 0.22},
	sweeping: {urgency: 0.71, tilt: 0.05, front: 0.17, strength: 0.1, growth: 0.0045, carry: 0.8},
	queuing:  {urgency: 0.55, tilt: 0.4, front: 0.4, knee: 11, strength: 2.8, growth: 0.03, carry: 0.45},
}

// urgencyOf returns the urgency of a tile whose home is in a row. A column counts as the row of
// its number, since on a square board one is completed after each row.
func (t *tactic) urgencyOf(shape grid.Shape, line int) float64 {
	tilted := math.Exp(t.tilt * (float64(line)/float64(shape.Rows-1) - 0.5))
	return t.urgency * tilted * (1 + t.front*math.Exp(float64(line+1-shape.Rows)))
}

// wayCost is the network's, but for the knee.
func (t *tactic) wayCost(n *network.Network, rows, cols int) int64 {
	cost := n.WayCost(rows, cols)
	if steps, knee := int64(rows+cols), int64(t.knee); knee > 0 && steps > knee {
		return cost * (2*steps - knee) * knee / (steps * steps) // the square's tangent at the knee
	}
	return cost
}
