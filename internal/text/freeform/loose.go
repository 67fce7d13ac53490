package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file has the rules for grids that do not have each tile once: those with repeated tiles or open cells.
// Package pairing accepts such a grid only together with a matching start or goal.

// withLooseReading returns err, which says why cells are no ordinary board. If they could be a board with
// repeated tiles or a partial goal, the error offers that reading.
func withLooseReading(err *syntax.Error, cells tokens, shape grid.Shape) *syntax.Error {
	g := &syntax.Grid{Shape: shape, Position: cells[0].position(), Tiles: make([]uint16, len(cells)), IsLetters: true}
	g.Loose = &syntax.Loose{Err: err, Letters: make([]byte, len(cells))}
	g.IsMultiline = cells[0].line != cells[len(cells)-1].line
	hasOnlyHex := true
	for i, c := range cells {
		switch text := strings.ToLower(c.text()); {
		case c.isEmpty():
		case text == "*" || text == "?":
			g.Loose.Letters[i] = '*'
		case len(text) == 1 && isLetter(text[0]) && c.runes()[0] <= 'z':
			g.Loose.Letters[i], hasOnlyHex = text[0], hasOnlyHex && (isHex(text) || text == "x")
			g.Tiles[i] = uint16(max(newCell(c.span).value, 0))
		case c.value == noTile || c.value > syntax.MaxTile:
			return err
		default:
			g.Tiles[i], g.IsLetters = uint16(c.value), g.IsLetters && c.value == 0
		}
	}
	// Among numbers, a letter may only be a hex digit, on a board that is large enough to need them.
	isTile := func(letter byte) bool { return letter > '*' && letter != 'x' }
	if g.IsLetters || hasOnlyHex && (len(cells) > 10 || !slices.ContainsFunc(g.Loose.Letters, isTile)) {
		err.Grid = g
	}
	return err
}

// isOpenMark reports whether t may be an open cell of a goal.
func isOpenMark(t token) bool { return len(t.text()) == 1 && strings.ContainsAny(t.text(), "*?xX") }

// openRow returns the row of open cells that a segment would be in a goal. Anywhere else it is a horizontal rule.
func openRow(s *segment) (_ row, ok bool) {
	if !s.has(content) || s.has(slash) {
		return row{}, false
	}
	r, _ := newRow(s.tokens).unpack()
	return r, !slices.ContainsFunc(r.filled(), func(t token) bool { return !isOpenMark(t) })
}

// isInGoal reports whether the current block is a goal.
func (p *Parser) isInGoal() bool { return p.pairer.ExpectsGoal() || p.IsGoal }

// readRule reads a line with no digit or letter, which is skipped unless it is open cells that fit the goal.
func (p *Parser) readRule(s *segment) {
	if !p.isInGoal() {
		return
	}
	if s.has(slash) && strings.Trim(s.text(), "*?_/, ") == "" {
		p.addRows(splitRows(s.tokens))
		return
	}
	r, ok := openRow(s)
	shape, rows := p.pairer.GoalShape(), p.block.rows
	if len(rows) > 0 && (shape.Rows == 0 && !p.block.afterGap && !isGrid(rows) || len(rows) < shape.Rows) {
		shape.Cols = p.block.width()
	} else if len(rows) > 0 {
		return
	}
	if ok && (r.width == shape.Cols || p.IsGoal && len(rows) == 0) {
		p.addRow(r)
	}
}

// continuesLoosely reports whether r is the next row of b, although it repeats tiles that b has. That is so if b
// cannot be an ordinary board, and something shows that it is not a mistyped one either.
func (p *Parser) continuesLoosely(b *block, r row) bool {
	if r.width != b.width() || b.afterGap && !b.spaced {
		return false
	}
	if shape := p.pairer.GoalShape(); shape.Rows > 0 {
		return r.width == shape.Cols && len(b.rows) < shape.Rows
	}
	if square, ok := squareOf(r.width); ok && square.Rows > 2 && b.size.Rows == 0 { // The rows may be flat lists.
		return false
	}
	if b.repeatedCells >= 2 {
		return true
	}
	isOneBoard := p.IsField || p.isInGoal() || p.pairer.ExpectsStart() || p.brackets.depth > 0
	return isOneBoard && !isGrid(b.rows) && (len(b.rows) > 1 || !p.isWholeBoard(b.rows[0]))
}

// endsLooseGoal reports whether b is a goal that has as many rows as its board, and repeats or open cells.
func (p *Parser) endsLooseGoal(b *block) bool {
	shape := p.pairer.GoalShape()
	return b.repeatedCells > 0 && len(b.rows) == shape.Rows && b.width() == shape.Cols
}
