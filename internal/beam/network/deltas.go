package network

import (
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A packedVector is a Vector with four units in each 64-bit word, a technique known as SIMD within a
// register. The word is the sum of its four signed values, each multiplied by a power of 2^16.
//
// One 64-bit addition therefore adds four units. A negative value borrows from the lane above it, but
// reluSquares undoes all borrows before it reads the lanes.
type packedVector [Units / 4]uint64

func pack(v *Vector) (packed packedVector) {
	for unit, weight := range v {
		packed[unit/4] += uint64(weight) << (unit % 4 * 16)
	}
	return packed
}

// reluSquares returns the sum of the squares of the positive units in one packed word.
func reluSquares(word uint64) int32 {
	// Adding 2^15 to every lane makes them all non-negative, which undoes the borrows. A lane's top
	// bit is then set if its unit is at least zero, and its other bits hold the unit's value.
	const topBits = 0x8000_8000_8000_8000
	word += topBits
	nonNegative := word & topBits
	word &= nonNegative - nonNegative>>15
	a, b, c, d := int32(word&0xffff), int32(word>>16&0xffff), int32(word>>32&0xffff), int32(word>>48)
	return a*a + b*b + c*c + d*d
}

// windowScore returns the score of a window whose hidden units are sums + added - removed.
func windowScore(sums, added, removed *packedVector) (score int32) {
	// Sign alternates every eight units, which is every two words.
	for i := 0; i <= len(sums)-4; i += 4 {
		score += reluSquares(sums[i] + added[i] - removed[i])
		score += reluSquares(sums[i+1] + added[i+1] - removed[i+1])
		score -= reluSquares(sums[i+2] + added[i+2] - removed[i+2])
		score -= reluSquares(sums[i+3] + added[i+3] - removed[i+3])
	}
	return score
}

// packedToken returns the vectors of an offset's token, indexed by window cell.
func (s *Scorer) packedToken(offset Offset) *[WindowCells + 1]packedVector {
	return &s.network.packed[s.tokenStarts[offset]/uint32(tokenBytes)]
}

// deltasGeneric is the portable implementation of [Scorer.Deltas]. The assembly follows the same steps.
func (s *Scorer) deltasGeneric(board []Offset, blank int, moves grid.Dirs, deltas *Deltas) {
	// Evaluate every window that any of the moves changes.
	var sums [nearbyWindows]packedVector
	var before [nearbyWindows]int32
	zero := &s.packedToken(Blank)[0]
	for windows := s.changed[moves] & s.onBoard[blank]; windows != 0; windows &= windows - 1 {
		window := bits.TrailingZeros32(uint32(windows))
		s.sumWindow(&sums[window], board, blank+int(s.centres[window]))
		before[window] = windowScore(&sums[window], zero, zero)
	}
	// For each move, evaluate its windows again with the moved tile's vector replaced.
	for d := range moves.All {
		offset := board[blank+s.PositionStep[d]]
		leaving, entering := s.packedToken(offset), s.packedToken(offset+s.OffsetStep[d])
		effect := &s.effects[d]
		deltas[d] = 0
		for windows := s.changed[1<<d] & s.onBoard[blank]; windows != 0; windows &= windows - 1 {
			window := bits.TrailingZeros32(uint32(windows))
			after := windowScore(&sums[window], &entering[effect.enters[window]], &leaving[effect.leaves[window]])
			deltas[d] += after - before[window]
		}
	}
}

// sumWindow sets sums to the hidden units of the window around the position centre.
func (s *Scorer) sumWindow(sums *packedVector, board []Offset, centre int) {
	*sums = s.packedBiases[centre]
	for row := range windowSide {
		offsets := board[centre+(row-1)*s.Stride-1:][:windowSide]
		left := &s.packedToken(offsets[0])[windowSide*row]
		middle := &s.packedToken(offsets[1])[windowSide*row+1]
		right := &s.packedToken(offsets[2])[windowSide*row+2]
		for i := range sums {
			sums[i] += left[i] + middle[i] + right[i]
		}
	}
}
