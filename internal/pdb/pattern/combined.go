package pattern

// This file reads combined tables, which give two lower bounds for one memory access.
//
// The first is the additive distance. The second is the full distance, which is the original pattern
// database of Culberson and Schaeffer ("Pattern databases", 1998): its abstract state has the blank's own
// cell in place of its region, and every move counts, whichever tile it moves. Full distances cannot be
// added, but near the goal one of them is often higher than the sum of the additive ones. A full
// distance changes by exactly one at every move, so one bit per state is again enough.
//
// A placement is an occupied set with a permutation. Its word has both bits for every free cell:
//
//	address of the word, in bits   (rank of the occupied set*blockBits + rank of the permutation) * 2*free
//	bits 0 to free-1               bit 1 of the additive distance, for the blank on each free cell in turn
//	bits free to 2*free-1          bit 1 of the full distance
//
// A search keeps each group's word, so a move reads memory only for the group whose tile has moved.
// Table files depend on this layout, so it must never change.

import (
	"fmt"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// maxFreeCells is the most cells that the group of a combined table may leave free.
const maxFreeCells = 12

// A CombinedPattern identifies a combined table by its abstract goal state. Its shape has at most
// MaxPairCells cells, of which at most 12 are free.
type CombinedPattern struct {
	Pattern       // of the additive table
	BlankHome int // in the table's orientation
}

// CanonicalCombined is like [Canonical]. Both tables of a group have the same orientation.
func CanonicalCombined(shape grid.Shape, homes Cells, blankHome int) CombinedPattern {
	p, sym := Canonical(shape, homes, blankHome)
	return CombinedPattern{p, sym.Cell(shape, blankHome)}
}

// String returns a name that is unique to p, and ends with the version of the table's layout. Table
// files are named after it, so it must never change.
func (p CombinedPattern) String() string {
	return fmt.Sprintf("%v-combined%d-%07x-%d-v1", p.Shape, p.Homes.Len(), uint32(p.Homes), p.BlankHome)
}

// Words returns the size of the table in 64-bit words. The last is padding, so that every placement's
// word can be read with one load.
func (p CombinedPattern) Words() int64 {
	cells, tiles := p.Shape.Cells(), p.Homes.Len()
	return binomial(cells, tiles)*int64(2*(cells-tiles))*int64((factorial(tiles)+63)/64) + 1
}

// A Combined is a combined table. All cells are given in the table's orientation.
type Combined struct {
	index   *Index
	pattern CombinedPattern
	bits    Bits
	free    uint8 // the number of free cells
}

// NewCombined returns the table for p that is stored in words, of which there must be p.Words().
func NewCombined(x *Index, p CombinedPattern, words []uint64) *Combined {
	return &Combined{index: x, pattern: p, bits: words, free: uint8(p.Shape.Cells() - x.tiles)}
}

// address returns the address of the word for the placement in e.
func (c *Combined) address(e Entry) uint64 {
	return (uint64(c.index.setRank(e.occupied))*c.index.blockBits + uint64(e.permRank)) * 2 * uint64(c.free)
}

// wordAt returns the word at an address. Its higher bits belong to the next placements.
func (b Bits) wordAt(address uint64) uint32 {
	two := b[address/64:][:2]
	return uint32(two[0]>>(address%64) | two[1]<<1<<(63-address%64))
}
