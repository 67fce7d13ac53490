package pattern

// This file fills a combined table. It finds the full distances by a breadth-first search like that of
// build.go, with a block for each occupied set and cell of the blank. The table is so large that the
// search keeps its whole state there, in two bits for each abstract state:
//
//	closed  mark
//	  0      0     not found yet
//	  0      1     in the frontier
//	  1      b     found earlier, and b is bit 1 of its distance
//
// The space of each occupied set holds a block of closed bits for each free cell, and then the blocks of
// marks. When the search ends, the additive bits replace the closed ones, and the blocks are interleaved.

import (
	"math/bits"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/job"
)

// maxBlockWords is the size of a block for MaxTiles tiles.
const maxBlockWords = 40320 / 64

// A combinedBuilder holds the state of the search for one combined table.
type combinedBuilder struct {
	*Combined
	blockWords int
	sets       []combinedSet // by rank
}

// A combinedSet describes the search's progress in the blocks of one occupied set.
type combinedSet struct {
	occupied            Cells
	frontierSize, found [maxFreeCells]uint16
}

// Build fills the table, whose words must be zero. The group's additive table must be complete. It
// reports progress as [Index.Build] does.
func (c *Combined) Build(w *job.Worker, additive []uint64, progress func(words int64)) error {
	x := c.index
	b := &combinedBuilder{Combined: c, blockWords: int(x.blockBits / 64)}
	var err error
	if b.sets, err = job.Make[combinedSet](w, int(binomial(x.shape.Cells(), x.tiles))); err != nil {
		return err
	}
	defer job.Free(w, b.sets)
	if err := x.forEachOccupiedSet(w, func(occupied Cells, rank int) { b.sets[rank].occupied = occupied }); err != nil {
		return err
	}
	goal, blank := x.setRank(c.pattern.Homes), c.pattern.Homes.freeRank(uint8(c.pattern.BlankHome))
	_, marks := b.blocks(goal, blank)
	marks[0] = 1 // In the goal the tiles are in order, so their permutation has rank 0.
	b.sets[goal].frontierSize[blank], b.sets[goal].found[blank] = 1, 1

	// The frontiers of both parities are closed by the two rounds that find nothing.
	for distance, emptyRounds := 1, 0; emptyRounds < 2; distance++ {
		var total atomic.Int64
		err := b.forEachSet(w, func(set uint32) {
			found := b.advanceSet(set, distance)
			total.Add(int64(found))
			progress(int64(found / 32))
		})
		if err != nil {
			return err
		}
		if total.Load() == 0 {
			emptyRounds++
		}
	}
	return b.forEachSet(w, func(set uint32) { b.finishSet(set, additive) })
}

// forEachSet calls visit with the rank of every occupied set, on several workers.
func (b *combinedBuilder) forEachSet(w *job.Worker, visit func(set uint32)) error {
	const wordsPerTask = 4096
	setsPerTask := 1 + wordsPerTask/(int(b.free)*b.blockWords)
	tasks := (len(b.sets) + setsPerTask - 1) / setsPerTask
	return w.ForEach(tasks, tasks, func(_ *job.Worker, task int) error {
		for set := task * setsPerTask; set < min(len(b.sets), (task+1)*setsPerTask); set++ {
			visit(uint32(set))
		}
		return nil
	})
}

// blocks returns the two blocks for an occupied set with the blank on the free cell of the given rank.
func (b *combinedBuilder) blocks(set uint32, blank uint8) (closed, marks []uint64) {
	words := b.bits[(int(set)*2*int(b.free)+int(blank))*b.blockWords:]
	return words[:b.blockWords], words[int(b.free)*b.blockWords:][:b.blockWords]
}

// advanceSet runs one round in the blocks of a set, and returns the number of states that it finds.
func (b *combinedBuilder) advanceSet(set uint32, distance int) (found int) {
	x := b.index
	for free := x.all &^ b.sets[set].occupied; free != 0; free &= free - 1 {
		if blank := uint8(free.lowest()); x.parity(1<<blank^1<<b.pattern.BlankHome) == distance%2 {
			found += b.advanceBlock(set, blank, distance)
		}
	}
	return found
}

