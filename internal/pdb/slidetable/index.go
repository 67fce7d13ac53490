package slidetable

// This file maps a line to the address of its bit. A table holds the lines along rows, padded to a
// multiple of 64 bits, and then the lines along columns. Within each part,
//
//	address = (the rank of the colour sequence)*(the number of lanes) + lane
//
// The colour sequence is read from one of the line's states cell by cell, skipping the blank. All the
// states of a line along a row give the same sequence. For a line along a column, it is read from the
// state whose blank is in the top row.
//
// Sequences are ranked in lexicographic order, comparing from the last cell to the first. Table files
// depend on this numbering, so it must never change.
//
// To rank a sequence quickly, it is split into a low half (the first cells) and a high half. Each half
// is read as a number whose base is the number of colours, and indexes an array. highRanks gives the
// number of sequences with a smaller high half, and lowRanks the number with the same high half and a
// smaller low half. The rank is their sum.

import (
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A Table is the pattern database for one Colouring, together with its index and the slides that are
// possible on its shape.
type Table struct {
	Colouring

	// Bits holds bit 1 of each line's distance from the goal line, or 0 if the line is unreachable.
	Bits []uint64

	// SlidesFrom[axis][cell] lists the slides along axis for a blank on cell.
	SlidesFrom [2][MaxCells][]Slide
	// SlideBetween[from][to] is the slide that takes the blank between two cells. It is the zero Slide
	// if there is no such slide.
	SlideBetween [MaxCells][MaxCells]Slide

	storage *memory.Block          // owns Bits
	blanks  [2][MaxCells]blankInfo // indexed by axis and by the blank's cell
	strides [2]uint64              // the number of lanes of each axis

	lowRanks, highRanks []uint32
	base, base2, base4  uint64 // the number of colours, its square and its fourth power
	lowBits             uint   // the size of the low half of a packed sequence
	ones                Board  // a 1 for each tile; subtracting it numbers a sequence's colours from 0
}

// A blankInfo holds the constants for finding a state's line, for one axis and one cell of the blank.
type blankInfo struct {
	toTop       Slide  // takes the blank to the top row; the zero Slide for a line along a row
	beforeBlank Board  // a mask of the cells that precede the blank after toTop
	laneAddress uint64 // the address of the line in this lane whose sequence has rank 0
}

// New returns a table for c whose bits are all zero. The caller must have reserved c.Bytes() and
// c.IndexBytes(), and must call Free.
func New(w *job.Worker, c Colouring) (*Table, error) {
	colours := uint64(len(c.tilesPerColour()))
	low, high := c.halfLengths()
	t := &Table{
		Colouring: c,
		strides:   [2]uint64{uint64(c.lanes(AlongRow)), uint64(c.lanes(AlongColumn))},
		lowRanks:  make([]uint32, power(int(colours), low)),
		highRanks: make([]uint32, power(int(colours), high)),
		base:      colours,
		base2:     colours * colours,
		base4:     colours * colours * colours * colours,
		lowBits:   uint(CellBits * low),
		ones:      0x1111_1111_1111_1111 & cellsBefore(low+high),
	}
	t.initCells()
	if err := t.initRanks(w); err != nil {
		return nil, err
	}
	t.storage = memory.NewBlock(int(c.Bytes() / 8))
	t.Bits = t.storage.Words
	return t, nil
}

// Free returns the memory of the bits to the system immediately. The table must not be used again.
func (t *Table) Free() { t.storage.Free() }

// initCells fills SlidesFrom, SlideBetween and blanks.
func (t *Table) initCells() {
	cols := t.Shape.Cols
	for from := range t.Shape.Cells() {
		row, col := from/cols, from%cols
		for to := range t.Shape.Cells() {
			switch {
			case to == from:
			case to/cols == row:
				t.SlideBetween[from][to] = newSlide(from, to, 1)
				t.SlidesFrom[AlongRow][from] = append(t.SlidesFrom[AlongRow][from], t.SlideBetween[from][to])
			case to%cols == col:
				t.SlideBetween[from][to] = newSlide(from, to, cols)
				t.SlidesFrom[AlongColumn][from] = append(t.SlidesFrom[AlongColumn][from], t.SlideBetween[from][to])
			}
		}
		t.blanks[AlongRow][from] = blankInfo{beforeBlank: cellsBefore(from), laneAddress: uint64(row)}
		t.blanks[AlongColumn][from] = blankInfo{
			toTop:       t.SlideBetween[from][col],
			beforeBlank: cellsBefore(col),
			laneAddress: uint64(64*t.words(AlongRow)) + uint64(col),
		}
	}
}

// initRanks fills lowRanks and highRanks. A high half can be combined with exactly those low halves
// that use the remaining tiles, so the low halves are counted separately for each multiset of colours.
func (t *Table) initRanks(w *job.Worker) error {
	low, high := t.halfLengths()
	lowHalves := map[multiset]uint32{}
	err := t.forEachHalf(w, low, func(half uint32, used multiset) {
		t.lowRanks[t.convertBase(uint64(half))] = lowHalves[used]
		lowHalves[used]++
	})
	if err != nil {
		return err
	}
	rank, all := uint32(0), t.allTiles()
	return t.forEachHalf(w, high, func(half uint32, used multiset) {
		t.highRanks[t.convertBase(uint64(half))] = rank
		rank += lowHalves[all-used]
	})
}

// A multiset holds a count of tiles for each colour, in CellBits bits per colour. Multisets can be added
// and subtracted as integers.
type multiset uint64

// allTiles returns the multiset of the colours of all the tiles, with colours numbered from 0.
func (t *Table) allTiles() (all multiset) {
	for colour, count := range t.tilesPerColour() {
		all += multiset(count) << (CellBits * colour)
	}
	return all
}

// forEachHalf calls visit, in increasing order, for every sequence of the given length that the tiles
// can form. It passes the sequence, packed like a Board but with colours numbered from 0, and the
// multiset of its colours.
func (t *Table) forEachHalf(w *job.Worker, length int, visit func(half uint32, used multiset)) (err error) {
	const pollHeight = 3 // cancellation is checked at this distance from the leaves of the recursion
	all := t.allTiles()
	var extend func(half uint32, used multiset, remaining int)
	extend = func(half uint32, used multiset, remaining int) {
		if remaining == 0 {
			visit(half, used)
			return
		}
		if remaining == pollHeight {
			err = w.Step(0, 0)
		}
		for colour := uint32(0); colour < uint32(t.base) && err == nil; colour++ {
			if unused := (all - used) >> (CellBits * colour) & cellMask; unused > 0 {
				extend(half<<CellBits|colour, used+1<<(CellBits*colour), remaining-1)
			}
		}
	}
	extend(0, 0, length)
	return err
}

// convertBase reads each 32-bit half of digits as a number in base t.base, with one digit in every four
// bits, and replaces the half with that number. It combines the digits in parallel: in pairs, then in
// fours, and then in eights.
func (t *Table) convertBase(digits uint64) uint64 {
	const nibbles, bytes, shorts = 0x0f0f_0f0f_0f0f_0f0f, 0x00ff_00ff_00ff_00ff, 0x0000_ffff_0000_ffff
	digits = digits&nibbles + (digits>>4&nibbles)*t.base
	digits = digits&bytes + (digits>>8&bytes)*t.base2
	return digits&shorts + (digits>>16&shorts)*t.base4
}

// A LineKey identifies a line in a form that is ready for ranking.
type LineKey struct {
	low, high   uint32 // the halves of the colour sequence, as indexes into lowRanks and highRanks
	laneAddress uint64
}

// Key returns the key of the line along axis that contains b, whose blank is on the given cell.
//
// Key does only arithmetic, while the reads in [Table.AddressOfKey] may miss the CPU cache. A batch of
// lookups is faster with a separate loop for each, because the misses then overlap.
func (t *Table) Key(b Board, blank uint8, axis Axis) LineKey {
	// The modulo operations change no value, but let the compiler omit checks on indexes and shifts.
	info := &t.blanks[axis%2][blank%MaxCells]
	b = info.toTop.Apply(b)
	withoutBlank := b&info.beforeBlank | (b>>CellBits)&^info.beforeBlank
	sequence := uint64(withoutBlank - t.ones)
	low, high := sequence&(1<<(t.lowBits%64)-1), sequence>>(t.lowBits%64)
	halves := t.convertBase(low | high<<32)
	return LineKey{low: uint32(halves), high: uint32(halves >> 32), laneAddress: info.laneAddress}
}

// AddressOfKey returns the address of the bit for the line along axis that has the given key.
func (t *Table) AddressOfKey(key LineKey, axis Axis) uint64 {
	return uint64(t.highRanks[key.high]+t.lowRanks[key.low])*t.strides[axis%2] + key.laneAddress
}

// address returns the address of the bit for the line along axis that contains b.
func (t *Table) address(b Board, blank uint8, axis Axis) uint64 {
	return t.AddressOfKey(t.Key(b, blank, axis), axis)
}
