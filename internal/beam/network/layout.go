package network

import "github.com/npuzzle/npuzzle/internal/grid"

// MaxCells is the size of the largest board whose offsets are certain to fit in an [Offset].
const MaxCells = 128 * 128

// An Offset encodes the contents of a cell: a wall, the blank, or the number of rows and columns from
// a tile to its goal cell. Sliding a tile adds a constant to its Offset (see [Layout]).
type Offset uint16

// Wall and Blank are the two Offset values that do not represent a tile.
const (
	Wall Offset = iota
	Blank
	firstTileOffset
)

// A Layout defines how boards of one shape are stored for scoring.
//
// A board is a slice of Offsets, padded with walls so that a window needs no test for the edges. An
// index into the slice is called a position, to distinguish it from an unpadded cell number.
//
// There is a row of walls above the board and a column of walls on its left. That column also serves
// as the right-hand wall of the previous row. Boards are stored end to end, so the next board's top
// row serves as the bottom wall, and the last board must be followed by Padding walls.
type Layout struct {
	grid.Shape
	Stride    int // the difference between a position and the one above it
	Positions int // the length of one board
	Padding   int // the number of walls that must follow the last board
	Offsets   int // the number of distinct Offset values

	// These are indexed by the direction in which the blank moves. They have eight entries so that
	// indexing by d%8 needs no bounds check.
	PositionStep [8]int    // what the move adds to the blank's position
	OffsetStep   [8]Offset // what the move adds to the moved tile's Offset, modulo 2^16
}

// NewLayout returns the layout of a shape, which must have at most MaxCells cells.
func NewLayout(shape grid.Shape) Layout {
	stride := shape.Cols + 1
	rowOffsets, colOffsets := 2*shape.Rows-1, 2*shape.Cols-1
	return Layout{
		Shape:        shape,
		Stride:       stride,
		Positions:    (shape.Rows + 1) * stride,
		Padding:      stride + 1,
		Offsets:      int(firstTileOffset) + rowOffsets*colOffsets,
		PositionStep: [8]int{grid.Up: -stride, grid.Left: -1, grid.Right: 1, grid.Down: stride},
		OffsetStep: [8]Offset{
			grid.Up: Offset(-colOffsets), grid.Left: ^Offset(0), grid.Right: 1, grid.Down: Offset(colOffsets),
		},
	}
}

// Position returns the position of a cell.
func (l *Layout) Position(cell int) int { return (cell/l.Cols+1)*l.Stride + cell%l.Cols + 1 }

// EncodeOffset returns the Offset of a tile whose goal cell is rows below it and cols to its right.
// Either number may be negative.
func (l *Layout) EncodeOffset(rows, cols int) Offset {
	return firstTileOffset + Offset((rows+l.Rows-1)*(2*l.Cols-1)+cols+l.Cols-1)
}

// Fill stores p in board. It does not write the walls, so board must start out zeroed.
func (l *Layout) Fill(board []Offset, p grid.Puzzle) {
	for cell, tile := range p.Tiles {
		board[l.Position(cell)] = l.EncodeOffset(int(tile)/l.Cols-cell/l.Cols, int(tile)%l.Cols-cell%l.Cols)
	}
	board[l.Position(p.Blank)] = Blank
}
