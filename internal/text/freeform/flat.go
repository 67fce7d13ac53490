package freeform

import (
	"fmt"
	"math"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

func squareOf(cells int) (grid.Shape, bool) {
	side := int(math.Sqrt(float64(cells)))
	shape := grid.Shape{Rows: side, Cols: side}
	return shape, shape.Cells() == cells && shape.Check() == nil
}

// shapeOf returns the shape of a flat list of so many cells: that of its board if
// it is a goal, or what a header or the caller gave, or else a square.
func (s *Parser) shapeOf(cells int) (grid.Shape, bool) {
	shape := s.Size
	switch {
	case cells < 4:
		return shape, false
	case s.pairer.GoalShape().Cells() == cells:
		return s.pairer.GoalShape(), true
	case s.flatSize.Cells() == cells:
		return s.flatSize, true
	case shape == grid.Shape{}:
		return squareOf(cells)
	case shape.Rows == 0:
		shape.Rows = cells / shape.Cols
	case shape.Cols == 0:
		shape.Cols = cells / shape.Rows
	}
	return shape, shape.Cells() == cells && shape.Check() == nil
}

// hasGivenLength reports whether a row is as long as the caller said that a board is.
func (s *Parser) hasGivenLength(r row) bool {
	cells := s.Size.Cells()
	if s.indexed && !s.pairer.ExpectsGoal() && !r.packed {
		cells++
	}
	return s.Size.Cells() > 0 && len(r.flatCells()) == cells
}

// isBoard reports whether a row is a whole board, with a blank that is no number.
func (s *Parser) isBoard(r row) bool {
	cells := r.flatCells()
	shape, ok := s.shapeOf(len(cells))
	if !ok {
		return false
	}
	_, fault := permutation(cells, shape)
	for _, c := range cells {
		ok = ok && c.value < len(cells)
	}
	return ok && fault == nil
}

// readings returns whether cells are a board once the first is dropped as an
// index, and whether all of them are the tiles of some rectangle.
func (s *Parser) readings(cells []cell) (indexed, whole bool) {
	if shape, ok := s.shapeOf(len(cells) - 1); ok && isDigits(cells[0].text()) {
		_, fault := permutation(cells[1:], shape)
		indexed = fault == nil
	}
	for rows := 2; rows*rows <= len(cells) && s.Size.Cells() == 0; rows++ {
		if len(cells)%rows == 0 {
			_, fault := permutation(cells, grid.Shape{Rows: rows, Cols: len(cells) / rows})
			return indexed, fault == nil
		}
	}
	return indexed, false
}

// showsIndex reports whether a row can only be a board with an index before it.
func (s *Parser) showsIndex(r row) bool {
	if _, fits := s.shapeOf(r.width); fits || r.packed {
		return false
	}
	indexed, whole := s.readings(r.flatCells())
	return indexed && !whole
}

// flat reads a board that is one list of cells.
func (s *Parser) flat(r row) (*syntax.Grid, *syntax.Error) {
	cells := r.flatCells()
	if len(cells) > maxCells+1 || r.width > maxCells+1 {
		return nil, r.fault(tooManyCells)
	}
	numbered := !r.packed && !s.pairer.ExpectsGoal() && !r.bracketed
	s.indexed = s.indexed || numbered && s.showsIndex(r)
	if s.indexed && numbered {
		if shape, ok := s.shapeOf(len(cells) - 1); ok {
			return permutation(cells[1:], shape)
		}
		return nil, r.fault(fmt.Sprintf(
			"earlier lines start with an index, but the %d cells after this one's make no board", len(cells)-1))
	}
	if shape, ok := s.shapeOf(len(cells)); ok {
		return permutation(cells, shape)
	}
	switch indexed, _ := s.readings(cells); {
	case indexed && numbered:
		return nil, r.fault(fmt.Sprintf("it is ambiguous whether %s is an index or one of %d tiles: "+
			"give the size, or part the rows with /", cells[0].quote(), len(cells)))
	case len(cells) < 4:
		return nil, r.fault(r.quote() + " is too short for a board, and has no rows to go with it")
	case s.Size != grid.Shape{}:
		return nil, r.fault(fmt.Sprintf("%s has %d cells, which do not fill the size given", r.quote(), len(cells)))
	}
	return nil, r.fault(fmt.Sprintf("%s has %d cells, which make no square: give the size, or part the rows with /",
		r.quote(), len(cells)))
}
