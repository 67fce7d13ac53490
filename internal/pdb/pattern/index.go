package pattern

// This file maps an abstract state to the address of its bit in a table:
//
//	address = block*blockBits + the rank of the permutation
//	block   = the first block of the occupied set + the number of the zero-tile region
//
// Occupied sets are ranked in numeric order, and the regions of a set are numbered in the order of
// their lowest cells. Table files depend on this numbering, so it must never change.
//
// The number of regions varies from set to set, so the index stores a region map for each set. It is a
// 128-bit value in two words, low word first:
//
//	bits 4c to 4c+3   the number of the region that contains cell c
//	bits 100 and up   the set's first block

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// An Index is a perfect hash function for the abstract states of a number of tiles on a shape. It does
// not depend on the tiles' homes, so all tables with that shape and number of tiles can share it.
type Index struct {
	// The rank of an occupied set is the sum of two lookups. rankHigh counts the sets with smaller high
	// bits, and rankLow counts those with the same high bits and smaller low bits.
	rankHigh [1 << (MaxCells - lowBits)]uint32
	rankLow  [1 << lowBits]uint16

	regionMaps []uint64      // regionMapWords for each occupied set, in order of rank
	storage    *memory.Block // owns regionMaps
	compact    *compactIndex // nil if the shape has more than MaxPairCells cells
	rankDeltas rankDeltas
	rankTables rankTables
	blockBits  uint64 // the number of permutations, rounded up to a multiple of 64

	geometry
	shape                grid.Shape
	tiles                int
	permutations, blocks int
}

const (
	lowBits = 13 // the number of cells that index rankLow

	regionMapWords  = 2
	regionBits      = 4 // the size of a region number
	regionMask      = 1<<regionBits - 1
	cellsPerWord    = 64 / regionBits
	firstBlockShift = regionBits*MaxCells - 64 // the position of the first block in the second word

	pollInterval = 2048 // the number of occupied sets between checks for cancellation
)

// Arrangements returns the number of ways to place the given number of distinct tiles on shape. The
// number of bits in a table is about this times the mean number of zero-tile regions.
func Arrangements(shape grid.Shape, tiles int) int64 {
	return binomial(shape.Cells(), tiles) * int64(factorial(tiles))
}

func binomial(n, k int) int64 {
	result := int64(1)
	for i := range int64(k) {
		result = result * (int64(n) - i) / (i + 1)
	}
	return result
}

// NewIndex returns the index for the given number of tiles on shape, which must have no more columns
// than rows. The index's memory stays reserved on w.
func NewIndex(w *job.Worker, shape grid.Shape, tiles int) (*Index, error) {
	x, err := job.New[Index](w)
	if err != nil {
		return nil, err
	}
	x.geometry, x.shape, x.tiles = newGeometry(shape), shape, tiles
	x.permutations = factorial(tiles)
	x.blockBits = uint64(x.permutations+63) &^ 63
	if x.storage, err = w.NewBlock(regionMapWords * int(binomial(shape.Cells(), tiles))); err != nil {
		return nil, err
	}
	x.regionMaps = x.storage.Words
	if err := x.fill(w); err != nil {
		w.FreeBlock(x.storage)
		return nil, err
	}
	return x, nil
}

// Free returns the region maps' memory to the system immediately. The index must not be used again.
func (x *Index) Free() {
	x.storage.Free()
	x.regionMaps = nil
}

// fill computes all the index's lookup tables.
func (x *Index) fill(w *job.Worker) error {
	if err := x.rankTables.init(w, x.tiles, x.shape.Cols-1); err != nil {
		return err
	}
	x.rankDeltas.init(x.tiles, &x.rankTables)
	if err := x.forEachOccupiedSet(w, x.addSet); err != nil || x.shape.Cells() > MaxPairCells {
		return err
	}
	return x.fillCompact(w)
}

// forEachOccupiedSet calls visit for every set of x.tiles cells, in order of rank.
func (x *Index) forEachOccupiedSet(w *job.Worker, visit func(occupied Cells, rank int)) error {
	occupied := Cells(1)<<x.tiles - 1
	for rank := 0; occupied <= x.all; rank++ {
		if rank%pollInterval == 0 {
			if err := w.Step(0, 0); err != nil {
				return err
			}
		}
		visit(occupied, rank)
		occupied = occupied.nextCombination()
	}
	return nil
}

// addSet records the rank of an occupied set, and assigns the next blocks to its regions.
func (x *Index) addSet(occupied Cells, rank int) {
	high, low := occupied>>lowBits, occupied%(1<<lowBits)
	if low&(low+1) == 0 { // the low cells are 0, 1, 2 and so on, so this is the first set with these high bits
		x.rankHigh[high] = uint32(rank)
	}
	x.rankLow[low] = uint16(uint32(rank) - x.rankHigh[high])

	regionMap := x.regionMaps[regionMapWords*rank:]
	regionMap[1] = uint64(x.blocks) << firstBlockShift
	for free, number := x.all&^occupied, uint64(0); free != 0; number++ {
		region := x.region(occupied, free.lowest())
		free &^= region
		x.blocks++
		// The map starts out as zeros, so region 0 does not have to be written.
		for ; number > 0 && region != 0; region &= region - 1 {
			cell := region.lowest()
			regionMap[cell/cellsPerWord] |= number << (cell % cellsPerWord * regionBits)
		}
	}
}

// setRank returns the rank of an occupied set among all the sets of its size.
func (x *Index) setRank(occupied Cells) uint32 {
	return x.rankHigh[occupied>>lowBits%Cells(len(x.rankHigh))] + uint32(x.rankLow[occupied%(1<<lowBits)])
}

// address returns the address of the bit for the tiles as in e, and the blank on the given cell.
func (x *Index) address(e Entry, blank uint8) uint64 {
	if c := x.compact; c != nil {
		return c.block(c.setRank(uint16(e.occupied)), e.occupied.freeRank(blank))*x.blockBits + uint64(e.permRank)
	}
	return x.block(e.occupied, blank)*x.blockBits + uint64(e.permRank)
}

// block returns the block of the states with the given occupied set whose zero-tile region contains
// the cell blank.
func (x *Index) block(occupied Cells, blank uint8) uint64 {
	return x.blockOfRank(x.setRank(occupied), blank)
}

// blockOfRank is like block, but takes the rank of the occupied set.
func (x *Index) blockOfRank(setRank uint32, blank uint8) uint64 {
	regionMap := (*[regionMapWords]uint64)(x.regionMaps[regionMapWords*int(setRank):])
	return regionMap[1]>>firstBlockShift +
		regionMap[blank/cellsPerWord%regionMapWords]>>(blank%cellsPerWord*regionBits)&regionMask
}

// Words returns the size of one table in 64-bit words.
func (x *Index) Words() int64 { return int64(x.blocks) * int64(x.blockBits/64) }
