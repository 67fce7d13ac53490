package freeform

import (
	"cmp"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A lookahead is the queue of segments that have not been parsed yet.
type lookahead struct {
	segments  []segment
	exhausted bool // peek has been asked for a segment that has not arrived
	retryAt   int  // the length at which parsing is next tried
}

// peek returns segment i, or the zero segment.
func (q *lookahead) peek(i int) *segment {
	if i >= len(q.segments) {
		q.exhausted = true
		return &segment{}
	}
	return &q.segments[i]
}

// A form is a way of writing boards that only shows over several lines. If the queue starts with it,
// the form returns the number of segments that it takes, and a function that reads them.
//
// A form changes nothing itself. If it peeks beyond the queue, its answer is discarded, and it is asked
// again when there is more. So the result never depends on how the lines arrived.
type form func(*Parser) (n int, read func())

var forms = []form{
	(*Parser).sideBySide, (*Parser).column, (*Parser).spacedDigits, (*Parser).letterGrid, (*Parser).header,
}

// parse reads as much of the queue as can be decided, or if atEnd is true, all of it.
func (p *Parser) parse(atEnd bool) {
	q := &p.queue
	for len(q.segments) > 0 {
		first := q.peek(0)
		p.skipEmptyLines(first.emptyLines)
		if first.emptyLines = 0; first.isRow() && p.brackets.depth == 0 {
			p.endBlockBefore(first.rows[0])
		}
		n, read := p.matchForm()
		if q.exhausted && !atEnd {
			break
		}
		if n == 0 {
			p.readSegment(first)
		} else {
			read()
		}
		if n = max(n, 1); n < len(q.segments) {
			q.segments = q.segments[n:]
		} else {
			q.segments = slices.Delete(q.segments, 0, n) // which keeps the array for the next line
		}
	}
	// A long lookahead is tried again only when it has grown by a fraction, which keeps the time linear.
	q.retryAt = len(q.segments) + len(q.segments)/8
}

// matchForm returns the answer of the first form that matches, or that needs more lookahead.
func (p *Parser) matchForm() (n int, read func()) {
	p.queue.exhausted = false
	for i := 0; i < len(forms) && n == 0 && p.brackets.depth == 0 && p.queue.peek(0).class != tileCosts; i++ {
		n, read = forms[i](p)
	}
	return n, read
}

// atBoardStart reports whether the next row would be the first of a block.
func (p *Parser) atBoardStart() bool { return len(p.block.rows) == 0 && !p.block.failed }

// column matches a board with one number to a line, below its size or of a size that is known.
func (p *Parser) column() (int, func()) {
	if len(p.block.rows) > 0 {
		return 0, nil
	}
	start, cells := 1, tokens(nil)
	var shape grid.Shape
	if first := p.queue.peek(0); first.isRow() && first.rows[0].width <= 2 {
		shape = shapeOf(first.rows[0])
		cells = p.columnCells(start, shape)
	}
	if cells == nil {
		start, shape = 0, cmp.Or(p.block.size, p.Size)
		cells = p.columnCells(start, shape)
	}
	if cells == nil {
		return 0, nil
	}
	return start + len(cells), func() { p.addBoard(rowsOf(cells, shape.Cols)) }
}

// columnCells returns the cells of a board of a shape that are one to a segment from start on, or nil.
func (p *Parser) columnCells(start int, shape grid.Shape) (cells tokens) {
	if !isValid(shape) {
		return nil
	}
	var seen tileSet
	repeats := 0
	for i := range shape.Cells() {
		s := p.queue.peek(start + i)
		ts := s.trim(padding)
		if s.class == label || len(ts) != 1 || ts[0].value < 0 || ts[0].value > maxCells {
			return nil
		}
		if seen.has(ts[0].value) {
			repeats++
		}
		if repeats > 1 { // Tiles from 0 with -1 for the blank give one.
			return nil
		}
		cells = append(cells, ts[0])
		seen.add(ts[0].value)
	}
	if !isPermutation(cells, shape) {
		return nil
	}
	return cells
}

// maxSmallSide is the most rows or columns of a grid whose tiles are one character each.
const maxSmallSide = 5

var digitsWithSpace = syntax.LazyRegexp(`^([1-9]{2,5}|[1-9]{1,3}[ -][1-9]{1,3})$`)

// spacedDigits matches rows of digits, one of which has a space or a dash for the blank.
func (p *Parser) spacedDigits() (int, func()) {
	if len(p.block.rows) > 0 && p.block.rows[0].packed {
		return 0, nil
	}
	var lines []span
	for blanks := 0; len(lines) < maxSmallSide; {
		s := p.queue.peek(len(lines))
		line := s.trim(tab).span()
		blanks += len(s.trim(tab)) - 1
		if !s.isRow() || len(line.text()) > maxSmallSide || blanks > 1 || !digitsWithSpace().MatchString(line.text()) {
			break
		}
		lines = append(lines, line)
	}
	for n := len(lines); n >= 2; n-- {
		if rows := characterGrid(lines[:n]); rows[0].width >= 3 && cellsOf(rows).hasBlank() && isGrid(rows) {
			return n, func() { p.addBoard(rows) }
		}
	}
	return 0, nil
}

// characterGrid returns a cell for each character in the rectangle around some lines. A space is a blank.
func characterGrid(lines []span) []row {
	from, to := huge, 0
	for _, l := range lines {
		from, to = min(from, l.from), max(to, l.to)
	}
	to = min(to, from+grid.MaxSide)
	var cells tokens
	for _, l := range lines {
		for col := from; col < to; col++ {
			if c := (span{l.line, col, col + 1}); col >= l.from && col < l.to && c.text() != " " {
				cells = append(cells, newCell(c))
			} else {
				cells = append(cells, token{l.slice(0, 0), tile, 0})
			}
		}
	}
	return rowsOf(cells, to-from)
}
