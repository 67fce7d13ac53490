package freeform

import (
	"fmt"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A block is the rows that so far seem to be one board.
//
// Each new row may show that the first was a header (header.go), or that the board is over
// (boundary.go). The block is then settled: its board or its fault is delivered, and a new one begins.
// A fault that is plain sooner spoils the block, so that one slip is reported once.
type block struct {
	rows  []row
	bytes int // of the lines that they came from

	size   grid.Shape // that a header gave, or zero
	sizeAt span

	afterGap bool // an empty line has come since the last row
	spaced   bool // an empty line stands between its rows
	repeats  bool // it has a tile twice
	state    blockState
}

type blockState uint8

const (
	sound       blockState = iota
	spoilt                 // its fault has been reported, and the rest of it is ignored
	spoiltAhead            // the fault was in its header, and no row has come yet
)

const (
	maxCount     = 99_999_999 // of boards, in a header
	tooManyCells = "there are more cells than a board of 256x256 has"
)

// addRows adds what one line or one pair of brackets held. Several rows are a whole board.
func (s *Parser) addRows(rows []row) {
	switch boards := s.boardsIn(rows); {
	case boards != nil:
		for _, board := range boards {
			s.addBoard(board)
		}
	case len(rows) == 1:
		s.add(rows[0])
	default:
		s.addBoard(rows)
	}
}

// addBoard adds rows that are a block by themselves.
func (s *Parser) addBoard(rows []row) {
	if s.holdsHeader() && s.fitsHeader(rows[0]) {
		s.takeHeader(rows[0])
	} else if len(s.block.rows) > 0 {
		s.settle()
	}
	if s.block.state != spoiltAhead {
		s.block.state = sound
		s.block.rows = rows
	}
	s.settlePromptly()
}

// add puts a row in the present block, or starts the next with it.
func (s *Parser) add(r row) {
	if r.width == 0 {
		return
	}
	given := r
	if packed, ok := r.unpacked(); ok && s.block.continuesPacked() {
		r = packed
	}
	s.reviewFirstRow(r)
	if s.block.state != sound {
		s.block.state = spoilt
		return
	}
	if len(s.block.rows) > 0 && s.startsAnother(r) {
		followsItsLike := len(s.block.rows) == 1 && s.block.rows[0].width == r.width
		s.indexed = s.indexed || followsItsLike && s.showsIndex(r)
		s.settle()
		s.add(given)
		return
	}
	s.extend(r)
}

// continuesPacked reports whether a run of digits in the next row would be a cell for each digit.
// Under a row of one or two numbers it is more likely a number too.
func (b *block) continuesPacked() bool {
	return len(b.rows) == 0 || b.rows[0].packed || b.widest() > 2
}

// extend puts a row that belongs to the block at its end.
func (s *Parser) extend(r row) {
	b := &s.block
	b.repeats = b.repeats || s.seen.countIn(r) > 0
	b.spaced = b.spaced || b.afterGap && len(b.rows) > 0
	b.afterGap = false
	b.rows = append(b.rows, r)
	s.seen.set(r, true)

	tooTall := len(b.rows) > grid.MaxSide+1 // with one that may be a header
	tooWide := len(b.rows) > 1 && r.width > grid.MaxSide
	switch {
	case tooTall || tooWide:
		s.spoil(r.fault(fmt.Sprintf("a board has at most %d rows and columns", grid.MaxSide)))
	case len(b.rows) == 1 && s.hasGivenLength(r):
		s.settlePromptly()
	}
}

// widest returns the width of the block's full rows.
func (b *block) widest() (width int) {
	for _, r := range b.rows[:min(len(b.rows), 2)] { // only one row can be short
		width = max(width, r.width)
	}
	return width
}

// clearRows empties the block, and returns what it held.
func (s *Parser) clearRows() []row {
	rows := s.block.rows
	for _, r := range rows {
		s.seen.set(r, false)
	}
	s.block.rows = nil
	s.block.bytes = 0
	s.block.repeats = false
	s.block.spaced = false
	return rows
}

// spoil reports a fault in the present block, and ignores the rest of it.
func (s *Parser) spoil(fault *syntax.Error) {
	if s.block.state == sound {
		s.clearRows()
		s.block = block{state: spoilt}
		s.nest.inner = nil
		s.deliver(nil, fault)
	}
}

// settle ends the block, and delivers its board or its fault.
func (s *Parser) settle() {
	mayHaveCount := s.holdsHeader() && s.header().width == 1
	if mayHaveCount && len(s.block.rows) == 1 {
		s.takeHeader(row{}) // a count, with a title or the end after it
		return
	}
	board, fault := s.resolve()
	if fault != nil && mayHaveCount && len(s.block.rows) > 2 {
		s.takeHeader(s.block.rows[1]) // the rest may be a board without it
		s.settle()
		return
	}
	rows := s.clearRows()
	s.block = block{}
	if note := noteOf(rows); note.line != nil {
		s.announce(roleOf(note), note.trim(" \t"))
	}
	if board == nil && (fault == nil || s.deliverGroups(rows)) {
		return
	}
	s.deliver(board, fault)
}

// noteOf returns what stands in the margin of some rows, or the zero span.
func noteOf(rows []row) span {
	for _, r := range rows {
		if r.line.note.line != nil {
			return r.line.note
		}
	}
	return span{}
}

// settlePromptly ends a block that can only be whole, and so need not wait for the next line.
func (s *Parser) settlePromptly() {
	had := len(s.block.rows) > 0
	s.settle()
	if had {
		s.pairer.MarkComplete()
	}
}

// endBlock ends the block at something that no board can run across.
func (s *Parser) endBlock() {
	s.closeBrackets()
	if len(s.block.rows) > 0 {
		s.settle()
	}
	if s.block.state != sound {
		s.block = block{}
	}
}

// gap notes an empty line. It ends no board, since some grids are spaced out.
func (s *Parser) gap() {
	s.emptyLines++
	s.block.afterGap = true
	if len(s.nest.inner) > 0 && s.emptyLines > 1 {
		s.endBlock()
	}
	if s.block.state == spoilt && s.nest.depth == 0 {
		s.block = block{}
	}
}
