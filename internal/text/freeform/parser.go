package freeform

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Parser reads lines of free-form text, and passes the grids, titles and errors in them to a Pairer.
// It holds the text of only one board at a time.
type Parser struct {
	// Size is the shape of flat lists. Where a side is 0, it is found from the input.
	Size grid.Shape
	// IsField is true if the text is one field of a record, where a board has no index.
	IsField bool
	// IsGoal is true if the text is a goal.
	IsGoal bool

	pairer   *pairing.Pairer
	lexer    lexer
	queue    lookahead
	brackets brackets
	block    block
	headers  headers

	indexed     bool // lines start with an index
	isAnnotated bool // there has been a title, a label or a count
}

// NewParser returns a Parser that sends what it reads to pairer.
func NewParser(pairer *pairing.Pairer) *Parser { return &Parser{pairer: pairer} }

// ReadLine reads a line that has no line end.
func (p *Parser) ReadLine(number int, text string) {
	p.lexer.cells = p.Size.Cells()
	p.lexer.readLine(number, text, p.enqueue)

	// Two empty lines end the lookahead, unless they may be the spacing of a grid: they follow its
	// first line, or a line that had an empty one before it.
	q := &p.queue
	if n := len(q.segments); p.lexer.emptyLines != 2 || n > 1 && q.segments[n-1].emptyLines > 0 {
		return
	}
	if p.parse(false); len(q.segments) != 1 {
		p.parse(true)
		p.skipEmptyLines(2)
	}
}

// enqueue adds a segment to the lookahead, and parses what it can.
func (p *Parser) enqueue(s segment) {
	q := &p.queue
	if n := len(q.segments); n > 0 && s.class == horizontalRule && q.segments[n-1].class == horizontalRule {
		if _, mayBeRow := openRow(&s); !mayBeRow {
			return
		}
	}
	q.segments = append(q.segments, s)
	isTooLong := func() bool { return len(q.segments) > 0 && exceedsLimit(q.segments[0].span(), s.span()) }
	if len(q.segments) > q.retryAt || s.class != plainCells || isTooLong() {
		p.parse(false)
	}
	if isTooLong() {
		p.parse(true)
	}
}

// exceedsLimit reports whether the lines from first to last are more text than a board may take.
func exceedsLimit(first, last span) bool {
	return last.line.offset+len(last.line.raw)-first.line.offset > syntax.MaxText
}

// IsBetweenBoards reports whether the lines so far have no bearing on how the next grid is read.
// Another parser may then read the next line without a call of EndSection.
func (p *Parser) IsBetweenBoards() bool {
	return !p.lexer.refusing && !p.IsInBraces() && len(p.queue.segments) == 0 && p.brackets.depth == 0 &&
		p.atBoardStart() && len(p.headers.numbers) == 0 && p.headers.pending.line == nil
}

// IsInBraces reports whether a brace is open. No other parser may then read the next line.
func (p *Parser) IsInBraces() bool { return p.lexer.braces > 0 }

// IsBare reports whether the text so far has had no title, label or count of boards.
func (p *Parser) IsBare() bool { return !p.isAnnotated }

// EndSection ends any board that is under way, because another parser will read the next board.
func (p *Parser) EndSection() {
	p.parse(true)
	p.endBoard()
	p.block, p.headers.pending, p.headers.numbers = block{}, span{}, nil
}

// Finish ends the input, for the Pairer as well.
func (p *Parser) Finish() {
	p.parse(true)
	p.endBoard()
	p.pairer.Finish()
	if at := p.headers.pending; at.line != nil {
		err := at.errorf("no board follows the size or count %s", at.quote())
		p.pairer.AddError(blameComment(tokens{{span: at, value: noTile}}, nil, err))
	} else if c := p.lexer.hash; p.pairer.Grids() == 0 && c.boardSize(nil) > 0 {
		p.pairer.AddError(c.error())
	}
	p.pairer.AddError(p.headers.checkCount(p.pairer.Grids()))
}

