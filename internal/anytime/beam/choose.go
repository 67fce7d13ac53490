package beam

import (
	"math"
	"math/bits"
)

// A candidate is a child of the present layer.
type candidate struct {
	rank int32 // its score with the pull, from that of the layer's best board
	gain int32 // on its parent's score
	edge edge
}

// rankShift drops the bits of a score that are too fine to matter, so that a rank cannot overflow.
const rankShift = 10

// choose keeps about the best so many candidates, in their order. It finds the
// cut from a histogram, since sorting would cost more than all the rest.
func choose(candidates []candidate, count int) []candidate {
	if len(candidates) <= count {
		return candidates
	}
	least, most := int32(math.MaxInt32), int32(math.MinInt32)
	for _, c := range candidates {
		least, most = min(least, c.rank), max(most, c.rank)
	}
	const binBits = 8
	var bins [1 << binBits]int32
	shift := uint(max(bits.Len32(uint32(most-least))-binBits, 0))
	bin := func(c candidate) int { return int(uint8((c.rank - least) >> (shift % 32))) }
	for _, c := range candidates {
		bins[bin(c)]++
	}
	cut := 0
	for ; int(bins[cut]) < count; cut++ {
		count -= int(bins[cut])
	}
	// What is left of count goes to the first in the bin at the cut.
	chosen := 0
	for _, c := range candidates {
		candidates[chosen] = c
		if bin(c) == cut && count > 0 {
			count--
			chosen++
		}
		chosen += int(uint32(bin(c)-cut) >> 31) // 1 below the cut, with no branch
	}
	return candidates[:chosen]
}
