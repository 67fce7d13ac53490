// Package network scores boards for beam search with a small convolutional neural network. The
// lower the score, the more likely a board is to lie on a short solution. The score only ranks
// boards: it is not a distance, and not an admissible heuristic.
//
// The design follows the efficiently updatable networks of chess and shogi programs (Nasu, "NNUE",
// 2018). There is one hidden layer of 16-bit sums, and a move changes only a few of them.
//
// # Outline
//
//  1. Each cell is encoded as a token. A tile's token is its offset from its goal cell, clamped to a
//     few rows and columns. Cells beyond the edge are walls, and the blank has no token. The
//     encoding does not mention tile numbers, so one network serves every shape and goal.
//  2. A cell's window is the 3x3 square around it. The window's hidden units are the sum of a weight
//     vector for each token in it, and three bias vectors that describe its centre (features.go).
//  3. The activation function is the squared ReLU. Half of the units are added to the score and the
//     other half are subtracted.
//  4. The board's score is the sum over all windows, plus a distance cost for each tile, which uses
//     the tile's unclamped offset ([Network.DistanceCost]).
//
// A move changes 12 windows, and the moves from one board change 21 between them. A [Scorer]
// evaluates only those. It uses AVX2 (deltas_amd64.s) or NEON (deltas_arm64.s) if the processor has
// either, and otherwise packs four units into each 64-bit word (deltas.go). The results are identical.
//
// A slide is scored as a series of moves (slide.go).
//
// Each metric has its own weights (trained.go), which the command in the train directory produces.
//
// # Costs
//
// A set of weights takes 110 KiB and is decoded on first use. BenchmarkDeltas and BenchmarkSlideDeltas
// measure the time to score the children of one board.
package network

import (
	"encoding/binary"
	"fmt"
	"math"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
)

const (
	// Units is the width of the hidden layer.
	Units = 64

	// WeightScale is the fixed-point representation of a weight of 1.
	WeightScale = 512

	// MaxWeight is the largest magnitude of a weight. It keeps the sum of a window's twelve vectors
	// within 16 bits.
	MaxWeight = 4*WeightScale - 1

	// ScoreScale is the fixed-point representation of a score of 1. Scores are negated logits, so a
	// board that scores ScoreScale less than another is e times as likely to lie on a short solution.
	ScoreScale = WeightScale * WeightScale
)

// A Vector holds a weight, or a sum of weights, for each hidden unit.
type Vector [Units]int16

// Sign returns 1 if a unit is added to the score and -1 if it is subtracted. The sign alternates
// every eight units, a pattern on which the packed code and the assembly depend.
func Sign(unit int) int { return 1 - unit/8%2*2 }

// A Network is a set of weights, none of which may exceed [MaxWeight] in magnitude. It must not be
// modified after its first call to NewScorer.
type Network struct {
	// Rows is the weight matrix, with one row for each input feature. See [FeatureOf].
	Rows [NumRows]Vector

	// The tokens' rows, rearranged for scorers on first use. They are indexed by token and window
	// cell, and padded with zero vectors for blankToken and outsideWindow.
	indexOnce sync.Once
	vectors   [][WindowCells + 1]Vector
	packed    [][WindowCells + 1]packedVector
}

// DistanceTerms returns four measures of a tile's distance from its goal cell, given its offset. The
// quadratic terms make distant tiles move first, so that all tiles arrive at about the same time and
// finished ones do not obstruct the rest.
func DistanceTerms(rows, cols int) [4]float64 {
	const quadraticScale = 0.125 // gives the four terms' weights similar magnitudes
	manhattan := float64(grid.Abs(rows) + grid.Abs(cols))
	euclideanSquared := float64(rows*rows + cols*cols)
	return [4]float64{
		manhattan,
		math.Sqrt(euclideanSquared),
		quadraticScale * euclideanSquared,
		quadraticScale * manhattan * manhattan,
	}
}

// DistanceCost returns what a tile adds to the score when it is the given offset from its goal cell.
// The cost is a weighted sum of the [DistanceTerms].
func (n *Network) DistanceCost(rows, cols int) int64 {
	cost := int64(0)
	for i, term := range DistanceTerms(rows, cols) {
		cost += int64(n.Rows[DistanceRow][i]) * int64(math.Round(term*WeightScale))
	}
	return cost
}

// Encode returns the weights, row by row, as little-endian 16-bit integers.
func (n *Network) Encode() (data []byte) {
	for _, row := range n.Rows {
		for _, weight := range row {
			data = binary.LittleEndian.AppendUint16(data, uint16(weight))
		}
	}
	return data
}

// Decode is the inverse of [Network.Encode]. It returns an error if data has the wrong length.
func Decode(data []byte) (*Network, error) {
	const encodedSize = 2 * NumRows * Units
	if len(data) != encodedSize {
		return nil, fmt.Errorf("encoded network has %d bytes, want %d", len(data), encodedSize)
	}
	n := new(Network)
	for i := range NumRows * Units {
		n.Rows[i/Units][i%Units] = int16(binary.LittleEndian.Uint16(data[2*i:]))
	}
	return n, nil
}
