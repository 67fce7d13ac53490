package beam

import (
	"math"
	"math/bits"
)

// A candidate is a child of the current layer that has been scored, but whose board has not been built.
type candidate struct {
	score int64
	rank  int32 // its score plus its penalty, relative to the layer's best board; lower is better
	edge  edge
}

// rankShift is the number of low bits that are dropped from a score so that a rank fits in 32 bits.
// They are too small to affect the selection.
const rankShift = 10

// selectBest moves approximately the best count candidates to the front of the slice, preserving their
// order, and returns them.
//
// Sorting would cost more than the rest of the search, so the cutoff is found from a histogram of the
// ranks. Within the bin that contains the cutoff, earlier candidates win regardless of rank.
func selectBest(candidates []candidate, count int) []candidate {
	// If few are wanted, they fall in few bins. A first pass then discards the bins above the cutoff, so
	// that the second has finer ones.
	const minSurplus = 4
	if len(candidates) > minSurplus*count {
		h := newHistogram(candidates, count)
		candidates = h.take(candidates, len(candidates))
	}
	if len(candidates) <= count {
		return candidates
	}
	h := newHistogram(candidates, count)
	return h.take(candidates, count-h.belowCutoff)
}

// A histogram divides the range of some candidates' ranks into 256 bins.
type histogram struct {
	minRank     int32
	shift       uint // the logarithm of the width of a bin
	cutoff      int  // the bin that has the last of the candidates that are wanted
	belowCutoff int  // the number of candidates in the bins before it
}

func (h histogram) bin(c candidate) int { return int(uint8((c.rank - h.minRank) >> (h.shift % 32))) }

// newHistogram returns the histogram for selecting count of the candidates.
func newHistogram(candidates []candidate, count int) histogram {
	const binBits = 8
	minRank, maxRank := int32(math.MaxInt32), int32(math.MinInt32)
	for _, c := range candidates {
		minRank, maxRank = min(minRank, c.rank), max(maxRank, c.rank)
	}
	h := histogram{minRank: minRank, shift: uint(max(bits.Len32(uint32(maxRank-minRank))-binBits, 0))}
	var counts [1 << binBits]int32
	for _, c := range candidates {
		counts[h.bin(c)]++
	}
	for ; h.belowCutoff+int(counts[h.cutoff]) < count; h.cutoff++ {
		h.belowCutoff += int(counts[h.cutoff])
	}
	return h
}

// take filters candidates in place. It keeps those below the cutoff bin, and up to fromCutoff from that bin.
func (h histogram) take(candidates []candidate, fromCutoff int) []candidate {
	selected := 0
	for _, c := range candidates {
		candidates[selected] = c
		if h.bin(c) == h.cutoff && fromCutoff > 0 {
			fromCutoff--
			selected++
		}
		selected += int(uint32(h.bin(c)-h.cutoff) >> 31) // adds 1 if the bin is below the cutoff, without a branch
	}
	return candidates[:selected]
}
