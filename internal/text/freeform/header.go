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
	numbers   tokens     // the lone numbers since the last board

	count       token // a number that can only be a count of boards
	countedFrom int   // the number of grids before it
}

// header matches a line of one or two numbers, which is a size, a count or the top of a narrow board.
func (p *Parser) header() (int, func()) {
	if !p.atBoardStart() || p.block.size.Rows > 0 || !p.mayBeHeader() {
		return 0, nil
	}
	first := p.queue.peek(0).rows[0]
	if width, ok := p.widthBelowHeader(first); ok {
		if width == 2 && first.width == 1 && p.isTallGridBelow() {
			width = 0 // A 2 is then a count, and not the size.
		}
		return 1, func() { p.readHeader(first, width) }
	}
	return 1, func() { p.block.add(first) } // as numbers, and not as digits to unpack
}

// widthBelowHeader reports whether the first row is a header, and returns the width of the rows below
// it. Since "3 2" may also be the top of a narrow board, it follows the block that the row would start,
// until a row shows that the two cannot be one board.
func (p *Parser) widthBelowHeader(first row) (width int, ok bool) {
	var b block
	b.add(first)
	for i := 1; len(b.rows) <= grid.MaxSide+1; i++ {
		s := p.queue.peek(i)
		if b.afterGap = b.afterGap || s.emptyLines > 0; s.class == horizontalRule {
			continue
		}
		next, continues := p.leadingRow(s)
		if next.isSizeOrGameID() {
			next, continues = row{}, false
		}
		if len(b.rows) == 1 && isSizeOrCount(first) && (next.width == 0 || p.startsLetterGrid(i)) {
			return 0, true
		}
		sharesGrid := continues && canShareGrid(first, next)
		if next.width > 0 && !sharesGrid && fitsHeader(first, next) && !p.isBoardBefore(&b, i) {
			return max(width, next.width), true // One of the two may lack the blank.
		}
		if !continues || p.startsNext(&b, next) || next.width > 3 && isGrid(b.rows) {
			break
		}
		b.add(next)
		width = b.rows[1].width
	}
	return width, first.width == 1 && len(b.rows) > 2 && !isGrid(b.rows)
}

