package boardtext

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// header returns the block's first row as a header would be read: with digits not unpacked.
func (s *Scanner) header() row {
	if first := s.rows[0]; !first.packed {
		return first
	}
	return newRow(s.rows[0].span)
}

// holdsHeader reports whether the block starts with one or two plain numbers, which
// may be a size or a count. Digits that spell a board, or nearly, are neither.
func (s *Scanner) holdsHeader() bool {
	if len(s.rows) == 0 || s.rows[0].width > 2 && !s.rows[0].packed || s.rows[0].bracketed || s.size.Rows > 0 {
		return false
	}
	if first := s.rows[0]; first.packed && (len(s.rows) > 1 || s.isBoard(first) || resemblesBoard(first)) {
		return false
	}
	return !s.header().cells[0].isEmpty() && !slices.ContainsFunc(s.header().filled(), func(c cell) bool { return !isDigits(c.text()) })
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
	return r.width >= 6 && r.width <= 9 && distinct >= r.width-1 || (r.width == 9 || r.width == 16) && 2*distinct > r.width
}

// fitsHeader reports whether the first row would be a header for the next. A lone
// number always would; two must give that row's length or width.
func (s *Scanner) fitsHeader(next row) bool {
	numbers := s.header().filled()
	if len(numbers) == 1 {
		return true
	}
	rows, cols := numbers[0].value, numbers[1].value
	if (grid.Shape{Rows: rows, Cols: cols}).Check() != nil {
		return false
	}
	return slices.Contains([]int{rows, cols, cols - 1, rows * cols, rows*cols - 1}, next.width)
}

// reviewFirstRow makes a header of the first row, once the next shows that it
// cannot be part of the board.
func (s *Scanner) reviewFirstRow(next row) {
	if !s.holdsHeader() {
		return
	}
	first := s.rows[0]
	if first.packed && next.packed && !next.bracketed && first.width == next.width {
		return // rows of digits
	}
	if first.packed { // one number after all
		s.clearRows()
		first = newRow(first.span)
		s.rows = []row{first}
		s.mark(first, true)
	}
	if !canShareGrid(first, next) && s.fitsHeader(next) && !s.isWholeBefore(next) {
		s.takeHeader(next)
	}
}

// isWholeBefore reports whether the block, first row and all, is a board that the
// next row follows: after a gap, as a header, or where no size would fit.
func (s *Scanner) isWholeBefore(next row) bool {
	if len(s.rows) < 2 {
		return false
	}
	first := s.rows[0].filled()
	rows, cols := first[0].value, first[len(first)-1].value
	if len(s.rows) <= rows && (cols == s.rows[1].width || cols == next.width) && next.width > 1 && (!s.afterGap || s.spaced) {
		return false
	}
	_, fault := tilesOf(s.rows)
	return fault == nil
}

// canShareGrid reports whether one or two numbers could be the first row of a grid
// that has the next row: a full one, or one that is short because it has the blank.
func canShareGrid(first, next row) bool {
	numbers := first.filled()
	clashes := func(c cell) bool {
		return c.value == numbers[0].value || c.value == numbers[first.width-1].value || c.isBlank() && first.width < next.width
	}
	switch {
	case next.packed || next.bracketed || next.width > first.width+1 || slices.ContainsFunc(next.cells, clashes):
		return false
	case first.width == 1:
		return next.width == 2 && numbers[0].value <= 2*grid.MaxSide
	}
	return numbers[0].value != numbers[1].value && (first.delimiter == next.delimiter || next.delimiter == 0)
}

// takeHeader removes the first row as a header. A lone number is a size if it is
// the next row's width, and otherwise a count, which the boards need not match.
func (s *Scanner) takeHeader(next row) {
	header := s.header()
	rest := s.clearRows()[1:]
	s.block = block{}
	if len(rest) > 0 && rest[0].width >= next.width-1 {
		next.width = max(next.width, rest[0].width)
	}
	switch numbers := header.filled(); {
	case len(numbers) == 2:
		s.setSize(header.span, grid.Shape{Rows: numbers[0].value, Cols: numbers[1].value})
	case numbers[0].value == next.width && next.width > 1:
		s.setSize(header.span, grid.Shape{Rows: next.width, Cols: next.width})
		s.flatSize = grid.Shape{}
	case numbers[0].value > maxCount:
		s.spoilFromHeader(header.fault(fmt.Sprintf("%s is too large for a size (%d) or a count of boards (%d)", numbers[0].quote(), grid.MaxSide, maxCount)))
	case s.headers >= 2 && next.width == 1:
		s.spoil(header.fault("numbers stand one to a line: write each row, or each board, on a line"))
	}
	if s.headers++; header.filled()[0].value > 0 && !s.spoilt { // judges end their input with a 0
		s.headerAt = header.span
	}
	for _, r := range rest {
		s.add(r)
	}
}

func (s *Scanner) setSize(at span, size grid.Shape) {
	if err := size.Check(); err != nil {
		s.spoilFromHeader(at.fault(at.quote() + ": " + err.Error()))
		return
	}
	s.size, s.sizeAt, s.flatSize = size, at, size
}

// spoilFromHeader voids the block that is still to come.
func (s *Scanner) spoilFromHeader(fault *Fault) {
	s.spoil(fault)
	s.awaited = true
}
