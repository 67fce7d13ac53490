package freeform

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// resolve returns the board that the block's rows make.
func (s *Parser) resolve() (*syntax.Grid, *syntax.Error) {
	rows, size := s.block.rows, s.block.size
	if len(rows) == 0 {
		return nil, nil
	}
	first, last := rows[0], rows[len(rows)-1]
	if len(rows) == 1 && (first.width != size.Cols || s.isBoard(first)) {
		return s.flat(first)
	}
	if size != (grid.Shape{}) && len(rows) < size.Rows && len(rows) != size.Cols {
		return nil, last.fault(fmt.Sprintf("the board ends here, after %d of the %d rows that line %d gives",
			len(rows), size.Rows, s.block.sizeAt.line.number))
	}
	board, fault := tilesOf(rows)
	if fault != nil && first.line == last.line && !first.bracketed && first.width == last.width+1 {
		return s.withoutIndex(fault)
	}
	return board, fault
}

// withoutIndex reads a line whose first row is one too long as an index and a board.
// It returns the fault of the plain reading if that is as likely.
func (s *Parser) withoutIndex(plain *syntax.Error) (*syntax.Grid, *syntax.Error) {
	first := s.block.rows[0]
	index := first.cells[0]
	first.cells, first.width = first.cells[1:], first.width-1
	board, fault := tilesOf(slices.Concat([]row{first}, s.block.rows[1:]))
	switch {
	case !isDigits(index.text()), !s.indexed && (fault != nil || !slices.ContainsFunc(s.block.rows, row.hasBlank)):
		return nil, plain
	case !s.indexed && len(s.block.rows) == 2 && index.value < 2*first.width+2 && !slices.ContainsFunc(
		slices.Concat(first.cells, s.block.rows[1].cells), func(c cell) bool { return c.value == index.value }):
		return nil, index.fault(fmt.Sprintf("it is ambiguous whether %s is an index or the second row lacks a tile: "+
			"add the tile, or a colon after the index", index.quote()))
	}
	s.indexed = true
	return board, fault
}
