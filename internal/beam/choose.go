package beam

import (
	"math"
	"math/bits"
)

// A candidate is a child of the present layer.
type candidate struct {
	score    score
	edge     int32 // four times the parent's place, plus the direction from Up
	standing int32 // the blank's cell; after compareByBlank, what the choice goes by
}

// compareByBlank judges each candidate partly against the best with the blank on the
// same cell. Without that, the beam fills with small variations on one board.
func (r *run) compareByBlank() {
	var room [MaxCells]int32
	best := room[:r.Cells()]
	for cell := range best {
		best[cell] = math.MaxInt32
	}
	for _, c := range r.candidates {
		room[uint8(c.standing)] = min(room[uint8(c.standing)], c.score.rank())
	}
	part := min(max(r.Weights[variety], 0), 1)
	for cell := range best {
		best[cell] = int32(part * float64(best[cell]))
	}
	for i := range r.candidates {
		c := &r.candidates[i]
		c.standing = c.score.rank() - room[uint8(c.standing)]
	}
}

// choose keeps about the best so many candidates, in their order. It finds the
// cut from a histogram, since sorting would cost more than all the rest.
func choose(candidates []candidate, count int) []candidate {
	if len(candidates) <= count {
		return candidates
	}
	least, most := int32(math.MaxInt32), int32(math.MinInt32)
	for _, c := range candidates {
		least, most = min(least, c.standing), max(most, c.standing)
	}
	const binBits = 8
	var bins [1 << binBits]int32
	shift := uint(max(bits.Len32(uint32(most-least))-binBits, 0))
	bin := func(c candidate) int { return int(uint8((c.standing - least) >> (shift % 32))) }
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
