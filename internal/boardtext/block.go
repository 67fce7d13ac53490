package boardtext

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A block is the rows that so far seem to be one board.
type block struct {
	rows  []row
	bytes int // of the lines that they came from

	size   grid.Shape // that a header gave, or zero
	sizeAt span

	afterGap bool // an empty line has come since the last row
	spaced   bool // an empty line stands between its rows
	repeats  bool // it has a tile twice
	awaited  bool // the fault was in its header, and no row has come yet
	spoilt   bool // its fault has been reported, and the rest of it is ignored
}

const (
	maxCount     = 99_999_999 // of boards, in a header
	tooManyCells = "there are more cells than a board of 256x256 has"
)

// addRows adds what one line or one pair of brackets held. Several rows are a whole board.
func (s *Scanner) addRows(rows []row) {
	if len(rows) == 1 {
		s.add(rows[0])
		return
	}
	if s.holdsHeader() && s.fitsHeader(rows[0]) {
		s.takeHeader(rows[0])
	} else if len(s.rows) > 0 {
		s.settle()
	}
	if !s.awaited {
		s.spoilt, s.rows = false, rows
	}
	s.settlePromptly()
}

// add puts a row in the present block, or starts the next with it.
func (s *Scanner) add(r row) {
	if r.width == 0 {
		return
	}
	given := r
	if packed, ok := r.unpacked(); ok && (len(s.rows) == 0 || s.rows[0].packed || s.widest() > 2) {
		r = packed
	}
	s.reviewFirstRow(r)
	if s.spoilt {
		s.awaited = false
		return
	}
	if len(s.rows) > 0 && s.startsAnother(r) {
		s.indexed = s.indexed || len(s.rows) == 1 && s.rows[0].width == r.width && s.showsIndex(r)
		s.settle()
		s.add(given)
		return
	}
	s.extend(r)
}

func (s *Scanner) extend(r row) {
	s.repeats = s.repeats || s.countSeen(r) > 0
	s.spaced, s.afterGap = s.spaced || s.afterGap && len(s.rows) > 0, false
	s.rows = append(s.rows, r)
	s.mark(r, true)
	switch {
	case len(s.rows) > grid.MaxSide+1 || len(s.rows) > 1 && r.width > grid.MaxSide:
		s.spoil(r.fault(fmt.Sprintf("a board has at most %d rows and columns", grid.MaxSide)))
	case len(s.rows) == 1 && s.hasGivenLength(r):
		s.settlePromptly()
	}
}

func (s *Scanner) mark(r row, seen bool) {
	for _, c := range r.cells {
		if c.value >= 0 && c.value <= maxCells {
			if c.value >= len(s.seen) {
				s.seen = append(s.seen, make([]bool, c.value+1-len(s.seen))...)
			}
			s.seen[c.value] = seen
		}
	}
}

// countSeen returns how many of a row's tiles the block already has.
func (s *Scanner) countSeen(r row) (count int) {
	for _, c := range r.cells {
		if c.value >= 0 && c.value < len(s.seen) && s.seen[c.value] {
			count++
		}
	}
	return count
}

func (b *block) widest() (width int) {
	for _, r := range b.rows[:min(len(b.rows), 2)] { // only one row can be short
		width = max(width, r.width)
	}
	return width
}

// startsAnother reports whether a row belongs to the next board. No board has a
// tile twice, so a row made mostly of tiles already seen does; one repeat is more
// likely a slip, and stays where it can be reported.
func (s *Scanner) startsAnother(r row) bool {
	seen, width := s.countSeen(r), s.widest()
	switch {
	case r.bracketed != s.rows[0].bracketed:
		return true
	case len(s.rows) == 1 && s.holdsHeader():
		return false
	case len(s.rows) == s.size.Rows, s.hasGivenLength(r):
		return true
	case 2*seen > r.width, len(s.rows) == 1 && width > 2 && 2*seen > width:
		return true
	case s.afterGap && grid.Abs(r.width-width) > 1:
		return true
	case s.afterGap && len(s.rows) > 1 && !s.spaced && (seen > 0 || s.repeats):
		return true
	}
	return r.width != width && s.isFinished(r)
}

// isFinished reports whether the block is a board that a row of another width
// should not spoil: a flat list, or a grid that is square or set apart from the row.
func (s *Scanner) isFinished(next row) bool {
	hasBlank := slices.ContainsFunc(s.rows, row.hasBlank)
	if len(s.rows) == 1 {
		// With no blank written, it may be the top of a grid whose rows differ by an empty cell.
		return s.isBoard(s.rows[0]) && (hasBlank || grid.Abs(next.width-s.widest()) > 1)
	}
	_, fault := tilesOf(s.rows)
	return fault == nil && hasBlank && (len(s.rows) == s.widest() || s.afterGap)
}

// clearRows empties the block, and returns what it held.
func (s *Scanner) clearRows() []row {
	rows := s.rows
	for _, r := range rows {
		s.mark(r, false)
	}
	s.rows, s.bytes, s.repeats, s.spaced = nil, 0, false, false
	return rows
}

// spoil reports a fault in the present block, and ignores the rest of it.
func (s *Scanner) spoil(fault *Fault) {
	if !s.spoilt {
		s.clearRows()
		s.block, s.inner = block{spoilt: true}, nil
		s.deliver(nil, fault)
	}
}

// settle ends the block, and delivers its board or its fault.
func (s *Scanner) settle() {
	if len(s.rows) == 1 && s.holdsHeader() && s.header().width == 1 {
		s.takeHeader(row{}) // a count, with a title or the end after it
		return
	}
	board, fault := s.resolve()
	if fault != nil && len(s.rows) > 2 && s.holdsHeader() && s.fitsHeader(s.rows[1]) && s.header().width == 1 {
		s.takeHeader(s.rows[1])
		s.settle()
		return
	}
	s.clearRows()
	s.block = block{}
	if board != nil || fault != nil {
		s.deliver(board, fault)
	}
}

// settlePromptly ends a block that can only be whole, and so need not wait for the next line.
func (s *Scanner) settlePromptly() {
	had := len(s.rows) > 0
	s.settle()
	s.prompt = s.prompt || had
}

// endBlock ends the block at something that no board can run across.
func (s *Scanner) endBlock() {
	s.closeBrackets()
	if len(s.rows) > 0 {
		s.settle()
	}
	if s.spoilt {
		s.block = block{}
	}
}

// gap notes an empty line. It ends no board, since some grids are spaced out.
func (s *Scanner) gap() {
	s.emptyLines++
	s.afterGap = true
	if len(s.inner) > 0 && s.emptyLines > 1 {
		s.endBlock()
	}
	if s.spoilt && !s.awaited && s.depth == 0 {
		s.block = block{}
	}
}
