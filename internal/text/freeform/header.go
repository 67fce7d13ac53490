package freeform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// maxCount is the most boards that a header may announce.
const maxCount = 99_999_999

// headers holds what the sizes and counts so far say about the boards to come.
type headers struct {
	listShape grid.Shape // the last size, which holds for flat lists until the next
	pending   span       // the last header, if no board has come since
	mention   span       // the last size in a title or a label, which is not read
	numbers   tokens     // the lone numbers since the last board

	count       token // a number that can only be a count of boards
	countedFrom int   // the number of grids before it
}

// header matches a line of one or two numbers. It is a size if the rows below it are a board of that
// size, and otherwise the top of a board if it makes one with them. Failing both, a lone number is a
// count, and two numbers are a size if they suit the next row.
func (p *Parser) header() (int, func()) {
	if !p.atBoardStart() || p.block.size.Rows > 0 || !p.mayBeHeader() {
		return 0, nil
	}
	first := p.queue.peek(0).rows[0]
	size := shapeOf(first)
	sized, _, _ := p.peekGrid(1, size)
	below, next, _ := p.peekGrid(1, grid.Shape{})
	whole, _, standsApart := p.peekGrid(0, grid.Shape{})
	digits, _ := next.unpack()
	widths := []int{0, size.Rows, size.Cols, size.Cols - 1, size.Cells(), size.Cells() - 1}
	switch {
	case isValid(size) && !standsApart && (sized == size || below == grid.Shape{Rows: size.Cols, Cols: size.Rows}):
		return 1, func() { p.readHeader(first, true) }
	case whole.Rows > 0, first.width == 2 && (!isValid(size) ||
		!slices.Contains(widths, next.width) && !slices.Contains(widths, digits.width)):
		return 1, func() { p.block.add(first) } // as numbers, and not as digits to unpack
	}
	isSize := first.width == 2 || size.Cols > 2 && size.Cols == next.width
	return 1, func() { p.readHeader(first, isSize) }
}

// peekGrid returns the shape of the grid that starts at a segment, or the zero Shape if it is not valid.
// It also returns the first row there, and whether an empty line sets a valid grid apart from what follows.
// The size is what a header above the grid would give.
func (p *Parser) peekGrid(start int, size grid.Shape) (_ grid.Shape, first row, standsApart bool) {
	b := block{size: size}
	for i := start; len(b.rows) <= grid.MaxSide && (len(b.rows) < size.Rows || size.Rows == 0); i++ {
		s := p.queue.peek(i)
		if b.afterGap = b.afterGap || s.emptyLines > 0; s.class == horizontalRule {
			continue
		}
		next, continues := p.leadingRow(s)
		if len(b.rows) == 0 {
			first = next
		}
		if next = b.unpack(next); i == 0 {
			next = first
		}
		if !continues || len(b.rows) > 0 && p.startsNext(&b, next) {
			break
		}
		b.add(next)
	}
	if len(b.rows) > 1 {
		if g, err := parseGrid(b.rows); err == nil {
			return g.Shape, first, b.afterGap && !b.spaced
		}
	}
	return grid.Shape{}, first, false
}

// mayBeHeader reports whether the first segment is one or two plain numbers. Digits are not, if they
// are a row of a grid of digits, or spell a board. Nor are they if they nearly do, since a board with
// a mistake in it must be reported.
func (p *Parser) mayBeHeader() bool {
	s := p.queue.peek(0)
	if !s.isRow() || s.rows[0].width > 2 || s.rows[0].cells[0].isEmpty() || p.splitBoards(s.rows) != nil ||
		slices.ContainsFunc(s.rows[0].filled(), func(c token) bool { return !c.isNumber() }) {
		return false
	}
	digits, ok := s.rows[0].unpack()
	if !ok {
		return true
	}
	n := digits.width
	distinct := len(slices.Compact(slices.Sorted(slices.Values([]byte(digits.cells.text())))))
	if p.isWholeBoard(digits) || n >= minPacked && n <= 9 && distinct >= n-1 || (n == 9 || n == 16) && 2*distinct > n {
		return false
	}
	next := p.queue.peek(1)
	if next.class == horizontalRule {
		next = p.queue.peek(2)
	}
	below, continues := p.leadingRow(next)
	below, ok = below.unpack()
	return !continues || !ok || below.width != n
}

// leadingRow returns the first row of a segment, or the zero row, and reports whether that could
// continue a grid above it.
func (p *Parser) leadingRow(s *segment) (_ row, continues bool) {
	ts, _, _ := s.cut(arrow)
	if s.class != plainCells && s.class != nestedCells || !ts.has(content) || sizeOrGameID().MatchString(s.text()) {
		return row{}, false
	}
	if ts.has(bracket) {
		return firstRow(ts), false
	}
	rows := splitRows(ts)
	if boards := p.splitBoards(rows); boards != nil {
		return boards[0][0], false
	}
	return rows[0], len(rows) == 1
}

func shapeOf(header row) grid.Shape {
	sides := header.filled()
	return grid.Shape{Rows: sides[0].value, Cols: sides[len(sides)-1].value}
}

