package freeform

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A tileSet is a set of tiles, as bits. It ignores values that no tile can have.
type tileSet []uint64

func (s tileSet) has(tile int) bool {
	return tile >= 0 && tile/64 < len(s) && s[tile/64]>>(tile%64)&1 == 1
}

func (s *tileSet) add(tile int) {
	if tile < 0 || tile > maxCells {
		return
	}
	for tile/64 >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[tile/64] |= 1 << (tile % 64)
}

// A block is the rows that so far seem to be one board.
type block struct {
	rows []row
	seen tileSet

	size     grid.Shape // from a header, or zero
	sizeLine int

	afterGap  bool // an empty line has come since the last row
	spaced    bool // an empty line stands between two of the rows
	hasRepeat bool // a tile is in two of the rows

	repeatedCells int // how many have the same tile as an earlier one

	// After an error that is found before the block ends, the rest of it is skipped.
	failed, hasSkipped bool
}

func (b *block) add(r row) {
	b.hasRepeat = b.hasRepeat || b.repeats(r) > 0
	b.spaced = b.spaced || b.afterGap && len(b.rows) > 0
	b.afterGap = false
	b.rows = append(b.rows, r)
	for _, c := range r.cells {
		if b.seen.has(c.value) {
			b.repeatedCells++
		}
		b.seen.add(c.value)
	}
}

// repeats returns how many of a row's tiles the block already has.
func (b *block) repeats(r row) (n int) {
	for _, c := range r.cells {
		if b.seen.has(c.value) {
			n++
		}
	}
	return n
}

// width returns the width of the block's full rows. Only one row can be short.
func (b *block) width() int { return max(b.rows[0].width, b.rows[min(1, len(b.rows)-1)].width) }

// unpack unpacks a run of digits, unless it follows rows of one or two numbers, and so is a number too.
func (b *block) unpack(r row) row {
	if len(b.rows) == 0 || b.rows[0].packed || b.width() > 2 {
		r, _ = r.unpack()
	}
	return r
}

// note returns the first margin note that names the start or the goal, or else any other.
func (b *block) note() (note span) {
	for _, r := range b.rows {
		if note = cmp.Or(r.line.note, note); note.line != nil && namesBoard(roleOf(note.text())) {
			break
		}
	}
	return note
}

// startsNext reports whether r starts the board after b, which must have a row. The first case that
// applies decides.
func (p *Parser) startsNext(b *block, r row) bool {
	repeats, width, hasOneRow := b.repeats(r), b.width(), len(b.rows) == 1
	switch {
	// Either all the rows of a board are in brackets, or none is.
	case r.bracketed != b.rows[0].bracketed:
		return true
	// The block or the row has the size that was given.
	case len(b.rows) == b.size.Rows, p.hasGivenLength(r), p.endsLooseGoal(b):
		return true
	case repeats > 0 && p.continuesLoosely(b, r):
		return false
	// One or two numbers are no board by themselves.
	case hasOneRow && width <= 2 && !r.bracketed && b.size.Rows == 0:
		return false
	// No board has a tile twice. A few repeats are more likely a mistake, and stay in the block to be
	// reported, but not if they are most of the row, or most of the only row before it.
	case 2*repeats > r.width, hasOneRow && width > 2 && 2*repeats > width:
		return true
	// After an empty line, less is enough: a width that an unwritten blank cannot explain, or any
	// repeat, if the rows so far stood together.
	case b.afterGap && (grid.Abs(r.width-width) > 1 || !hasOneRow && !b.spaced && (repeats > 0 || b.hasRepeat)):
		return true
	}
	return r.width != width && p.isFinished(b, r)
}

// isFinished reports whether b is a board that the next row, which has another width, is no part of.
func (p *Parser) isFinished(b *block, next row) bool {
	hasBlank := slices.ContainsFunc(b.rows, row.hasBlank)
	if len(b.rows) == 1 {
		// With no blank written, it may be the top of a grid whose rows differ by an empty cell.
		return (hasBlank || grid.Abs(next.width-b.width()) > 1) && p.isWholeBoard(b.rows[0])
	}
	return hasBlank && (len(b.rows) == b.width() || b.afterGap) && isGrid(b.rows)
}

// endBlockBefore ends the block if r starts the next board.
func (p *Parser) endBlockBefore(r row) {
	b := &p.block
	if len(b.rows) == 0 || !p.startsNext(b, b.unpack(r)) {
		return
	}
	// The second of two lists can show that the first had an index too.
	if len(b.rows) == 1 && b.rows[0].width == r.width {
		found, ambiguous := p.findIndex(r)
		p.indexed = p.indexed || found && !ambiguous
	}
	p.endBlock()
}

// addRows takes what one line or one pair of brackets holds. Several rows are a whole board.
func (p *Parser) addRows(rows []row) {
	boards := p.splitBoards(rows)
	for _, board := range boards {
		p.addBoard(board)
	}
	if boards == nil && len(rows) > 1 {
		p.addBoard(rows)
	} else if boards == nil && rows[0].width > 0 {
		p.addRow(rows[0])
	}
}

