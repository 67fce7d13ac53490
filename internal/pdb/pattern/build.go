package pattern

// This file fills a table by breadth-first search from the abstract goal state.
//
// The search has no queue. The visited set and the frontier are bit arrays with the same layout as the
// table: a block for each occupied set and zero-tile region, and in it a bit for each permutation. A
// move leads from all the states of one block to a single other block, and changes all their
// permutations in the same way, so the search works on a block at a time. Round d finds the states at
// distance d in each block, from the frontiers of the neighbouring blocks.
//
// Every move flips the parity of the occupied set, so the distances in a block are either all even or
// all odd. Each round therefore writes only the blocks of one parity and reads only the frontiers of the
// other, and the workers need no locks.

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A builder holds the state of the search for one table.
type builder struct {
	*Index
	table      []uint64
	visited    []uint64
	frontier   []uint64    // in each block, the states found in the last round of the block's parity
	info       []blockInfo // indexed by block
	blockWords int
}

// A blockInfo describes one block and the search's progress in it.
type blockInfo struct {
	occupied, region Cells
	frontierSize     int32 // the number of the block's states in the frontier
	unvisited        int32 // the number of its states that have not been found yet
}

// ScratchBytes returns the temporary memory that Build needs in addition to the table.
func (x *Index) ScratchBytes() int64 {
	const bitArrays = 2 // visited and frontier
	return bitArrays*8*x.Words() + int64(x.blocks)*int64(unsafe.Sizeof(blockInfo{}))
}

// Build fills table with the pattern database for p, which must have x's shape and number of tiles.
// The table must consist of x.Words() zero words, and the caller must have reserved x.ScratchBytes().
//
// Build reports its progress by calling progress, possibly concurrently, with amounts that add up to at
// most x.Words().
func (x *Index) Build(w *job.Worker, p Pattern, table []uint64, progress func(words int64)) error {
	b := &builder{Index: x, table: table, blockWords: int(x.blockBits / 64)}
	scratch := memory.NewBlock(2 * len(table))
	defer scratch.Free()
	b.visited, b.frontier = scratch.Words[:len(table)], scratch.Words[len(table):]
	if err := b.listBlocks(w); err != nil {
		return err
	}
	// In the goal the tiles are in order, so their permutation has rank 0.
	goal := int(x.block(p.Homes, uint8(p.BlankRegion)))
	b.visited[goal*b.blockWords], b.frontier[goal*b.blockWords] = 1, 1
	b.info[goal].frontierSize, b.info[goal].unvisited = 1, int32(x.permutations-1)

	const wordsPerTask = 4096
	blocksPerTask := 1 + wordsPerTask/b.blockWords
	tasks := (x.blocks + blocksPerTask - 1) / blocksPerTask
	for distance := 1; ; distance++ {
		parity := (distance + x.parity(p.Homes)) % 2
		var total atomic.Int64
		err := w.ForEach(tasks, tasks, func(_ *job.Worker, task int) error {
			found := 0
			for block := task * blocksPerTask; block < min(x.blocks, (task+1)*blocksPerTask); block++ {
				if x.parity(b.info[block].occupied) == parity {
					found += b.advanceBlock(block, distance)
				}
			}
			total.Add(int64(found))
			progress(int64(found / 64))
			return nil
		})
		if err != nil || total.Load() == 0 {
			return err
		}
	}
}

// listBlocks fills b.info, in the order in which the index numbers the blocks.
func (b *builder) listBlocks(w *job.Worker) error {
	b.info = make([]blockInfo, 0, b.blocks)
	return b.forEachOccupiedSet(w, func(occupied Cells, _ int) {
		for free := b.all &^ occupied; free != 0; {
			region := b.region(occupied, free.lowest())
			b.info = append(b.info, blockInfo{occupied: occupied, region: region, unvisited: int32(b.permutations)})
			free &^= region
		}
	})
}

// An edge is a move from one block to a neighbouring block.
type edge struct {
	block    int32 // the neighbouring block
	from, to uint8 // the moving tile's position in the permutation, before and after the move
}

