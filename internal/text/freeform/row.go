package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A row is a row of a grid, or a whole board as a flat list.
type row struct {
	span
	cells     tokens
	width     int  // the number of cells that are not empty
	delimiter kind // 0 if only spaces separate the cells
	hasSpaces bool // only spaces separate some cells, so any delimiter is a frame, as in "| 1 2 |"
	bracketed bool
	packed    bool // each cell is one character, with nothing between
}

// loosestDelimiter returns the delimiter in ts that has the lowest precedence, or 0.
func loosestDelimiter(ts tokens) kind {
	var found kind
	for _, t := range ts {
		found |= t.kind & delimiter
	}
	return found & -found
}

// newRow reads ts, which must not be empty, as one row. It ignores brackets.
func newRow(ts tokens) row {
	r := row{span: ts.span(), delimiter: loosestDelimiter(ts)}
	if trimmed := ts.trim(tab); len(trimmed) > 0 {
		r.span = trimmed.span()
	}
	if !ts.has(delimiter | bracket) {
		r.cells, r.width, r.hasSpaces = ts, len(ts), len(ts) > 1
		return r
	}
	r.cells = make(tokens, 0, len(ts)/2+1)
	start, count := ts[0].slice(0, 0), 0 // of the field since the last delimiter
	endField := func() {
		if count == 0 {
			r.cells = append(r.cells, token{start, empty, noTile})
		}
		r.hasSpaces = r.hasSpaces || count > 1
	}
	for _, t := range ts {
		if t.is(r.delimiter) {
			endField()
			start, count = t.after(1), 0
		} else if !t.is(delimiter | bracket) {
			r.cells = append(r.cells, t)
			r.width++
			count++
		}
	}
	endField()
	return r
}

// splitRows splits ts, which must not be empty, into rows. There are several if it has slashes, or a
// delimiter between groups of cells, as in "1 2; 3 0". It stops once there are too many for a board.
func splitRows(ts tokens) (rows []row) {
	separator, rest := loosestDelimiter(ts)&^tab, ts
	if ts.has(slash) {
		separator, rest = slash, ts.trim(padding|slash)
	}
	for separator != 0 && len(rest) > 0 && len(rows) <= grid.MaxSide {
		part, end, after := rest.cut(separator)
		r := row{span: end.span}
		if rest = after; len(part) > 0 {
			r = newRow(part)
		}
		if separator == slash || r.width > 1 {
			rows = append(rows, r)
		} else if r.width == 1 {
			return []row{newRow(ts)}
		}
	}
	if rows == nil {
		return []row{newRow(ts)}
	}
	return rows
}

// firstRow returns the first row of tokens that may have brackets, or the zero row.
func firstRow(ts tokens) row {
	for ts, _, _ = ts.cut(closer); ts.has(opener); {
		_, _, ts = ts.cut(opener)
	}
	if !ts.has(content) {
		return row{}
	}
	return splitRows(ts)[0]
}

// rowsOf splits cells into rows of a width.
func rowsOf(cells tokens, width int) (rows []row) {
	for part := range slices.Chunk(cells, width) {
		rows = append(rows, row{span: part.span(), cells: part, width: len(part)})
	}
	return rows
}

// cellsOf returns the cells of all the rows.
func cellsOf(rows []row) (cells tokens) {
	for _, r := range rows {
		cells = append(cells, r.cells...)
	}
	return cells
}

func (r row) hasBlank() bool { return r.cells.hasBlank() }

// filled returns the cells that are not empty.
func (r row) filled() tokens {
	if r.width == len(r.cells) {
		return r.cells
	}
	return slices.DeleteFunc(slices.Clone(r.cells), token.isEmpty)
}

// unpack reads a row that is one run of characters, such as 413 or 0x5124, as a cell for each. If it
// is no such row, unpack returns it unchanged.
func (r row) unpack() (_ row, ok bool) {
	if r.width != 1 {
		return r, false
	}
	run := r.filled()[0]
	if len(run.text()) > 4 && strings.EqualFold(run.text()[:2], "0x") {
		run.span = run.after(2)
	}
	cells := splitCharacters(run)
	if len(cells) < 2 || cells.has(other) && (len(cells) < 3 || strayLetter(cells) < 0) {
		return r, false
	}
	return row{span: r.span, cells: cells, width: len(cells), packed: true, bracketed: r.bracketed}, true
}

// splitCharacters returns a cell for each character of t, or nil if they are too many for a row.
func splitCharacters(t token) (cells tokens) {
	if n := len(t.text()); n <= grid.MaxSide {
		cells = make(tokens, n)
	}
	for i := range cells {
		cells[i] = newCell(t.slice(i, i+1))
	}
	if t.is(letters) {
		markLetters(cells)
	}
	return cells
}

// unpackAll unpacks the rows of "413/726/058". Unless all the rows are packed, it returns them unchanged.
func unpackAll(rows []row) (unpacked []row) {
	for _, r := range rows {
		digits, ok := r.unpack()
		if !ok {
			return rows
		}
		unpacked = append(unpacked, digits)
	}
	return unpacked
}