// advanceBlock closes the frontier of a block, and replaces it with its states at the given distance.
// It returns their number.
func (b *combinedBuilder) advanceBlock(set uint32, blank uint8, distance int) int {
	x, info := b.index, &b.sets[set]
	rank := info.occupied.freeRank(blank)
	closed, marks := b.blocks(set, rank)
	if info.frontierSize[rank] > 0 {
		keepMark := -uint64((distance - 2) >> 1 & 1)
		for i, mark := range marks {
			closed[i], marks[i] = closed[i]|mark, mark&(closed[i]|keepMark)
		}
	}
	info.frontierSize[rank] = 0
	missing := x.permutations - int(info.found[rank])
	if missing == 0 {
		return 0
	}

	var buffers [2][maxBlockWords]uint64
	found, frontier, hasNeighbour := buffers[0][:b.blockWords], buffers[1][:b.blockWords], false
	for cells := x.adjacent(1 << blank); cells != 0; cells &= cells - 1 {
		cell, after, i, j := uint8(cells.lowest()), info.occupied, 0, 0
		if after.Has(int(cell)) {
			after = after.afterMove(cell, blank)
			i, j = info.occupied.countBelow(cell), after.countBelow(blank)
		}
		neighbour := x.setRank(after)
		size := int(b.sets[neighbour].frontierSize[after.freeRank(cell)])
		if size == 0 {
			continue
		}
		hasNeighbour = true
		theirClosed, theirMarks := b.blocks(neighbour, after.freeRank(cell))
		for k := range frontier {
			frontier[k] = theirMarks[k] &^ theirClosed[k]
		}
		switch {
		case i == j:
			union(found, frontier)
		case missing < size:
			pull(found, closed, frontier, x.rankTables[i][j])
		default:
			push(found, frontier, x.rankTables[j][i])
		}
	}
	count := 0
	for i := 0; hasNeighbour && i < len(found); i++ {
		word := found[i] &^ closed[i]
		marks[i] |= word
		count += bits.OnesCount64(word)
	}
	info.frontierSize[rank] = uint16(count)
	info.found[rank] += uint16(count)
	return count
}

// finishSet gives the space of an occupied set its final layout.
func (b *combinedBuilder) finishSet(set uint32, additive []uint64) {
	x, occupied := b.index, b.sets[set].occupied
	for free := x.all &^ occupied; free != 0; free &= free - 1 {
		blank := uint8(free.lowest())
		closed, _ := b.blocks(set, occupied.freeRank(blank))
		copy(closed, additive[int(x.block(occupied, blank))*b.blockWords:])
	}
	var buffer [2 * maxFreeCells * maxBlockWords]uint64
	width := 2 * int(b.free)
	words := b.bits[int(set)*width*b.blockWords:][:width*b.blockWords]
	interleave(words, buffer[:copy(buffer[:], words)], width)
}

// interleave sets bit i*width+k of dst to bit i of block k in src, which has width blocks of equal size.
func interleave(dst, src []uint64, width int) {
	clear(dst)
	blockWords := len(src) / width
	for first := 0; first < 64*blockWords; first += 8 {
		// Byte i of transposed[n] gets bit first+i of the blocks from 8n to 8n+7.
		var transposed [2 * maxFreeCells / 8]uint64
		for k := range width {
			// Copy eight bits to every byte, keep a different one in each, and carry it to bit 7.
			spread := (src[k*blockWords+first/64] >> (first % 64) & 0xff) * 0x0101010101010101 & 0x8040201008040201
			transposed[k/8] |= (spread + 0x7f7f7f7f7f7f7f7f) & 0x8080808080808080 >> (7 - k%8)
		}
		for i := range 8 {
			word := transposed[0]>>(8*i)&0xff | transposed[1]>>(8*i)&0xff<<8 | transposed[2]>>(8*i)&0xff<<16
			address := uint((first + i) * width)
			dst[address/64] |= word << (address % 64)
			if overflow := word >> 1 >> (63 - address%64); overflow != 0 {
				dst[address/64+1] |= overflow
			}
		}
	}
}