// advanceBlock replaces the frontier of a block with its states at the given distance, writes their
// bits to the table, and returns their number.
func (b *builder) advanceBlock(block, distance int) int {
	info := &b.info[block]
	found := b.wordsOf(b.frontier, block)
	if info.frontierSize > 0 {
		clear(found)
	}
	info.frontierSize = 0
	if info.unvisited == 0 {
		return 0
	}
	var buffer [4 * MaxTiles]edge // each tile has at most four moves
	edges := b.appendFrontierEdges(buffer[:0], info)
	if len(edges) == 0 {
		return 0
	}

	// A move that preserves the permutation handles 64 states per operation, so apply those moves first.
	visited := b.wordsOf(b.visited, block)
	for _, e := range edges {
		if e.from == e.to {
			union(found, b.wordsOf(b.frontier, int(e.block)))
		}
	}
	// The other moves handle one state at a time. Iterate over whichever is smaller: the states that
	// this block still lacks, or the neighbour's frontier.
	missing := b.permutations - countUnion(found, visited)
	for _, e := range edges {
		switch neighbour := b.wordsOf(b.frontier, int(e.block)); {
		case e.from == e.to || missing == 0: // there is nothing to add
		case missing < int(b.info[e.block].frontierSize):
			missing -= pull(found, visited, neighbour, b.rankTables[e.from][e.to])
		default:
			push(found, neighbour, b.rankTables[e.to][e.from])
		}
	}

	// Drop the states that were found in earlier rounds, and mark the rest as visited.
	count := 0
	for i, word := range found {
		word &^= visited[i]
		found[i] = word
		visited[i] |= word
		count += bits.OnesCount64(word)
	}
	if distance&2 != 0 && count > 0 { // the table stores bit 1 of the distance
		union(b.wordsOf(b.table, block), found)
	}
	info.frontierSize = int32(count)
	info.unvisited -= int32(count)
	return count
}

// wordsOf returns the part of a bit array that belongs to block.
func (b *builder) wordsOf(array []uint64, block int) []uint64 {
	return array[block*b.blockWords : (block+1)*b.blockWords]
}

// appendFrontierEdges appends the moves from a block to those neighbours whose frontier is not empty.
func (b *builder) appendFrontierEdges(edges []edge, info *blockInfo) []edge {
	for d := grid.Up; d <= grid.Down; d++ {
		for movable := b.neighbours(info.region, d) & info.occupied; movable != 0; movable &= movable - 1 {
			from := uint8(movable.lowest())
			to := uint8(int(from) - b.shape.Offset(d))
			after := info.occupied.afterMove(from, to)
			if block := b.block(after, from); b.info[block].frontierSize > 0 {
				edges = append(edges, edge{
					block: int32(block),
					from:  uint8(info.occupied.countBelow(from)),
					to:    uint8(after.countBelow(to)),
				})
			}
		}
	}
	return edges
}

// union sets every bit of dst that is set in src.
func union(dst, src []uint64) {
	src = src[:len(dst)]
	for i := range dst {
		dst[i] |= src[i]
	}
}

// countUnion returns the number of bits that are set in a or b.
func countUnion(a, b []uint64) (count int) {
	b = b[:len(a)]
	for i := range a {
		count += bits.OnesCount64(a[i] | b[i])
	}
	return count
}

// push adds to found the successor of every state in a neighbour's frontier. The table fromNeighbour
// maps the neighbour's permutation ranks to those of found's block.
func push(found, neighbour []uint64, fromNeighbour []uint16) {
	for i, word := range neighbour {
		for ; word != 0; word &= word - 1 {
			rank := fromNeighbour[i*64+bits.TrailingZeros64(word)]
			found[rank/64] |= 1 << (rank % 64)
		}
	}
}

// pull adds to found every state that is neither found nor visited and whose successor is in a
// neighbour's frontier. It returns the number added. The table toNeighbour maps the permutation ranks of
// found's block to the neighbour's.
func pull(found, visited, neighbour []uint64, toNeighbour []uint16) (added int) {
	for i := range found {
		missing := ^(found[i] | visited[i])
		if rest := len(toNeighbour) - i*64; rest < 64 {
			missing &= 1<<rest - 1 // ignore the padding at the end of the block
		}
		var hits uint64
		for ; missing != 0; missing &= missing - 1 {
			rank := toNeighbour[i*64+bits.TrailingZeros64(missing)]
			// Copy the lowest bit of missing if the neighbour has this rank, without branching.
			hits |= missing & -missing & -(neighbour[rank/64] >> (rank % 64) & 1)
		}
		found[i] |= hits
		added += bits.OnesCount64(hits)
	}
	return added
}
