package network

import (
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A packedVector has four units to a word: the word is the sum of each weight times its power of
// 65,536. One addition then adds four weights, since borrows between them cancel in the end.
type packedVector [Units / 4]uint64

func pack(v *Vector) (packed packedVector) {
	for unit, weight := range v {
		packed[unit/4] += uint64(weight) << (unit % 4 * 16)
	}
	return packed
}

// squares returns the sum of the squares of those units of a word that are positive.
func squares(word uint64) int32 {
	const tops = 0x8000_8000_8000_8000
	word += tops // now nothing is borrowed, and a unit's top bit says that it is not negative
	positive := word & tops
	word &= positive - positive>>15
	a, b, c, d := int32(word&0xffff), int32(word>>16&0xffff), int32(word>>32&0xffff), int32(word>>48)
	return a*a + b*b + c*c + d*d
}

// output returns what a window scores, if its sums are these with one vector more and one less.
func output(sums, more, less *packedVector) (score int32) {
	for i := 0; i <= len(sums)-4; i += 4 {
		score += squares(sums[i] + more[i] - less[i])
		score += squares(sums[i+1] + more[i+1] - less[i+1])
		score -= squares(sums[i+2] + more[i+2] - less[i+2])
		score -= squares(sums[i+3] + more[i+3] - less[i+3])
	}
	return score
}

func (s *Scorer) packedToken(way Way) *[Positions + 1]packedVector {
	return &s.network.packed[s.tokens[way]/uint32(tokenBytes)]
}

// plainGains is Gains in plain Go. The assembly takes the same steps.
func (s *Scorer) plainGains(board []Way, blank int, moves grid.Dirs, gains *Gains) {
	var sums [nearWindows]packedVector
	var before [nearWindows]int32
	zero := &s.packedToken(Blank)[0]
	for windows := s.changed[moves] & s.onBoard[blank]; windows != 0; windows &= windows - 1 {
		window := bits.TrailingZeros32(uint32(windows))
		s.sumWindow(&sums[window], board, blank+int(s.centres[window]))
		before[window] = output(&sums[window], zero, zero)
	}
	for d := range moves.All {
		way := board[blank+s.PlaceStep[d]]
		leaving, entering := s.packedToken(way), s.packedToken(way+s.WayStep[d])
		slide := &s.slides[d]
		gains[d] = 0
		for windows := s.changed[1<<d] & s.onBoard[blank]; windows != 0; windows &= windows - 1 {
			window := bits.TrailingZeros32(uint32(windows))
			after := output(&sums[window], &entering[slide.enters[window]], &leaving[slide.leaves[window]])
			gains[d] += after - before[window]
		}
	}
}

// sumWindow adds up the vectors of the window round a place.
func (s *Scorer) sumWindow(sums *packedVector, board []Way, centre int) {
	*sums = s.packedBiases[centre]
	for row := range 3 {
		ways := board[centre+(row-1)*s.Stride-1:][:3]
		left := &s.packedToken(ways[0])[3*row]
		middle := &s.packedToken(ways[1])[3*row+1]
		right := &s.packedToken(ways[2])[3*row+2]
		for i := range sums {
			sums[i] += left[i] + middle[i] + right[i]
		}
	}
}
