package pattern

// This file reads distances from an additive table. A search finds the distances of its start state
// from scratch (walk.go). From then on it keeps an Entry for each group, and updates it with one table
// read whenever a tile of that group moves.

import "github.com/npuzzle/npuzzle/internal/grid"

// Bits is a bit array that holds one or more tables, one after another.
type Bits []uint64

// At returns the bit at the given address.
func (b Bits) At(address uint64) uint8 { return uint8(b[address/64] >> (address % 64) & 1) }

// A Lookup reads the table for one group of tiles. The table is stored in its canonical orientation,
// which may be a rotation or reflection of the board's.
type Lookup struct {
	index     *Index
	offset    uint64           // the address in bits of the table's first entry
	tableCell [cellSlots]uint8 // maps a cell of the board to the table's orientation
	bits      Bits
	pattern   Pattern

	// Combined is the combined table for the same group, or nil if there is none.
	Combined *Combined
}

// NewLookup returns a Lookup for boards of the given shape, using the table that starts at bits[word].
// The pattern and the symmetry must be those that [Canonical] returned.
func NewLookup(x *Index, bits Bits, word int64, p Pattern, shape grid.Shape, sym grid.Symmetry) *Lookup {
	l := &Lookup{index: x, offset: 64 * uint64(word), bits: bits, pattern: p}
	for cell := range shape.Cells() {
		l.tableCell[cell] = uint8(sym.Cell(shape, cell))
	}
	return l
}

// An Entry holds the positions of a group's tiles and their distance from the goal. It omits the
// zero-tile region, because after a move the blank is on the cell that the tile has left.
type Entry struct {
	occupied Cells  // in the table's orientation
	permRank uint16 // the rank of the tiles' permutation
	Distance int16
}

// updateDistance adjusts the distance after a move, given the table's bit for the new state, and
// returns the change, which is 1 or -1.
func (e *Entry) updateDistance(bit uint8) int16 {
	change := distanceChange(e.Distance, bit)
	e.Distance += change
	return change
}

// distanceChange returns 1 or -1: what a move adds to a distance, given bit 1 of the new distance.
// Adding one flips bit 1 of an odd number and preserves bit 1 of an even number; subtracting one does
// the opposite. Only the lowest bit of newBit matters.
func distanceChange(distance int16, newBit uint8) int16 {
	return 1 - 2*((distance>>1^distance^int16(newBit))&1)
}

// Move returns the entry that follows e when a tile of the group moves between two adjacent cells of
// the board. The blank must have been on the cell to.
func (l *Lookup) Move(e Entry, from, to int) Entry {
	blank := l.tableCell[from%cellSlots]
	e = l.index.moveTile(e, blank, l.tableCell[to%cellSlots])
	e.updateDistance(l.bits.At(l.offset + l.index.address(e, blank)))
	return e
}

// moveTile returns e with a tile moved between two cells of the table, and the distance unchanged.
func (x *Index) moveTile(e Entry, from, to uint8) Entry {
	after := e.occupied.afterMove(from, to)
	e.permRank = x.rankDeltas.apply(e.permRank, e.occupied.countBelow(from), after.countBelow(to))
	e.occupied = after
	return e
}
