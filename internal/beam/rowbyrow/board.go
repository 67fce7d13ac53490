package rowbyrow

import "github.com/npuzzle/npuzzle/internal/grid"

// A point is the position of a cell, or the offset from one cell to another.
type point struct{ row, col int16 }

func (p point) plus(q point) point  { return point{p.row + q.row, p.col + q.col} }
func (p point) minus(q point) point { return point{p.row - q.row, p.col - q.col} }

// dot returns the dot product. If q is a unit vector, that is the component of p in its direction.
func (p point) dot(q point) int { return int(p.row)*int(q.row) + int(p.col)*int(q.col) }

// unit holds the unit vector of each direction.
var unit = [...]point{grid.Up: {-1, 0}, grid.Left: {0, -1}, grid.Right: {0, 1}, grid.Down: {1, 0}}

// A board is the puzzle being solved, with the moves made so far. A tile is identified by the
// position of its home. A border of locked cells surrounds the puzzle, so that no step has to test
// for the edge.
type board struct {
	stride    int     // the length of a row, including the border
	tiles     []point // the tile on each cell
	locked    []bool  // whether each cell is on the border or holds a tile that must not move
	positions []point // the position of each tile
	blank     point
	moves     []grid.Dir

	blankHome            point
	topLeft, bottomRight point // the corners of the unsolved rectangle, inclusive
}

// newBoard returns a board for p that appends its moves to moves.
func newBoard(p grid.Puzzle, moves []grid.Dir) *board {
	size := (p.Rows + 2) * (p.Cols + 2)
	pointOf := func(cell int) point { return point{int16(cell/p.Cols + 1), int16(cell%p.Cols + 1)} }
	b := &board{
		stride:      p.Cols + 2,
		tiles:       make([]point, size),
		locked:      make([]bool, size),
		positions:   make([]point, size),
		blank:       pointOf(p.Blank),
		moves:       moves,
		blankHome:   pointOf(p.BlankHome()),
		topLeft:     pointOf(0),
		bottomRight: pointOf(p.Cells() - 1),
	}
	for i := range b.locked {
		b.locked[i] = true
	}
	for cell, home := range p.Tiles {
		position, tile := pointOf(cell), pointOf(int(home))
		b.tiles[b.index(position)] = tile
		b.positions[b.index(tile)] = position
		b.locked[b.index(position)] = false
	}
	return b
}

// index returns the index of a cell, or of the tile whose home it is, in the board's slices.
func (b *board) index(p point) int { return int(p.row)*b.stride + int(p.col) }

// find returns the position of a tile other than the blank.
func (b *board) find(tile point) point { return b.positions[b.index(tile)] }

// move moves the blank one step and records the move.
func (b *board) move(d grid.Dir) {
	next := b.blank.plus(unit[d])
	tile := b.tiles[b.index(next)]
	b.tiles[b.index(b.blank)], b.positions[b.index(tile)] = tile, b.blank
	b.tiles[b.index(next)], b.blank = b.blankHome, next
	b.moves = grid.Extend(b.moves, d)
}

// unsolvedShape returns the size of the unsolved rectangle.
func (b *board) unsolvedShape() grid.Shape {
	span := b.bottomRight.minus(b.topLeft)
	return grid.Shape{Rows: int(span.row) + 1, Cols: int(span.col) + 1}
}

// unsolvedPuzzle returns the unsolved rectangle as a new puzzle.
func (b *board) unsolvedPuzzle() grid.Puzzle {
	shape := b.unsolvedShape()
	cellOf := func(p point) int { return int(p.row-b.topLeft.row)*shape.Cols + int(p.col-b.topLeft.col) }
	p := grid.Puzzle{Shape: shape, Tiles: make([]uint16, 0, shape.Cells()), Blank: cellOf(b.blank)}
	for row := b.topLeft.row; row <= b.bottomRight.row; row++ {
		for col := b.topLeft.col; col <= b.bottomRight.col; col++ {
			p.Tiles = append(p.Tiles, uint16(cellOf(b.tiles[b.index(point{row, col})])))
		}
	}
	return p
}
