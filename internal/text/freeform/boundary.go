package freeform

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// This file tells where one board ends and the next begins, when nothing in the text says so.

// startsAnother reports whether a row belongs to the next board. The block must have a row. The first
// rule that applies decides.
func (s *Parser) startsAnother(r row) bool {
	b := &s.block
	repeated := s.seen.countIn(r)
	width := b.widest()
	hasOneRow := len(b.rows) == 1
	switch {
	// A board's rows are all in brackets, or none is.
	case r.bracketed != b.rows[0].bracketed:
		return true
	// A header is no board by itself.
	case hasOneRow && s.holdsHeader():
		return false
	// A size was given, and the block or the row has it.
	case len(b.rows) == b.size.Rows, s.hasGivenLength(r):
		return true
	// No board has a tile twice. One repeat is more likely a slip, and stays where it can be
	// reported; but not most of this row, or most of the only row before.
	case 2*repeated > r.width, hasOneRow && width > 2 && 2*repeated > width:
		return true
	// After an empty line, less will do: a width that no unwritten blank explains,
	case b.afterGap && grid.Abs(r.width-width) > 1:
		return true
	// or any repeat, if the rows so far stood together.
	case b.afterGap && !hasOneRow && !b.spaced && (repeated > 0 || b.repeats):
		return true
	}
	return r.width != width && s.isFinished(r)
}

// isFinished reports whether the block is a board that a row of another width
// should not spoil: a flat list, or a grid that is square or set apart from the row.
func (s *Parser) isFinished(next row) bool {
	b := &s.block
	hasBlank := slices.ContainsFunc(b.rows, row.hasBlank)
	if len(b.rows) == 1 {
		// With no blank written, it may be the top of a grid whose rows differ by an empty cell.
		mayBeTop := !hasBlank && grid.Abs(next.width-b.widest()) <= 1
		return s.isBoard(b.rows[0]) && !mayBeTop
	}
	_, fault := tilesOf(b.rows)
	isSquare := len(b.rows) == b.widest()
	return fault == nil && hasBlank && (isSquare || b.afterGap)
}

// A tileSet says, for each number, whether it is in the set.
type tileSet []bool

// set puts a row's tiles in the set, or takes them out.
func (ts *tileSet) set(r row, in bool) {
	for _, c := range r.cells {
		if c.value < 0 || c.value > maxCells {
			continue
		}
		if c.value >= len(*ts) {
			*ts = append(*ts, make([]bool, c.value+1-len(*ts))...)
		}
		(*ts)[c.value] = in
	}
}

// countIn returns how many of a row's tiles are in the set.
func (ts *tileSet) countIn(r row) (count int) {
	for _, c := range r.cells {
		if c.value >= 0 && c.value < len(*ts) && (*ts)[c.value] {
			count++
		}
	}
	return count
}
