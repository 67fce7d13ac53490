package beam

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A tuning holds the parameters of the search for one metric.
type tuning struct {
	maxDirectSide  int     // the direct phase handles boards whose longer side is at most this
	coarseDistance float64 // the mean Manhattan distance per cell at which the coarse phase ends
	phases         [lastRowThin + 1]phaseParams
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

// tunings holds the tuning of each metric, which was chosen on random boards. A penalty that is too strong
// lengthens solutions far more than one that is too weak.
var tunings = [...]tuning{
	job.Moves: {
		maxDirectSide: 10, coarseDistance: 5.7,
		phases: [...]phaseParams{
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
		},
	},
	// A slide carries the blank far, so it needs steering only on much larger boards, and less of it.
	job.Slides: {
		maxDirectSide: 24, coarseDistance: 3,
		phases: [...]phaseParams{
			direct:   {baseWeight: 1, strengthGrowth: 0.1, goalRatio: 2},
			unguided: {baseWeight: 1},
			coarse:   {baseWeight: 0.65, initialStrength: 0.07, strengthGrowth: 0.04},
			lastRow: {
				baseWeight: 1, weightSlope: 0.04, lastRowBonus: 0.08,
				initialStrength: 0.08, strengthGrowth: 0.003, goalRatio: 0.8,
			},
			lastRowThin: {
				baseWeight: 0.7, weightSlope: 0.1, lastRowBonus: 0.45,
				initialStrength: 0.05, strengthGrowth: 0.015, goalRatio: 4,
			},
		},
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

// goalSetParams holds the parameters of a search for a set of goals, in hundredths of a step of one tile.
type goalSetParams struct {
	square   int // times the square of a tile's distance, so that distant tiles are moved first
	straight int // times the difference of its offsets, since a step in a line takes 5 moves, and a diagonal one 3
	walk     int // for each of the first steps from the blank to its target
}

// These were chosen on random boards: the first on the first row, and the second on a colour for each row.
var (
	partialTuning = goalSetParams{square: 10, straight: 40, walk: 50}
	repeatsTuning = goalSetParams{square: 40, straight: 20, walk: 15}
)

// tileScore returns the score of a tile that is some rows and columns from its home.
func (p *goalSetParams) tileScore(rows, cols int) int64 {
	const linearFrom = 15
	distance := rows + cols
	curved := min(distance, linearFrom)
	score := 100*distance + p.square*curved*(2*distance-curved) + p.straight*grid.Abs(rows-cols)
	return int64(score) * (network.ScoreScale / 100)
}

// walkScore returns what the distance from the blank to its target adds to a rank. Later steps count little, or
// the search would rather not bring a tile home than turn to a distant one.
func (p *goalSetParams) walkScore(distance int) int64 {
	const firstSteps, laterDivisor = 3, 20
	first := min(distance, firstSteps)
	return int64(p.walk*(first*laterDivisor+distance-first)) * (network.ScoreScale / 100 / laterDivisor)
}
