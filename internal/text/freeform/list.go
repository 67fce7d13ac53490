package freeform

import (
	"cmp"
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

const tooManyCells = "there are more cells than a board of 256x256 has"

// isValid is [grid.Shape.Check] without the cost of a message.
func isValid(s grid.Shape) bool {
	return min(s.Rows, s.Cols) >= 2 && max(s.Rows, s.Cols) <= grid.MaxSide
}

func squareOf(cells int) (_ grid.Shape, ok bool) {
	side := int(math.Sqrt(float64(cells)))
	shape := grid.Shape{Rows: side, Cols: side}
	return shape, shape.Cells() == cells && isValid(shape)
}

// listCells returns the cells of a row that is read as a flat list. An empty cell at one end is the
// blank only if the list needs one. Otherwise it is a border or a trailing comma.
func (r row) listCells() tokens {
	if r.width == 0 || r.hasBlank() {
		return r.filled()
	}
	inner, before := r.cells.trim(empty), r.cells.index(^empty)
	after := len(r.cells) - len(inner) - before
	switch _, isSquare := squareOf(len(inner)); {
	case isSquare || len(inner) > r.width || before == after:
		return inner
	case before > after:
		return r.cells[before-1:][:len(inner)+1]
	}
	return r.cells[before:][:len(inner)+1]
}

// listShape returns the shape of a flat list of n cells: that of its board if it is a goal, or else
// what a header or the caller gave, or else a square.
func (p *Parser) listShape(n int) (_ grid.Shape, ok bool) {
	shape := cmp.Or(p.headers.listShape, p.Size)
	switch {
	case n < 4:
		return shape, false
	case p.pairer.GoalShape().Cells() == n:
		return p.pairer.GoalShape(), true
	case shape == grid.Shape{}:
		return squareOf(n)
	case shape.Rows == 0:
		shape.Rows = n / shape.Cols
	case shape.Cols == 0:
		shape.Cols = n / shape.Rows
	}
	return shape, shape.Cells() == n && isValid(shape)
}

// isList reports whether cells are a board as a flat list.
func (p *Parser) isList(cells tokens) bool {
	shape, ok := p.listShape(len(cells))
	return ok && isPermutation(cells, shape)
}

// isWholeBoard reports whether a row is a board by itself. Its blank must not be the number after the
// last tile, since "1 2 3 4" is more likely the top of a grid.
func (p *Parser) isWholeBoard(r row) bool {
	cells := r.listCells()
	return !slices.ContainsFunc(cells, func(c token) bool { return c.value >= len(cells) }) && p.isList(cells)
}

// hasGivenLength reports whether a row is as long as the caller said that a board is.
func (p *Parser) hasGivenLength(r row) bool {
	n := p.Size.Cells()
	if p.indexed && !p.pairer.ExpectsGoal() && !r.packed {
		n++
	}
	return p.Size.Cells() > 0 && len(r.listCells()) == n
}

// mayHaveIndex reports whether the next grid may start with an index. A goal never does.
func (p *Parser) mayHaveIndex() bool { return !p.IsField && !p.pairer.ExpectsGoal() }

// findIndex reports whether a row that has the wrong length for a board is one after its first number.
// That is ambiguous if the number could also be a tile, on a board whose size was not given.
func (p *Parser) findIndex(r row) (found, ambiguous bool) {
	cells := r.listCells()
	_, fits := p.listShape(r.width)
	if fits || r.packed || r.width == 0 || !cells[0].isNumber() || !p.isList(cells[1:]) {
		return false, false
	}
	for rows := 2; rows*rows <= len(cells) && p.Size.Cells() == 0; rows++ {
		if len(cells)%rows == 0 {
			return true, isPermutation(cells, grid.Shape{Rows: rows, Cols: len(cells) / rows})
		}
	}
	return true, false
}

// parseList returns the board that one row makes.
func (p *Parser) parseList(r row) (*syntax.Grid, *syntax.Error) {
	cells := r.listCells()
	if len(cells) > maxCells+1 {
		return nil, r.errorf(tooManyCells)
	}
	mayHaveIndex := !r.packed && !r.bracketed && p.mayHaveIndex()
	found, ambiguous := p.findIndex(r)
	if mayHaveIndex && (p.indexed || found && !ambiguous) {
		p.indexed = true
		if shape, ok := p.listShape(len(cells) - 1); ok {
			return p.newList(r, cells[1:], shape)
		}
		return nil, r.errorf("earlier lines start with an index, but the %d cells after this one's make no board",
			len(cells)-1)
	}
	switch shape, ok := p.listShape(len(cells)); {
	case ok:
		return p.newList(r, cells, shape)
	case mayHaveIndex && found:
		return nil, r.errorf("it is ambiguous whether %s is an index or one of %d tiles: "+
			"give the size, or separate the rows with /", cells[0].quote(), len(cells))
	case len(cells) < 4:
		return nil, r.errorf("%s is too short for a board, and has no rows to go with it", r.quote())
	case cmp.Or(p.headers.listShape, p.Size) != grid.Shape{}:
		return nil, r.errorf("%s has %d cells, which do not fill the size given", r.quote(), len(cells))
	}
	return nil, r.errorf("%s has %d cells, which make no square: give the size, or separate the rows with /",
		r.quote(), len(cells))
}

// newList returns the board whose cells are in the flat list r.
func (p *Parser) newList(r row, cells tokens, shape grid.Shape) (*syntax.Grid, *syntax.Error) {
	g, err := newGrid(cells, shape)
	if err != nil {
		if g = err.Grid; g == nil {
			return nil, err
		}
	}
	g.IsFlat, g.IsMultiline = true, false
	return g, cmp.Or(p.checkMentionedSize(r, shape), err)
}

// minPacked is the fewest characters that are taken for a board among other cells.
const minPacked = 6

// splitBoards returns the whole boards that the rows of one line are, each as its rows, or nil. They
// may be flat lists between delimiters, runs of digits, or under Pairs the two halves of a row. The
// last two may follow a size or an index.
func (p *Parser) splitBoards(rows []row) (boards [][]row) {
	if r := rows[0]; len(rows) == 1 && r.width > 1 {
		if isDigitGroups(r) {
			return [][]row{digitGroups(r)}
		}
		cells := r.filled()
		isPacked := len(cells[1].text()) >= minPacked
		if cells[0].isNumber() && len(cells[0].text()) < minPacked && (isPacked || len(cells)%2 == 1) {
			cells = cells[1:]
		}
		switch {
		case isPacked:
			rows = rowsOf(cells, 1)
		case p.pairer.ByOrder && len(cells)%2 == 0:
			rows = rowsOf(cells, len(cells)/2)
		default:
			return nil
		}
	} else if len(rows) == 1 {
		return nil
	}
	for _, r := range rows {
		if digits, _ := r.unpack(); digits.width >= minPacked {
			r = digits
		}
		if len(rows) > grid.MaxSide || !p.isWholeBoard(r) { // splitRows may have stopped early.
			return nil
		}
		boards = append(boards, []row{r})
	}
	return boards
}

// digitGroups reads "631 072 458" as the rows of a board, or returns nil.
func digitGroups(r row) []row {
	if r.width < 2 || r.packed {
		return nil
	}
	cols := len(r.filled()[0].text())
	if cols < 2 || cols*r.width < minPacked || cols*r.width > 16 {
		return nil
	}
	if rows := unpackAll(rowsOf(r.filled(), 1)); rows[0].packed && isGrid(rows) {
		return rows
	}
	return nil
}

// isDigitGroups reports whether a row is a board in groups of digits, and cannot be a row of a tall grid.
func isDigitGroups(r row) bool {
	return digitGroups(r) != nil && slices.ContainsFunc(r.filled(), func(c token) bool {
		return !c.isNumber() || c.text()[0] == '0' || c.value >= r.width*grid.MaxSide
	})
}

func isPermutation(cells tokens, shape grid.Shape) bool {
	_, err := newOrdinaryGrid(cells, shape)
	return err == nil
}
