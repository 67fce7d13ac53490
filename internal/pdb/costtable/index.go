package costtable

import (
	"iter"
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// Masks holds, for each tile, a bit for each cell that a copy of it is on.
type Masks [32]uint32

// A Table holds the entries of one group.
type Table struct {
	Group
	Unit int64 // the cost that an entry of 1 stands for

	*cohorts
	digits []digit // one for each tile
	size   int     // the number of cells that the group occupies
	orders int     // the number of orders of its tiles on those cells
	values []uint8
}

// A digit is the part of an order that says which of the remaining cells a tile's copies are on.
type digit struct {
	tile, count uint8
	radix       uint32
}

func newTable(r *grid.Rules, g Group) *Table {
	size, orders := g.size(r)
	t := &Table{Group: g, Unit: unitOf(r, g), size: size, orders: int(orders)}
	for _, tile := range g.members() {
		count := int(r.Counts[tile])
		t.digits = append(t.digits, digit{uint8(tile), uint8(count), binomial(size, count)})
		size -= count
	}
	return t
}

func (t *Table) entries() int { return t.count * t.orders }

// Entry returns the address of a board's entry, which is in units of t.Unit. Reading it usually misses the
// processor's cache, so a search should prefetch it and do other work first.
func (t *Table) Entry(masks *Masks, blank int) *uint8 {
	var occupied uint32
	for _, d := range t.digits {
		occupied |= masks[d.tile%32]
	}
	return &t.values[t.cohortOf(occupied, blank)*t.orders+int(t.orderOf(masks, occupied))]
}

// orderOf returns the number of the order of the group's tiles on the cells that they occupy.
func (t *Table) orderOf(masks *Masks, occupied uint32) (order uint32) {
	for _, d := range t.digits[:len(t.digits)-1] { // The last tile is on the cells that remain.
		mask := masks[d.tile%32]
		if order *= d.radix; d.count == 1 {
			order += uint32(bits.OnesCount32(occupied & (mask - 1)))
		} else {
			for rest, i := mask, 1; rest != 0; rest, i = rest&(rest-1), i+1 {
				order += t.binomials[bits.OnesCount32(occupied&(rest&-rest-1))%32][i%32]
			}
		}
		occupied ^= mask
	}
	return order
}

// binomial returns the number of ways to choose k of n things.
func binomial(n, k int) uint32 {
	ways := uint64(1)
	for i := range k {
		ways = ways * uint64(max(n-i, 0)) / uint64(i+1)
	}
	return uint32(ways)
}

// A cohorts numbers the cohorts of the groups that occupy one number of cells. A cohort is a set of occupied
// cells, and a region of the other cells in which the blank moves for free.
type cohorts struct {
	shape     grid.Shape
	cells     int
	count     int
	binomials [32][32]uint32

	// A set's rank is the sum of an entry for its low bits and one for the rest.
	lowRanks  [1 << lowBits]uint32
	highRanks []uint32

	first   []uint32 // by rank, the number of the set's first cohort
	regions []uint8  // by rank and cell, which of the set's regions the cell is in
}

const lowBits = 10

// newCohorts returns the cohorts of sets of the given size. If everyMove is true, each free cell is a region.
func newCohorts(w *job.Worker, shape grid.Shape, size int, everyMove bool) (c *cohorts, err error) {
	cells, sets := shape.Cells(), int(binomial(shape.Cells(), size))
	highs := 1 << max(cells-lowBits, 0)
	if err := w.Reserve(job.SizeOf[cohorts](1) + job.SizeOf[uint32](highs+sets) + int64(sets*cells)); err != nil {
		return nil, err
	}
	c = &cohorts{
		shape: shape, cells: cells,
		highRanks: make([]uint32, highs), first: make([]uint32, sets), regions: make([]uint8, sets*cells),
	}
	c.fillRanks(size)
	for rank, occupied := range setsOf(cells, size) {
		c.first[rank] = uint32(c.count)
		for free := (1<<cells - 1) &^ occupied; free != 0; c.count++ {
			region := free & -free
			if !everyMove {
				region = c.flood(region, free)
			}
			for free &^= region; region != 0; region &= region - 1 {
				c.regions[rank*cells+bits.TrailingZeros32(region)] = uint8(uint32(c.count) - c.first[rank])
			}
		}
		if err := poll(w, rank); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// poll checks for cancellation in one step of every 1,024.
func poll(w *job.Worker, step int) error {
	if step%1024 != 0 {
		return nil
	}
	return w.Step(0, 0)
}

// fillRanks fills the tables of the combinatorial number system, for sets of the given size.
func (c *cohorts) fillRanks(size int) {
	for n := range c.cells {
		for k := range n + 1 {
			c.binomials[n][k] = binomial(n, k)
		}
	}
	rank := func(set uint32, below int) (sum uint32) {
		for ; set != 0 && below >= 0; set &= set - 1 {
			below++
			sum += c.binomials[bits.TrailingZeros32(set)][below]
		}
		return sum
	}
	for low := range c.lowRanks {
		c.lowRanks[low] = rank(uint32(low), 0)
	}
	for high := range c.highRanks {
		c.highRanks[high] = rank(uint32(high)<<lowBits, size-bits.OnesCount(uint(high)))
	}
}

// setsOf yields the sets of size of the cells, in order of rank.
func setsOf(cells, size int) iter.Seq2[int, uint32] {
	return func(yield func(int, uint32) bool) {
		for rank, set := 0, uint32(1)<<size-1; set < 1<<cells && yield(rank, set); rank++ {
			carried := set + set&-set // Gosper's hack
			set = carried | (set^carried)>>2>>bits.TrailingZeros32(set)
		}
	}
}

// flood returns the free cells that can be reached from those of region.
func (c *cohorts) flood(region, free uint32) uint32 {
	var firstColumn uint32
	for cell := 0; cell < c.cells; cell += c.shape.Cols {
		firstColumn |= 1 << cell
	}
	for before := uint32(0); before != region; {
		before = region
		region |= free & (region<<c.shape.Cols | region>>c.shape.Cols | region<<1&^firstColumn | region&^firstColumn>>1)
	}
	return region
}

// cohortOf returns the number of the cohort that has the occupied cells, and the blank on the given one.
func (c *cohorts) cohortOf(occupied uint32, blank int) int {
	rank := int(c.lowRanks[occupied%(1<<lowBits)] + c.highRanks[occupied>>lowBits])
	return int(c.first[rank]) + int(c.regions[rank*c.cells+blank])
}
