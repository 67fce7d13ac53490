package slidetable

import (
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A Table has bit 1 of the distance of each line from the goal's line along a row.
//
// A line is named by its lane, which is the blank's row or column, and by the colours of one of its
// boards, read cell by cell without the blank. Along a row they are the same for all its boards;
// along a column it is the board whose blank is on top. Sequences of colours are ranked by their
// later half, and then by their earlier. Table files depend on this numbering: it must never change.
type Table struct {
	Colouring
	Bits []uint64

	// Slides has those from each cell along each axis.
	Slides [2][MaxCells][]Slide
	// Between has them by the cells that the blank goes from and to. Any other does nothing.
	Between [MaxCells][MaxCells]Slide

	block   *memory.Block
	naming  [2][MaxCells]naming
	strides [2]uint64 // the lanes of each axis

	// A half, read as a number with a digit for each colour, gives its part of the rank.
	lowRanks, highRanks []uint32
	base, base2, base4  uint64 // and its powers
	lowBits             uint
	ones                Word // a 1 for each tile
}

// A naming says how to find the line of a board whose blank is on some cell.
type naming struct {
	toTop  Slide  // which does nothing along a row
	before Word   // the mask of the cells before the blank, after that
	first  uint64 // the address of the lane's first entry
}

// New returns an empty table. The caller reserves its Bytes and IndexBytes, and must call Free.
func New(w *job.Worker, c Colouring) (*Table, error) {
	colours := uint64(len(c.counts()))
	low, high := c.halves()
	t := &Table{
		Colouring: c,
		strides:   [2]uint64{uint64(c.lanes(AlongRow)), uint64(c.lanes(AlongColumn))},
		lowRanks:  make([]uint32, power(int(colours), low)),
		highRanks: make([]uint32, power(int(colours), high)),
		base:      colours,
		base2:     colours * colours,
		base4:     colours * colours * colours * colours,
		lowBits:   uint(4 * low),
		ones:      0x1111_1111_1111_1111 & (1<<(4*(low+high)) - 1),
	}
	t.describeCells()
	ranks := map[tally]uint32{}
	err := t.eachHalf(w, low, func(half uint32, used tally) {
		t.lowRanks[t.number(uint64(half))] = ranks[used]
		ranks[used]++
	})
	if err != nil {
		return nil, err
	}
	next, all := uint32(0), t.tally()
	err = t.eachHalf(w, high, func(half uint32, used tally) {
		t.highRanks[t.number(uint64(half))] = next
		next += ranks[all-used]
	})
	if err != nil {
		return nil, err
	}
	t.block = memory.NewBlock(int(c.Bytes() / 8))
	t.Bits = t.block.Words
	return t, nil
}

// Free gives the memory back at once. The table cannot be used again.
func (t *Table) Free() { t.block.Free() }

func (t *Table) describeCells() {
	cols := t.Shape.Cols
	for cell := range t.Shape.Cells() {
		row, col := cell/cols, cell%cols
		for to := range t.Shape.Cells() {
			switch {
			case to == cell:
			case to/cols == row:
				t.Between[cell][to] = newSlide(cell, to, 1)
				t.Slides[AlongRow][cell] = append(t.Slides[AlongRow][cell], t.Between[cell][to])
			case to%cols == col:
				t.Between[cell][to] = newSlide(cell, to, cols)
				t.Slides[AlongColumn][cell] = append(t.Slides[AlongColumn][cell], t.Between[cell][to])
			}
		}
		t.naming[AlongRow][cell] = naming{before: 1<<(4*cell) - 1, first: uint64(row)}
		t.naming[AlongColumn][cell] = naming{
			toTop:  t.Between[cell][col],
			before: 1<<(4*col) - 1,
			first:  uint64(64*t.words(AlongRow)) + uint64(col),
		}
	}
}

// A tally has four bits for the number of tiles of each colour.
type tally uint64

func (t *Table) tally() (all tally) {
	for colour, count := range t.counts() {
		all += tally(count) << (4 * colour)
	}
	return all
}

// eachHalf visits, in rising order, each sequence of so many of the tiles, with colours from 0.
func (t *Table) eachHalf(w *job.Worker, length int, visit func(half uint32, used tally)) (err error) {
	all := t.tally()
	var extend func(half uint32, used tally, left int)
	extend = func(half uint32, used tally, left int) {
		if left == 0 {
			visit(half, used)
			return
		}
		if left == 3 {
			err = w.Step(0, 0)
		}
		for colour := uint32(0); colour < uint32(t.base) && err == nil; colour++ {
			if (all-used)>>(4*colour)&15 != 0 {
				extend(half<<4|colour, used+1<<(4*colour), left-1)
			}
		}
	}
	extend(0, 0, length)
	return err
}

// number reads each half of a word, from four bits a digit to the base of the colours.
func (t *Table) number(digits uint64) uint64 {
	const nibbles, bytes, shorts = 0x0f0f_0f0f_0f0f_0f0f, 0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff
	digits = digits&nibbles + digits>>4&nibbles*t.base
	digits = digits&bytes + digits>>8&bytes*t.base2
	return digits&shorts + digits>>16&shorts*t.base4
}

// A Line is a line's name, ready to be ranked.
type Line struct {
	low, high uint32 // the halves of its colours, as numbers
	first     uint64 // the address of its lane's first entry
}

// Line returns a board's line along an axis. It is all arithmetic, where Locate is all reads that
// may miss the cache, so a batch is faster with a loop for each.
func (t *Table) Line(w Word, blank uint8, axis Axis) Line {
	n := &t.naming[axis%2][blank%MaxCells]
	w = n.toTop.Apply(w)
	sequence := uint64(w&n.before | w>>4&^n.before - t.ones)
	halves := t.number(sequence&(1<<(t.lowBits%64)-1) | sequence>>(t.lowBits%64)<<32)
	return Line{low: uint32(halves), high: uint32(halves >> 32), first: n.first}
}

// Locate returns where the table keeps the bit of a line along an axis.
func (t *Table) Locate(line Line, axis Axis) uint64 {
	return uint64(t.highRanks[line.high]+t.lowRanks[line.low])*t.strides[axis%2] + line.first
}

// Address returns where the table keeps the bit of a board's line along an axis.
func (t *Table) Address(w Word, blank uint8, axis Axis) uint64 {
	return t.Locate(t.Line(w, blank, axis), axis)
}

// Bit returns the bit at an address.
func (t *Table) Bit(address uint64) uint8 { return uint8(t.Bits[address/64] >> (address % 64) & 1) }

// Nearer returns the bit of a line that is one nearer the goal than another at a distance. One
// that is one farther has the opposite bit.
func Nearer(distance int) uint8 { return uint8((distance - 1) >> 1 & 1) }

// Distance returns how many slides follow the next, at least, if that is along an axis. It walks
// downhill to the goal's line.
func (t *Table) Distance(w Word, blank uint8, axis Axis) (distance int) {
	const farthest = 1000 // beyond any true distance; it ends the walk even in a forged table
	for moved := true; moved && distance < farthest; {
		// The goal's line is along a row, so the axis gives bit 0.
		nearer := Nearer(int(t.Bit(t.Address(w, blank, axis)))<<1 | int(axis) + 4)
		moved = t.Bit(t.Address(w, blank, axis.Other())) == nearer
		slides := t.Slides[axis][blank]
		for i := 0; i < len(slides) && !moved; i++ {
			if next := slides[i].Apply(w); t.Bit(t.Address(next, slides[i].To, axis.Other())) == nearer {
				w, blank, moved = next, slides[i].To, true
			}
		}
		if moved {
			axis = axis.Other()
			distance++
		}
	}
	return distance
}
