package pattern

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// An Index numbers the arrangements of so many tiles on a shape. Tables of equal
// size share one. Table files depend on this numbering: it must never change.
type Index struct {
	// Sets of cells are ranked in numeric order: those with lesser high bits come
	// first, then those with the same high bits and lesser low bits.
	rankHigh [1 << (MaxCells - lowBits)]uint32
	rankLow  [1 << lowBits]uint16

	placements []uint64      // two words for each set of cells; see block
	storage    *memory.Block // of the placements
	shifts     shifts
	reorder    reorderings
	blockBits  uint64 // the orders, rounded up to whole words

	terrain
	shape          grid.Shape
	tiles          int
	orders, blocks int
}

const (
	lowBits = 13

	// A placement has four bits for each cell, which number its region in the
	// order of the regions' first cells. Above them is the block of region 0.
	firstBlockShift = 4*MaxCells - 64
)

// indexBytes returns the memory that an index takes.
func indexBytes(shape grid.Shape, tiles int) int64 {
	placements := 16 * binomial(shape.Cells(), tiles)
	reorderings := 2 * int64(2*tiles*min(shape.Cols, tiles)*factorial(tiles))
	return job.SizeOf[Index](1) + placements + reorderings
}

// Arrangements returns the number of ways to lay tiles on a shape. A table has a
// bit for each, times the mean number of regions.
func Arrangements(shape grid.Shape, tiles int) int64 {
	return binomial(shape.Cells(), tiles) * int64(factorial(tiles))
}

func binomial(n, k int) int64 {
	ways := int64(1)
	for i := range int64(k) {
		ways = ways * (int64(n) - i) / (i + 1)
	}
	return ways
}

// NewIndex returns the index for an upright shape, and reserves its memory.
func NewIndex(w *job.Worker, shape grid.Shape, tiles int) (*Index, error) {
	if err := w.Reserve(indexBytes(shape, tiles)); err != nil {
		return nil, err
	}
	x := &Index{terrain: newTerrain(shape), shape: shape, tiles: tiles, orders: factorial(tiles)}
	x.blockBits = uint64(x.orders+63) &^ 63
	x.reorder = newReorderings(tiles, shape.Cols-1)
	x.shifts.init(tiles, &x.reorder)
	x.storage = memory.NewBlock(2 * int(binomial(shape.Cells(), tiles)))
	x.placements = x.storage.Words
	occupied := Cells(1)<<tiles - 1
	for rank := range len(x.placements) / 2 {
		if rank%2048 == 0 {
			if err := w.Step(0, 0); err != nil {
				x.Free()
				return nil, err
			}
		}
		x.add(occupied, rank)
		occupied = nextOfSize(occupied)
	}
	return x, nil
}

// Free gives the index's memory back at once. It cannot be used again.
func (x *Index) Free() {
	x.storage.Free()
	x.placements = nil
}

// nextOfSize returns the next greater set with as many cells, by Gosper's hack.
func nextOfSize(c Cells) Cells {
	carried := c + c&-c
	return carried | (c^carried)>>2>>c.first()
}

// add gives a set of cells its rank, and a block for each of its regions.
func (x *Index) add(occupied Cells, rank int) {
	high, low := occupied>>lowBits, occupied%(1<<lowBits)
	if low&(low+1) == 0 { // the least set with these high bits
		x.rankHigh[high] = uint32(rank)
	}
	x.rankLow[low] = uint16(uint32(rank) - x.rankHigh[high])

	placement := x.placements[2*rank:]
	placement[1] = uint64(x.blocks) << firstBlockShift
	for free, number := x.all&^occupied, uint64(0); free != 0; number++ {
		region := x.region(occupied, free.first())
		free &^= region
		x.blocks++
		for ; number > 0 && region != 0; region &= region - 1 {
			cell := region.first()
			placement[cell/16] |= number << (cell % 16 * 4)
		}
	}
}

// rank returns the number of a set of cells among those of its size.
func (x *Index) rank(occupied Cells) uint32 {
	return x.rankHigh[occupied>>lowBits%Cells(len(x.rankHigh))] + uint32(x.rankLow[occupied%(1<<lowBits)])
}

// block returns the block for tiles on occupied and the blank on a cell.
func (x *Index) block(occupied Cells, blank uint8) uint64 {
	return x.blockOfRank(x.rank(occupied), blank)
}

func (x *Index) blockOfRank(rank uint32, blank uint8) uint64 {
	placement := (*[2]uint64)(x.placements[2*int(rank):])
	return placement[1]>>firstBlockShift + placement[blank/16%2]>>(blank%16*4)&15
}

// Words returns the size of a table.
func (x *Index) Words() int64 { return int64(x.blocks) * int64(x.blockBits/64) }
