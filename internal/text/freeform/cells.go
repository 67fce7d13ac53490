package freeform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
)

const maxCells = grid.MaxSide * grid.MaxSide

// A cell is what stands in one place of a row.
type cell struct {
	span
	value int // a number, 0 for any mark of the blank, or one of these:
}

const (
	junk  = -1 // no tile
	empty = -2 // nothing between two delimiters: the blank, or only a frame

	huge = 1 << 30 // stands for any number beyond it
)

var blankMarks = []string{"x", "xx", "*", "**", ".", "..", "?", "-1", "null", "none", "nil", "nan", "blank", "empty"}

func newCell(s span) cell {
	text := s.text()
	if isDigits(text) {
		n, _ := strconv.Atoi(text) // too many digits give MaxInt
		return cell{s, min(n, huge)}
	}
	if len(text) == 1 && text[0] >= letterTile {
		return cell{s, int(text[0]-letterTile) + 1}
	}
	switch text = strings.ToLower(text); {
	case text == "":
		return cell{s, empty}
	case strings.Trim(text, "_") == "" || strings.Trim(text, "-") == "" || slices.Contains(blankMarks, text):
		return cell{s, 0}
	case len(text) == 1 && isHex(text):
		return cell{s, int(text[0]-'a') + 10}
	}
	// Spreadsheets and numpy write whole numbers as 4.0 and 4.000e+00.
	n, err := strconv.ParseFloat(text, 64)
	if err == nil && strings.ContainsAny(text, ".+") && n >= 0 && n < huge && n == float64(int(n)) {
		return cell{s, int(n)}
	}
	return cell{s, junk}
}

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

func isHex(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdefABCDEF") == "" }

// loneLetter returns the place of the one letter among cells that are otherwise numbers from 1, or -1.
func loneLetter(cells []cell) int {
	place := -1
	for i, c := range cells {
		switch text := c.text(); {
		case isDigits(text) && c.value > 0:
		case len(text) == 1 && isLetter(text[0]) && place < 0:
			place = i
		default:
			return -1
		}
	}
	return place
}

func (c cell) isEmpty() bool { return c.value == empty }
func (c cell) isBlank() bool { return c.value == 0 }

// A row is a line's worth of cells: a row of a grid, or a whole board as a flat list.
type row struct {
	span
	cells     []cell
	width     int  // the cells that are not empty
	delimiter byte // 0 if only spaces part the cells
	framed    bool // the delimiter stands only around cells that spaces part
	bracketed bool
	packed    bool // each cell is one character, with nothing between
}

// delimiters part cells, or rows of cells. The earlier bind more loosely.
const delimiters = "|;,\t"

// splitRows cuts text into rows. There are several if it has slashes, or if a
// delimiter stands between groups of cells, as in "1 2; 3 0".
func splitRows(s span) []row {
	var rows []row
	if strings.Contains(s.text(), "/") {
		for _, part := range s.trim(" \t,;/").split('/') {
			if rows = append(rows, newRow(part)); len(rows) > grid.MaxSide {
				break
			}
		}
		return rows
	}
	if delimiter := loosestDelimiter(s); delimiter != 0 && delimiter != '\t' {
		for _, part := range s.split(delimiter) {
			switch r := newRow(part); {
			case r.width == 1:
				return []row{newRow(s)}
			case r.width > 1 && len(rows) <= grid.MaxSide:
				rows = append(rows, r)
			}
		}
	}
	if len(rows) == 0 {
		rows = append(rows, newRow(s))
	}
	return rows
}

func loosestDelimiter(s span) byte {
	for i := range len(delimiters) {
		if strings.IndexByte(s.text(), delimiters[i]) >= 0 {
			return delimiters[i]
		}
	}
	return 0
}

func newRow(s span) row {
	r := row{span: s.trim(" \t"), delimiter: loosestDelimiter(s), cells: make([]cell, 0, min((s.to-s.from+1)/2, 32))}
	parts := []span{s}
	if r.delimiter != 0 {
		parts = s.split(r.delimiter)
	}
	for _, part := range parts {
		before := r.width
		for field := range part.fields {
			if r.width++; r.width > maxCells+1 {
				return r
			}
			r.cells = append(r.cells, newCell(field))
		}
		if r.width == before {
			r.cells = append(r.cells, cell{part, empty})
		}
		r.framed = r.framed || r.width > before+1
	}
	return r
}

func (r row) hasBlank() bool { return slices.ContainsFunc(r.cells, cell.isBlank) }

// filled returns the cells that are not empty.
func (r row) filled() []cell {
	if r.width == len(r.cells) {
		return r.cells
	}
	return slices.DeleteFunc(slices.Clone(r.cells), cell.isEmpty)
}

// unpacked returns a row that is one run of digits, such as 413 or 0x5124, as a cell for each.
func (r row) unpacked() (_ row, ok bool) {
	if r.width != 1 {
		return r, false
	}
	digits := r.filled()[0].span
	if len(digits.text()) > 4 && strings.EqualFold(digits.text()[:2], "0x") {
		digits = digits.after(2)
	}
	if n := len(digits.text()); n < 2 || n > grid.MaxSide {
		return r, false
	}
	packed := row{span: r.span, packed: true, bracketed: r.bracketed}
	for i := range len(digits.text()) {
		packed.cells = append(packed.cells, newCell(digits.slice(i, i+1)))
		packed.width++
	}
	isJunk := func(c cell) bool { return c.value == junk }
	if slices.ContainsFunc(packed.cells, isJunk) && (packed.width < 3 || loneLetter(packed.cells) < 0) {
		return r, false
	}
	return packed, true
}

// flatCells returns a flat list's cells. An empty one at an end is the blank only
// if the list needs one there; otherwise it is a frame, or a trailing comma.
func (r row) flatCells() []cell {
	first := slices.IndexFunc(r.cells, func(c cell) bool { return !c.isEmpty() })
	if first < 0 {
		return nil
	}
	last := len(r.cells) - 1
	for r.cells[last].isEmpty() {
		last--
	}
	inner := r.cells[first : last+1]
	before, after := first, len(r.cells)-1-last
	switch _, square := squareOf(len(inner)); {
	case slices.ContainsFunc(inner, cell.isBlank):
		return r.filled()
	case square || len(inner) > r.width:
	case before > after:
		return r.cells[first-1 : last+1]
	case after > before:
		return r.cells[first : last+2]
	}
	return inner
}
