package pattern

import "github.com/npuzzle/npuzzle/internal/grid"

// Bits holds one or more tables, end to end.
type Bits []uint64

// At returns the bit at an address.
func (b Bits) At(address uint64) uint8 { return uint8(b[address/64] >> (address % 64) & 1) }

// A Lookup reads a table for one group of tiles on a board, which may be turned
// another way than the table.
type Lookup struct {
	index   *Index
	offset  uint64    // of the table in bits
	turned  [32]uint8 // the table's cell for each of the board's
	bits    Bits
	pattern Pattern
}

// NewLookup returns the lookup for a table that starts at a word of bits, on
// boards of a shape. The pattern and the symmetry are those that Standard gave.
func NewLookup(x *Index, bits Bits, word int64, p Pattern, shape grid.Shape, y grid.Symmetry) *Lookup {
	l := &Lookup{index: x, offset: 64 * uint64(word), bits: bits, pattern: p}
	for cell := range shape.Cells() {
		l.turned[cell] = uint8(y.Cell(shape, cell))
	}
	return l
}

// An Entry is an arrangement of a group's tiles, with its distance from home.
type Entry struct {
	occupied Cells
	order    uint16
	Distance int16
}

// settle corrects the distance after a slide, given the new bit, and returns the
// change: 1 or -1. Counting up flips bit 1 from an odd number and keeps it from an
// even one; counting down does the reverse.
func (e *Entry) settle(bit uint8) int16 {
	change := 1 - 2*((e.Distance>>1^e.Distance^int16(bit))&1)
	e.Distance += change
	return change
}

// locate returns the entry for a board whose tiles are named by their homes. Only
// the two lowest bits of its distance are right.
func (l *Lookup) locate(p *grid.Puzzle) Entry {
	var labelAt [32]uint8
	var e Entry
	for cell, tile := range p.Tiles {
		if home := l.turned[tile]; l.pattern.Homes.Has(int(home)) {
			e.occupied |= 1 << l.turned[cell]
			labelAt[l.turned[cell]] = home
		}
	}
	labels := make([]uint8, 0, MaxTiles)
	for rest := e.occupied; rest != 0; rest &= rest - 1 {
		labels = append(labels, labelAt[rest.first()])
	}
	e.order = orderOf(labels)
	x := l.index
	bit := l.bits.At(l.offset + x.block(e.occupied, l.turned[p.Blank])*x.blockBits + uint64(e.order))
	e.Distance = int16(bit)<<1 | int16(((e.occupied^l.pattern.Homes)&x.light).Len()%2)
	return e
}

// Slide returns e once a tile of the group has slid from one cell of the board to another.
func (l *Lookup) Slide(e Entry, from, to int) Entry {
	return l.slide(e, l.turned[from%32], l.turned[to%32])
}

// slide is Slide for the table's own cells.
func (l *Lookup) slide(e Entry, from, to uint8) Entry {
	x := l.index
	after := e.occupied.moved(from, to)
	e.order = x.shifts.apply(e.order, e.occupied.below(from), after.below(to))
	e.occupied = after
	e.settle(l.bits.At(l.offset + x.block(after, from)*x.blockBits + uint64(e.order)))
	return e
}

// Entry returns the entry for a board, and finds its distance by walking downhill.
func (l *Lookup) Entry(p *grid.Puzzle) Entry {
	const farthest = 1000 // beyond any true distance; it ends the walk even in a forged table
	start := l.locate(p)
	e, blank, distance := start, l.turned[p.Blank], int16(0)
	for distance < farthest && l.descend(&e, &blank) {
		distance++
	}
	start.Distance = distance
	return start
}

// descend makes a move that lowers the distance, if there is one.
func (l *Lookup) descend(e *Entry, blank *uint8) bool {
	x := l.index
	region := x.region(e.occupied, int(*blank))
	for d := grid.Up; d <= grid.Down; d++ {
		for movable := x.step(region, d) & e.occupied; movable != 0; movable &= movable - 1 {
			from := movable.first()
			next := l.slide(*e, uint8(from), uint8(from-x.shape.Offset(d)))
			if next.Distance < e.Distance {
				*e, *blank = next, uint8(from)
				return true
			}
		}
	}
	return false
}
