package pattern

// This file reads distances from a table.
//
// A table stores only bit 1 of each distance, and bit 0 follows from the parity of the occupied set.
// That is enough to compare two neighbouring abstract states, whose distances differ by exactly one.
// The distance of a search's start state is found by stepping to a closer neighbour until there is none,
// and counting the steps. From then on the search keeps an Entry for each group, and updates it with one
// table read whenever a tile of that group moves.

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
// returns the change, which is 1 or -1. Adding one flips bit 1 of an odd number and preserves bit 1 of
// an even number; subtracting one does the opposite.
func (e *Entry) updateDistance(bit uint8) int16 {
	change := 1 - 2*((e.Distance>>1^e.Distance^int16(bit))&1)
	e.Distance += change
	return change
}

// Entry returns the entry for p. It takes time proportional to the distance, so a search should call
// it once and then use [Lookup.Move].
func (l *Lookup) Entry(p *grid.Puzzle) Entry {
	const maxDistance = 1000 // exceeds every real distance, and ends the loop if the table is corrupt
	start := l.entryModulo4(p)
	e, blank, distance := start, l.tableCell[p.Blank], int16(0)
	for distance < maxDistance && l.stepTowardsGoal(&e, &blank) {
		distance++
	}
	start.Distance = distance
	return start
}

// entryModulo4 returns the entry for p, but with only the two lowest bits of its distance.
func (l *Lookup) entryModulo4(p *grid.Puzzle) Entry {
	var labelAt [cellSlots]uint8
	var e Entry
	for cell, tile := range p.Tiles {
		if home := l.tableCell[tile]; l.pattern.Homes.Has(int(home)) {
			e.occupied |= 1 << l.tableCell[cell]
			labelAt[l.tableCell[cell]] = home
		}
	}
	labels := make([]uint8, 0, MaxTiles)
	for rest := e.occupied; rest != 0; rest &= rest - 1 {
		labels = append(labels, labelAt[rest.lowest()])
	}
	e.permRank = permutationRank(labels)
	x := l.index
	bit1 := l.bits.At(l.offset + x.block(e.occupied, l.tableCell[p.Blank])*x.blockBits + uint64(e.permRank))
	bit0 := x.parity(e.occupied ^ l.pattern.Homes)
	e.Distance = int16(bit1)<<1 | int16(bit0)
	return e
}

// stepTowardsGoal applies a move that lowers the distance to e and blank, and reports whether there was
// such a move. Only the goal has none.
func (l *Lookup) stepTowardsGoal(e *Entry, blank *uint8) bool {
	x := l.index
	region := x.region(e.occupied, int(*blank))
	for d := grid.Up; d <= grid.Down; d++ {
		for movable := x.neighbours(region, d) & e.occupied; movable != 0; movable &= movable - 1 {
			from := movable.lowest()
			next := l.moveInTable(*e, uint8(from), uint8(from-x.shape.Offset(d)))
			if next.Distance < e.Distance {
				*e, *blank = next, uint8(from)
				return true
			}
		}
	}
	return false
}

// Move returns the entry that follows e when a tile of the group moves between two adjacent cells of
// the board. The blank must have been on the cell to.
func (l *Lookup) Move(e Entry, from, to int) Entry {
	return l.moveInTable(e, l.tableCell[from%cellSlots], l.tableCell[to%cellSlots])
}

// moveInTable is like Move, but takes cells in the table's orientation.
func (l *Lookup) moveInTable(e Entry, from, to uint8) Entry {
	x := l.index
	after := e.occupied.afterMove(from, to)
	e.permRank = x.rankDeltas.apply(e.permRank, e.occupied.countBelow(from), after.countBelow(to))
	e.occupied = after
	e.updateDistance(l.bits.At(l.offset + x.block(after, from)*x.blockBits + uint64(e.permRank)))
	return e
}
