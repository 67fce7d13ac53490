package freeform

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file tells a header, which is a size or a count, from the first row of a narrow board. "3 2"
// may be either, so it joins the block as a row, and stays one until a later row shows that it
// cannot be. counts.go then sees that each lone number had a meaning.

// header returns the block's first row as a header would be read: with digits not unpacked.
func (s *Parser) header() row {
	if first := s.block.rows[0]; !first.packed {
		return first
	}
	return newRow(s.block.rows[0].span)
}

// holdsHeader reports whether the block starts with one or two plain numbers, which
// may be a size or a count. Digits that spell a board, or nearly, are neither.
func (s *Parser) holdsHeader() bool {
	if len(s.block.rows) == 0 || s.block.size.Rows > 0 {
		return false
	}
	first := s.block.rows[0]
	if first.width > 2 && !first.packed || first.bracketed {
		return false
	}
	if first.packed && (len(s.block.rows) > 1 || s.isBoard(first) || resemblesBoard(first)) {
		return false
	}
	isNoNumber := func(c cell) bool { return !isDigits(c.text()) }
	return !s.header().cells[0].isEmpty() && !slices.ContainsFunc(s.header().filled(), isNoNumber)
}

// resemblesBoard reports whether packed digits are too varied for a count: they are
// more likely a board with a slip in it, which must not be passed over.
func resemblesBoard(r row) bool {
	var digits []int
	for _, c := range r.cells {
		digits = append(digits, c.value)
	}
	slices.Sort(digits)
	distinct := len(slices.Compact(digits))
	isSmall := r.width >= 6 && r.width <= 9
	isSquare := r.width == 9 || r.width == 16
	return isSmall && distinct >= r.width-1 || isSquare && 2*distinct > r.width
}

// fitsHeader reports whether the first row would be a header for the next. A lone
// number always would; two must give that row's length or width.
func (s *Parser) fitsHeader(next row) bool {
	numbers := s.header().filled()
	if len(numbers) == 1 {
		return true
	}
	rows, cols := numbers[0].value, numbers[1].value
	if (grid.Shape{Rows: rows, Cols: cols}).Check() != nil {
		return false
	}
	// The sides may come in either order, and the blank may be left unwritten.
	widths := []int{rows, cols, cols - 1, rows * cols, rows*cols - 1}
	return slices.Contains(widths, next.width)
}

// reviewFirstRow makes a header of the first row, once the next shows that it
// cannot be part of the board.
func (s *Parser) reviewFirstRow(next row) {
	if !s.holdsHeader() {
		return
	}
	first := s.block.rows[0]
	if first.packed && next.packed && !next.bracketed && first.width == next.width {
		return // rows of digits
	}
	if first.packed { // one number after all
		s.clearRows()
		first = newRow(first.span)
		s.block.rows = []row{first}
		s.seen.set(first, true)
	}
	if !canShareGrid(first, next) && s.fitsHeader(next) && !s.isWholeBefore(next) {
		s.takeHeader(next)
	}
}

// isWholeBefore reports whether the block, first row and all, is a board that the
// next row follows: after a gap, as a header, or where no size would fit.
func (s *Parser) isWholeBefore(next row) bool {
	if len(s.block.rows) < 2 {
		return false
	}
	first := s.block.rows[0].filled()
	rows, cols := first[0].value, first[len(first)-1].value
	fitsSize := len(s.block.rows) <= rows && (cols == s.block.rows[1].width || cols == next.width)
	isSetApart := s.block.afterGap && !s.block.spaced
	if fitsSize && next.width > 1 && !isSetApart {
		return false
	}
	_, fault := tilesOf(s.block.rows)
	return fault == nil
}

// canShareGrid reports whether one or two numbers could be the first row of a grid
// that has the next row: a full one, or one that is short because it has the blank.
func canShareGrid(first, next row) bool {
	numbers := first.filled()
	top, end := numbers[0].value, numbers[first.width-1].value
	clashes := func(c cell) bool {
		isSecondBlank := c.isBlank() && first.width < next.width
		return c.value == top || c.value == end || isSecondBlank
	}
	switch {
	case next.packed, next.bracketed, next.width > first.width+1:
		return false
	case slices.ContainsFunc(next.cells, clashes):
		return false
	case first.width == 1: // a tile and the blank, of two columns
		return next.width == 2 && top <= 2*grid.MaxSide
	}
	partedAlike := first.delimiter == next.delimiter || next.delimiter == 0
	return top != end && partedAlike
}

// takeHeader removes the first row as a header, and adds the others again.
func (s *Parser) takeHeader(next row) {
	header := s.header()
	rest := s.clearRows()[1:]
	s.block = block{}
	width := next.width
	if len(rest) > 0 {
		width = max(width, rest[0].width) // one of them may lack the blank
	}
	s.applyHeader(header, width)
	for _, r := range rest {
		s.add(r)
	}
}

// applyHeader takes the meaning of a header above rows of a width. A lone number is a size if it
// is that width, and otherwise a count.
func (s *Parser) applyHeader(header row, width int) {
	numbers := header.filled()
	first := numbers[0]
	switch {
	case len(numbers) == 2:
		s.setSize(header.span, grid.Shape{Rows: first.value, Cols: numbers[1].value})
	case first.value == width && width > 1:
		s.setSize(header.span, grid.Shape{Rows: width, Cols: width})
		s.flatSize = grid.Shape{}
	case first.value > maxCount:
		s.spoilFromHeader(header.fault(fmt.Sprintf("%s is too large for a size (%d) or a count of boards (%d)",
			first.quote(), grid.MaxSide, maxCount)))
	case len(s.counts.above) >= 2 && width == 1:
		s.spoil(header.fault("numbers stand one to a line: put their size above them, and each tile once"))
	}
	if s.block.state != sound {
		return
	}
	const mostKept = 4 // one more than can have a meaning
	if header.width == 1 && len(s.counts.above) < mostKept {
		s.counts.above = append(s.counts.above, first)
	}
	if first.value > 0 { // judges end their input with a 0
		s.headerAt = header.span
	}
}

// setSize gives a size to the next block, and to the flat lists that follow.
func (s *Parser) setSize(at span, size grid.Shape) {
	if err := size.Check(); err != nil {
		s.spoilFromHeader(at.fault(at.quote() + ": " + err.Error()))
		return
	}
	s.block.size = size
	s.block.sizeAt = at
	s.flatSize = size
}

// spoilFromHeader voids the block that is still to come.
func (s *Parser) spoilFromHeader(fault *syntax.Error) {
	s.spoil(fault)
	s.block.state = spoiltAhead
}
