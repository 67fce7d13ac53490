package beam

import (
	"math"
	"math/bits"
)

// A candidate is a child of the current layer that has been scored, but whose board has not been built.
type candidate struct {
	rank  int32 // its score plus its penalty, relative to the layer's best board; lower is better
	delta int32 // its score minus its parent's
	edge  edge
}

// rankShift is the number of low bits that are dropped from a score so that a rank fits in 32 bits.
// They are too small to affect the selection.
const rankShift = 10

// maxCandidates returns the number of children that a layer of the given width can have. The start
// board has up to four, and every other board up to three, because a move is never undone at once.
func maxCandidates(width int) int { return 3*width + 1 }

// selectBest moves approximately the best count candidates to the front of the slice, preserving their
// order, and returns them.
//
// Sorting would cost more than the rest of the search, so the cutoff is found from a histogram of the
// ranks. Within the bin that contains the cutoff, earlier candidates win regardless of rank.
func selectBest(candidates []candidate, count int) []candidate {
	if len(candidates) <= count {
		return candidates
	}
	minRank, maxRank := int32(math.MaxInt32), int32(math.MinInt32)
	for _, c := range candidates {
		minRank, maxRank = min(minRank, c.rank), max(maxRank, c.rank)
	}
	const binBits = 8
	var histogram [1 << binBits]int32
	shift := uint(max(bits.Len32(uint32(maxRank-minRank))-binBits, 0))
	bin := func(c candidate) int { return int(uint8((c.rank - minRank) >> (shift % 32))) }
	for _, c := range candidates {
		histogram[bin(c)]++
	}

	// After this loop, count is the number of candidates to take from the cutoff bin.
	cutoff := 0
	for ; int(histogram[cutoff]) < count; cutoff++ {
		count -= int(histogram[cutoff])
	}
	selected := 0
	for _, c := range candidates {
		candidates[selected] = c
		if bin(c) == cutoff && count > 0 {
			count--
			selected++
		}
		selected += int(uint32(bin(c)-cutoff) >> 31) // adds 1 if bin(c) < cutoff, without a branch
	}
	return candidates[:selected]
}
