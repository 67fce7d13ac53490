package incremental

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A TileSum is a heuristic that has a term for each tile, which depends only on the tile's cell.
type TileSum struct {
	tiles []uint16 // on each cell, with 0 for the blank; shared with the search
	term  func(tile uint16, cell int) int64
	start int64
	Table *Table // nil if the board is too large for one
}

// NewTileSum returns the heuristic with the given terms, for a board whose estimate is now start.
func NewTileSum(tiles []uint16, start int64, term func(tile uint16, cell int) int64) *TileSum {
	s := &TileSum{tiles: tiles, term: term, start: start}
	if len(tiles) > tableSize || slices.Max(tiles) >= tableSize {
		return s
	}
	s.Table = new(Table)
	for _, tile := range tiles {
		for cell := 0; tile != 0 && cell < len(tiles); cell++ {
			s.Table[tile][cell] = int32(term(tile, cell))
		}
	}
	return s
}

// Start implements Heuristic.
func (s *TileSum) Start() int64 { return s.start }

// After implements Heuristic.
func (s *TileSum) After(_ Slot, h int64, slide Slide) int64 {
	tile := s.tiles[slide.From]
	if s.Table != nil {
		return h + s.Table.Change(tile, slide.From, slide.To)
	}
	return h + s.term(tile, slide.To) - s.term(tile, slide.From)
}

const tableSize = 32

// A Table has a TileSum's term for each tile and cell.
type Table [tableSize][tableSize]int32

// Change returns what a tile adds to the sum when it slides between two cells. Unlike After, it can be inlined.
func (t *Table) Change(tile uint16, from, to int) int64 {
	terms := &t[tile%tableSize] // the remainders only avoid bounds checks
	return int64(terms[uint(to)%tableSize] - terms[uint(from)%tableSize])
}

// A LineSum is a TileSum plus a term for each row and each column. A line's term must depend only on the
// order of the tiles whose home is in that line. A move then changes at most one term, since it keeps the
// order of the line that it runs along.
type LineSum struct {
	*TileSum
	Shape grid.Shape
	Homes [][2]uint8 // the row and the column of each tile's home

	Row, Column func(line int) int64 // the terms, for the board as it is

	cells [][2]uint8 // the row and the column of each cell
}

// Start implements Heuristic.
func (s *LineSum) Start() int64 {
	s.cells = make([][2]uint8, s.Shape.Cells())
	for cell := range s.cells {
		s.cells[cell] = [2]uint8{uint8(cell / s.Shape.Cols), uint8(cell % s.Shape.Cols)}
	}
	return s.start
}

// After implements Heuristic.
func (s *LineSum) After(node Slot, h int64, slide Slide) int64 {
	h = s.TileSum.After(node, h, slide)
	tile, from, to := s.tiles[slide.From], s.cells[slide.From], s.cells[slide.To]
	term, crossed := s.Row, 0 // the tile leaves one line of this kind and enters the next
	if from[0] == to[0] {
		term, crossed = s.Column, 1
	}
	home := s.Homes[tile][crossed]
	if home != from[crossed] && home != to[crossed] {
		return h
	}
	h -= term(int(home))
	s.tiles[slide.From], s.tiles[slide.To] = 0, tile
	h += term(int(home))
	s.tiles[slide.From], s.tiles[slide.To] = tile, 0
	return h
}
