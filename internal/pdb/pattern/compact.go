package pattern

import "github.com/npuzzle/npuzzle/internal/job"

// A compactIndex gives the same ranks and blocks as its Index, for a shape of up to 16 cells, from a
// quarter of the memory. A search streams so much of the tables through the processor's cache that the
// region maps would not stay in it.
type compactIndex struct {
	rankHigh, rankLow [256]uint16 // like those of Index, but for eight cells each

	// sets is indexed by rank. Its size is that for eight tiles on 16 cells, which is the largest.
	sets [12870]struct{ firstBlock, regions uint16 }

	// regions holds each distinct way in which the free cells divide into regions. It has four bits for
	// each free cell in turn, with the number of its region.
	// No shape of up to 16 cells has more than 2,048 of them.
	regions [2048]uint64
}

// fillCompact derives x.compact from the region maps.
func (x *Index) fillCompact(w *job.Worker) (err error) {
	if x.compact, err = job.New[compactIndex](w); err != nil {
		return err
	}
	c, known := x.compact, map[uint64]uint16{}
	return x.forEachOccupiedSet(w, func(occupied Cells, rank int) {
		high, low := occupied>>8, occupied%256
		if low&(low+1) == 0 {
			c.rankHigh[high] = uint16(rank)
		}
		c.rankLow[low] = uint16(rank) - c.rankHigh[high]

		var regions uint64
		firstBlock := x.block(occupied, uint8((^occupied).lowest()))
		for free := x.all &^ occupied; free != 0; free &= free - 1 {
			blank := uint8(free.lowest())
			regions |= (x.block(occupied, blank) - firstBlock) << (regionBits * occupied.freeRank(blank))
		}
		if _, ok := known[regions]; !ok {
			number := uint16(len(known))
			c.regions[number], known[regions] = regions, number
		}
		c.sets[rank].firstBlock, c.sets[rank].regions = uint16(firstBlock), known[regions]
	})
}

// setRank is like Index.setRank.
func (c *compactIndex) setRank(occupied uint16) uint16 {
	return c.rankHigh[occupied>>8] + c.rankLow[occupied%256]
}

// block is like Index.blockOfRank, but takes the rank of the blank's cell among the free ones.
func (c *compactIndex) block(setRank uint16, freeRank uint8) uint64 {
	set := c.sets[setRank]
	return uint64(set.firstBlock) + c.regions[set.regions%uint16(len(c.regions))]>>(regionBits*freeRank%64)&regionMask
}