// readHeader applies a size, or a lone number that may be a count.
func (p *Parser) readHeader(header row, isSize bool) {
	h, number := &p.headers, header.filled()[0]
	p.isAnnotated = p.isAnnotated || header.width == 1 && (!isSize || number.value == 2)
	switch {
	case isSize:
		if p.setSize(header.span, shapeOf(header)); header.width == 2 {
			return
		}
		h.listShape = grid.Shape{}
	case number.value > maxCount:
		p.fail(header.errorf("%s is too large for a size (%d) or a count of boards (%d)",
			number.quote(), grid.MaxSide, maxCount))
		p.block.hasSkipped = false
	case len(h.numbers) == 2:
		err := header.errorf("numbers stand one to a line: put their size above them, and each tile once")
		p.fail(blameComment(append(h.numbers, number), nil, err))
	}
	if p.block.failed {
		return
	}
	if h.numbers = append(h.numbers, number); number.value > 0 { // Online judges end their input with a 0.
		h.pending = header.span
	}
}

// setSize gives a size to the next block, and to the flat lists that follow.
func (p *Parser) setSize(at span, size grid.Shape) {
	if err := size.Check(); err != nil {
		p.fail(at.errorf("%s: %v", at.quote(), err))
		p.block.hasSkipped = false
		return
	}
	p.block.size, p.block.sizeLine = size, at.line.number
	p.headers.listShape, p.headers.pending = size, at
}

// A size such as "3x4", or a game ID such as "3x2:4,1,2,5,0,3".
var sizeOrGameID = syntax.LazyRegexp(`^[\s,;]*([1-9]\d{0,2}) ?[xX] ?(\d{1,3})(:\d[\d,]*)?[\s,;]*$`)

// readSize reads a size with an x in it, or a game ID, and reports whether s was one.
func (p *Parser) readSize(s *segment) bool {
	if !s.isRow() || !strings.ContainsAny(s.text(), "xX") || p.brackets.depth > 0 && !s.has(colon) {
		return false
	}
	match := sizeOrGameID().FindStringSubmatch(s.text())
	if match == nil {
		return false
	}
	r := s.rows[0]
	first, _ := strconv.Atoi(match[1])
	second, _ := strconv.Atoi(match[2])
	if _, _, list := s.cut(colon); list != nil {
		p.endBoard()
		p.readGameID(r.span, grid.Shape{Rows: second, Cols: first}, newRow(list))
		return true
	}
	// In a row such as "1 x 2", or "7x8" below other digits, the x is the blank.
	rows := p.block.rows
	amongDigits := len(rows) > 0 && rows[0].packed && rows[0].width == len(r.text()) && !cellsOf(rows).hasBlank()
	if first != second && (amongDigits || r.width > 1) {
		return false
	}
	p.endBoard()
	p.indexed = false
	p.setSize(r.span, grid.Shape{Rows: first, Cols: second})
	return true
}

func (p *Parser) readGameID(at span, shape grid.Shape, list row) {
	if err := shape.Check(); err != nil {
		p.emit(nil, at.errorf("%v", err))
	} else if list.width != shape.Cells() {
		p.emit(nil, list.errorf("this game ID has %d cells, not %d", list.width, shape.Cells()))
	} else {
		p.addBoard(rowsOf(list.filled(), shape.Cols))
	}
}

// checkNumbers returns an error unless each of the lone numbers above a grid has a meaning. The grid
// is the index-th of the input. One number alone may be anything: a size, a count or the puzzle's name.
// But some formats have a second that says where the blank belongs, and to ignore that would change
// the goal.
func (h *headers) checkNumbers(g *syntax.Grid, index int) *syntax.Error {
	if len(h.numbers) < 2 {
		return nil
	}
	first, second := h.numbers[0], h.numbers[1]
	var count token
	isSide := func(t token) bool { return g.Rows == g.Cols && t.value == g.Rows }
	isName := func(t token) bool { return t.value == g.Cells()-1 || t.value == g.Cells() }
	switch {
	case first.value == g.Rows && second.value == g.Cols, first.value == g.Cols && second.value == g.Rows:
	case isName(first) && isSide(second), isSide(first) && isName(second):
	case first.value == index && (isSide(second) || isName(second)):
	case isSide(second), isName(second), second.value == index:
		count = first
	case isSide(first):
		count = second
	default:
		return second.errorf("%s, under %s on line %d, is neither a size nor a count of boards; "+
			"if it is the blank's home, remove it and give the goal", second.quote(), first.quote(), first.line.number)
	}
	if h.count.line == nil {
		h.count, h.countedFrom = count, index-1
	}
	return nil
}

// checkCount returns an error if a count has proved wrong. It may count a board and its goal as one.
func (h *headers) checkCount(grids int) *syntax.Error {
	grids -= h.countedFrom
	if h.count.line == nil || grids == h.count.value || grids == 2*h.count.value {
		return nil
	}
	return h.count.errorf("%s is not the size, nor the count of the boards, which is %d", h.count.quote(), grids)
}