// SendEarly gives the writer of a pipe the last board without waiting to see whether a goal follows,
// if that board is complete or the next one has begun. It does not change how any text is read.
func (p *Parser) SendEarly() {
	p.parse(false)
	hasBegun := len(p.block.rows) > 0 && p.block.note().line == nil
	if waiting := p.queue.segments; len(waiting) > 0 && len(p.block.rows) == 0 {
		hasBegun = waiting[0].isRow() && waiting[0].span().line.note.line == nil
	}
	if hasBegun || p.pairer.IsComplete() {
		p.pairer.SendEarly()
	}
}

// readSegment reads a segment that needs no lookahead.
func (p *Parser) readSegment(s *segment) {
	switch {
	case s.class == badLine:
		p.endBoard()
		p.emit(nil, s.err)
	case s.class == tileCosts:
		p.readCosts(s)
	case s.class == label:
		p.endBoard()
		p.readLabel(s.span(), s.value)
	case s.class == title && !p.continuesBoard(s.tokens):
		p.readTitle(s.trim(tab).span())
	case s.class == nestedCells && s.has(arrow):
		p.readArrow(s.cut(arrow))
	case p.readSize(s):
	case p.brackets.depth > 0 || s.has(bracket):
		p.readBrackets(s.tokens)
	case s.class == title:
		p.addRows(splitRows(s.tokens))
	case s.class == plainCells:
		p.addRows(s.rows)
	case s.class == horizontalRule:
		p.readRule(s)
	}
	if rows := p.block.rows; len(rows) > 0 && exceedsLimit(rows[0].span, s.span()) ||
		len(p.brackets.inner) > 0 && exceedsLimit(p.brackets.inner[0].span, s.span()) {
		p.fail(s.span().errorf(syntax.TooMuchText))
	}
}

// continuesBoard reports whether tokens that look like a title are part of the current board: they are
// inside its brackets, or like "5 oops" they have the shape of its rows.
func (p *Parser) continuesBoard(ts tokens) bool {
	if p.brackets.depth > 0 && (p.brackets.innermost || ts.has(closer)) {
		return true
	}
	rows, r := p.block.rows, newRow(ts)
	_, words := countContent(ts)
	return len(rows) > 0 && len(r.cells) == len(rows[len(rows)-1].cells) && r.filled()[0].is(tile) && words == 1
}

// readBoard reads lines that are known to hold a whole board.
func (p *Parser) readBoard(lines ...tokens) {
	p.endBoard()
	for _, ts := range lines {
		s := newSegment(ts)
		p.readSegment(&s)
	}
	p.endBoard()
}

// readArrow reads a line that has an arrow, and perhaps a board before it and a goal after it.
func (p *Parser) readArrow(board tokens, at token, goal tokens) {
	if len(board) > 0 {
		s := newSegment(board)
		p.readSegment(&s)
	}
	p.endBoard()
	switch goal = goal.trim(padding); {
	case len(goal) == 0 && len(board.trim(tab)) == 0: // The goal is on the lines below.
		p.addTitle(titleOf(pairing.Arrow, at.span))
	case len(goal) == 0:
		p.addTitle(titleOf(pairing.Arrow, at.span))
		p.emit(nil, at.after(len(at.text())).errorf("no goal follows the arrow"))
	case goal.has(arrow):
		p.addTitle(titleOf(pairing.Arrow, goal.span()))
		err := goal[goal.index(arrow)].errorf("%v", syntax.ErrSecondArrow)
		err.Kind = syntax.ErrSecondArrow
		p.emit(nil, err)
	case isTitle(goal) && !opensList(goal):
		p.addTitle(titleOf(pairing.Arrow, goal.span()))
		if !p.readLayout(goal.text()) {
			p.pairer.AddGoal(syntax.Goal{}, goal.span().errorf(unknownGoal, goal.span().quote()))
		}
	default:
		p.addTitle(titleOf(pairing.Arrow, goal.span()))
		_, goal = cutLabel(goal)
		p.readBoard(goal)
	}
}

// emit passes on a grid, or if err is not nil, the error that stands in its place.
func (p *Parser) emit(g *syntax.Grid, err *syntax.Error) {
	if err == nil {
		err = p.headers.checkNumbers(g, p.pairer.Grids()+1)
	}
	if p.headers.pending, p.headers.numbers = (span{}), nil; err != nil {
		g = nil
	}
	p.pairer.AddGrid(g, err)
}