// addRow adds a row to the block, or starts the next block with it.
func (p *Parser) addRow(r row) {
	b := &p.block
	if b.failed {
		b.hasSkipped = true
		return
	}
	p.endBlockBefore(r)
	r = b.unpack(r)
	b.add(r)
	if len(b.rows) > grid.MaxSide || len(b.rows) > 1 && r.width > grid.MaxSide {
		p.fail(r.errorf("a board has at most %d rows and columns", grid.MaxSide))
	} else if len(b.rows) == 1 && p.hasGivenLength(r) {
		p.endWholeBlock()
	}
}

// addBoard takes rows that are a block by themselves.
func (p *Parser) addBoard(rows []row) {
	if p.block.failed && !p.block.hasSkipped { // The error was in this board's header.
		p.block = block{}
		return
	}
	p.endBlock()
	p.block.rows = rows
	p.endWholeBlock()
}

// fail reports an error in the current block, and skips the rest of it.
func (p *Parser) fail(err *syntax.Error) {
	if !p.block.failed {
		p.block, p.brackets.inner = block{failed: true, hasSkipped: true}, nil
		p.emit(nil, err)
	}
}

// endWholeBlock ends a block that cannot be part of a larger one, so that a pipe may have it at once.
func (p *Parser) endWholeBlock() {
	hasRows := len(p.block.rows) > 0
	if p.endBlock(); hasRows {
		p.pairer.MarkComplete()
	}
}

// endBlock emits the board or the error of the current block, if it has begun.
func (p *Parser) endBlock() {
	b := p.block
	if len(b.rows) > 0 || b.failed {
		p.block = block{}
	}
	if len(b.rows) == 0 {
		return
	}
	g, err := p.parseBlock(&b)
	if !slices.ContainsFunc(b.rows, row.hasBlank) {
		err = blameComment(cellsOf(b.rows), g, err)
	}
	if note := b.note(); note.line != nil {
		p.pairer.AddTitle(titleOf(roleOf(note.text()), note))
		p.isAnnotated = true
	}
	if label := b.rows[0].line.label; err != nil && label.line != nil && !isNamed(label.text()) {
		err.Cause += fmt.Sprintf(" (after the label %s)", label.quote())
	}
	if err == nil || slices.ContainsFunc(b.rows, func(r row) bool { return digitGroups(r) == nil }) {
		p.emit(g, err)
		return
	}
	for _, r := range b.rows { // Each row was a board, such as "123 456 780".
		p.emit(parseGrid(digitGroups(r)))
	}
}

// parseBlock returns the board that the rows of b make.
func (p *Parser) parseBlock(b *block) (*syntax.Grid, *syntax.Error) {
	first, last := b.rows[0], b.rows[len(b.rows)-1]
	if len(b.rows) == 1 && (first.width != b.size.Cols || p.isWholeBoard(first)) {
		return p.parseList(first)
	}
	if len(b.rows) < b.size.Rows && len(b.rows) != b.size.Cols {
		return nil, last.errorf("the board ends here, after %d of the %d rows that line %d gives",
			len(b.rows), b.size.Rows, b.sizeLine)
	}
	g, err := parseGrid(b.rows)
	if err != nil && first.line == last.line && !first.bracketed && first.width == last.width+1 && p.mayHaveIndex() {
		return p.parseAfterIndex(b.rows, err)
	}
	return g, err
}

// parseAfterIndex reads a line whose first row is one cell too long as an index and a board. If that
// is no better, it returns err, the error of the plain reading.
func (p *Parser) parseAfterIndex(rows []row, err *syntax.Error) (*syntax.Grid, *syntax.Error) {
	index, hasBlank := rows[0].cells[0], slices.ContainsFunc(rows, row.hasBlank)
	rows = slices.Clone(rows)
	rows[0].cells, rows[0].width = rows[0].cells[1:], rows[0].width-1
	if !index.isNumber() || !p.indexed && (!hasBlank || !isGrid(rows)) {
		return nil, err
	}
	if !p.indexed && len(rows) == 2 && (index.value == 2*rows[0].width || index.value == 2*rows[0].width+1) {
		return nil, index.errorf("it is ambiguous whether %s is an index or the second row lacks a tile: "+
			"add the tile, or a colon after the index", index.quote())
	}
	p.indexed = true
	return parseGrid(rows)
}

// skipEmptyLines takes n empty lines in a row. One does not end a board, since some grids are
// double-spaced. Two do, unless the rows so far may well be the top of a larger grid.
func (p *Parser) skipEmptyLines(n int) {
	b := &p.block
	b.afterGap = b.afterGap || n > 0
	switch {
	case n >= 2 && len(p.brackets.inner) > 0:
		p.endBoard()
	case n == 0 || p.brackets.depth > 0:
	case b.hasSkipped:
		p.endBlock()
	case n >= 2 && !b.spaced && (len(b.rows) > 1 || len(b.rows) == 1 && b.width() > 4):
		g, err := p.parseBlock(b)
		if err == nil && (g.Rows == g.Cols || !b.seen.has(g.Cells())) {
			p.endWholeBlock()
		}
	}
}
