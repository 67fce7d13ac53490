package network

import "github.com/npuzzle/npuzzle/internal/grid"

// MaxCells is the size of the largest board: its ways must fit 16 bits.
const MaxCells = 128 * 128

// A Way says what is on a cell: a wall, the blank, or a tile so many rows and columns from its
// home. A tile that slides changes its Way by a constant.
type Way uint16

// The ways that are no tile.
const (
	Wall Way = iota
	Blank
	firstTile
)

// A Layout numbers the ways and the places of one shape.
//
// A board is a Way for each place. It has a row of walls above and a column of walls on the left,
// which also serves as the one on the right. The next board's first row serves as the one below, so
// the last of a series must be followed by Margin walls.
type Layout struct {
	grid.Shape
	Stride int // from a place to the one below it
	Places int // of a board
	Margin int
	Ways   int

	// By direction of the blank: what a move adds to its place, and to the tile's way.
	PlaceStep [8]int
	WayStep   [8]Way
}

// NewLayout returns the layout of a shape with at most MaxCells.
func NewLayout(shape grid.Shape) Layout {
	stride, span := shape.Cols+1, 2*shape.Cols-1
	return Layout{
		Shape:     shape,
		Stride:    stride,
		Places:    (shape.Rows + 1) * stride,
		Margin:    stride + 1,
		Ways:      int(firstTile) + (2*shape.Rows-1)*span,
		PlaceStep: [8]int{grid.Up: -stride, grid.Left: -1, grid.Right: 1, grid.Down: stride},
		WayStep:   [8]Way{grid.Up: Way(-span), grid.Left: ^Way(0), grid.Right: 1, grid.Down: Way(span)},
	}
}

// Place returns the place of a cell.
func (l *Layout) Place(cell int) int { return (cell/l.Cols+1)*l.Stride + cell%l.Cols + 1 }

// Way returns the way of a tile that is so many rows and columns from its home.
func (l *Layout) Way(rows, cols int) Way {
	return firstTile + Way((rows+l.Rows-1)*(2*l.Cols-1)+cols+l.Cols-1)
}

// Fill writes a puzzle on a board of walls.
func (l *Layout) Fill(board []Way, p grid.Puzzle) {
	for cell, tile := range p.Tiles {
		board[l.Place(cell)] = l.Way(int(tile)/l.Cols-cell/l.Cols, int(tile)%l.Cols-cell%l.Cols)
	}
	board[l.Place(p.Blank)] = Blank
}