// isTallGridBelow reports whether the first segment stands above a board of two columns and more rows.
func (p *Parser) isTallGridBelow() bool {
	var b block
	for i := 1; i <= grid.MaxSide; i++ {
		s := p.queue.peek(i)
		if !s.isRow() || s.rows[0].width != 2 || b.repeats(s.rows[0]) > 0 {
			break
		}
		b.add(s.rows[0])
	}
	return len(b.rows) > 2 && isGrid(b.rows)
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
	if s.class != plainCells && s.class != nestedCells || !ts.has(content) {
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

func isSizeOrCount(header row) bool { return header.width == 1 || isValid(shapeOf(header)) }

// fitsHeader reports whether a header suits the row below it. A count always does. A size must give
// the row's width, in either order and perhaps without the blank, or the length of a list.
func fitsHeader(header, next row) bool {
	size := shapeOf(header)
	next, _ = next.unpack()
	widths := []int{size.Rows, size.Cols, size.Cols - 1, size.Cells(), size.Cells() - 1}
	fits := slices.Contains(widths, next.width) || size.Cols == 2 && next.packed
	return header.width == 1 || isValid(size) && fits
}

// canShareGrid reports whether one or two numbers could be the first row of a grid that has the next
// row: either a full one, or one that is short because it has the blank.
func canShareGrid(first, next row) bool {
	numbers := shapeOf(first)
	clashes := func(c token) bool {
		return c.value == numbers.Rows || c.value == numbers.Cols || c.isBlank() && first.width < next.width
	}
	switch digits, _ := next.unpack(); {
	case next.width > first.width+1, slices.ContainsFunc(next.cells, clashes):
		return false
	case first.width == 1:
		return next.width == 2 && numbers.Rows <= 2*grid.MaxSide
	case digits.width > 3: // too large for a tile of a narrow board
		return false
	}
	return numbers.Rows != numbers.Cols && (first.delimiter == next.delimiter || next.delimiter == 0)
}

// isBoardBefore reports whether b, first row and all, is a board that segment i comes after. It is not
// if its first row, as a size, has room for that segment as a row, unless an empty line sets the two
// apart, or the segment starts the next board, as its header or its first row.
func (p *Parser) isBoardBefore(b *block, i int) bool {
	if len(b.rows) < 2 || !isGrid(b.rows) {
		return false
	}
	size := shapeOf(b.rows[0])
	next, continues := p.leadingRow(p.queue.peek(i))
	fitsWidth := size.Cols == next.width || size.Cols == b.rows[1].width && next.width <= size.Cols+1
	hasRoom := continues && len(b.rows) <= size.Rows && fitsWidth
	if !hasRoom || b.afterGap && !b.spaced {
		return true
	}
	if next.width > 1 {
		return p.startsNarrowGrid(b, next, i)
	}
	below, _ := p.leadingRow(p.queue.peek(i + 1))
	hasSizeAbove := slices.ContainsFunc(p.headers.numbers, func(n token) bool { return n.value == size.Rows })
	return hasSizeAbove || below.width > 1 || !isGrid(append(slices.Clone(b.rows[1:]), next))
}

// startsNarrowGrid reports whether next, which is segment i, is the top of another grid two cells wide.
// It must have a tile that b has below its first row, and a row under it that is not that header again.
func (p *Parser) startsNarrowGrid(b *block, next row, i int) bool {
	var belowHeader block
	for _, r := range b.rows[1:] {
		belowHeader.add(r)
	}
	if next.width != 2 || belowHeader.repeats(next) == 0 {
		return false
	}
	below, continues := p.leadingRow(p.queue.peek(i + 1))
	return continues && below.width == 2 && shapeOf(below) != shapeOf(b.rows[0])
}

// readHeader applies a header that stands above rows of a width. A lone number is a size if it equals
// that width, and otherwise a count.
func (p *Parser) readHeader(header row, width int) {
	h, number := &p.headers, header.filled()[0]
	switch {
	case header.width == 2:
		p.setSize(header.span, shapeOf(header))
		return
	case number.value == width && width > 1:
		p.setSize(header.span, shapeOf(header))
		h.listShape = grid.Shape{}
	case number.value > maxCount:
		p.fail(header.errorf("%s is too large for a size (%d) or a count of boards (%d)",
			number.quote(), grid.MaxSide, maxCount))
		p.block.hasSkipped = false
	case len(h.numbers) >= 2 && width == 1:
		p.fail(header.errorf("numbers stand one to a line: put their size above them, and each tile once"))
	}
	if !p.block.failed && len(h.numbers) < 4 { // Three can have a meaning, and a fourth shows the error.
		h.numbers = append(h.numbers, number)
	}
	if !p.block.failed && number.value > 0 { // Online judges end their input with a 0.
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
var sizeOrGameID = lazyRegexp(`^[\s,;]*([1-9]\d{0,2}) ?[xX] ?(\d{1,3})(:\d[\d,]*)?[\s,;]*$`)

func (r row) isSizeOrGameID() bool { return r.width == 1 && sizeOrGameID().MatchString(r.text()) }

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
	p.readTitle(r.span)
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
	n := len(h.numbers)
	if n < 2 {
		return nil
	}
	counts, first, second := h.numbers[:n-2], h.numbers[n-2], h.numbers[n-1]
	isSide := func(t token) bool { return g.Rows == g.Cols && t.value == g.Rows }
	isName := func(t token) bool { return t.value == g.Cells()-1 || t.value == g.Cells() }
	switch {
	case first.value == g.Rows && second.value == g.Cols, first.value == g.Cols && second.value == g.Rows:
	case isName(first) && isSide(second), isSide(first) && isName(second):
	case first.value == index && (isSide(second) || isName(second)):
	case isSide(second), isName(second), second.value == index:
		counts = append(counts, first)
	case isSide(first):
		counts = append(counts, second)
	default:
		return second.errorf("%s, under %s on line %d, is neither a size nor a count of boards; "+
			"if it is the blank's home, remove it and give the goal", second.quote(), first.quote(), first.line.number)
	}
	if len(counts) > 1 {
		return counts[0].errorf("%s is one number too many above a board", counts[0].quote())
	}
	if len(counts) == 1 && h.count.line == nil {
		h.count, h.countedFrom = counts[0], index-1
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
