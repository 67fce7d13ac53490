package npuzzle

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// MaxSide is the most rows or columns that a board can have. The fewest is 2.
const MaxSide = 256

// A Board is a rectangle of tiles numbered from 1, with one blank, numbered 0,
// and a goal: the arrangement that wins. Rows and columns count from 0 at the
// top left.
//
// Hold a *Board, and copy it with [Board.Clone]; an encoder that is given a copy of a
// Board by value returns an error. Concurrent reads are safe. The zero Board has no
// cells: it takes no move, never wins and is not solvable. A nil *Board acts the same.
type Board struct {
	_ noCopy
	noMarshalByValue

	tiles [][]uint16 // tiles[row][col]
	cells []uint16   // the same memory, row after row, which suits the searches
	blank int        // the blank's place in cells
	goal  *goalState
}

// noCopy makes go vet report a Board that is copied by value.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// New returns a solved board of n rows and n columns, with the blank at the
// bottom right. New(4) is the fifteen puzzle.
func New(n int) (*Board, error) { return NewRect(n, n, BlankLast) }

// NewRect returns a solved board with the given size and goal. A nil goal means
// [BlankLast].
func NewRect(rows, cols int, goal Goal) (*Board, error) {
	shape := grid.Shape{Rows: rows, Cols: cols}
	if err := shape.Check(); err != nil {
		return nil, invalid(err.Error())
	}
	t, err := resolve(goal, shape)
	if err != nil {
		return nil, err
	}
	return newBoard(slices.Clone(t.cells), t), nil
}

// FromRows returns a board with a copy of the given tiles and the goal
// [BlankLast]. The rows must be equally long, and hold each number from 0 up to
// the last tile once. The board need not be solvable.
func FromRows(rows [][]int) (*Board, error) {
	if len(rows) == 0 {
		return nil, invalid("there are no rows")
	}
	b, err := NewRect(len(rows), len(rows[0]), BlankLast)
	if err != nil {
		return nil, err
	}
	seen := make([]bool, len(b.cells))
	for r, row := range rows {
		if len(row) != len(rows[0]) {
			return nil, invalid(fmt.Sprintf("rows[%d] has %d cells, but rows[0] has %d", r, len(row), len(rows[0])))
		}
		for c, tile := range row {
			switch {
			case tile < 0 || tile >= len(seen):
				return nil, invalid(fmt.Sprintf("rows[%d][%d] is %d, but tiles run from 0 to %d",
					r, c, tile, len(seen)-1))
			case seen[tile]:
				return nil, invalid(fmt.Sprintf("rows[%d][%d] repeats tile %d", r, c, tile))
			}
			seen[tile] = true
			b.tiles[r][c] = uint16(tile)
		}
	}
	b.blank = slices.Index(b.cells, 0)
	return b, nil
}

// newBoard returns a board that owns cells, which must suit the goal's shape.
func newBoard(cells []uint16, goal *goalState) *Board {
	tiles := make([][]uint16, goal.Rows)
	for row := range tiles {
		tiles[row] = cells[row*goal.Cols : (row+1)*goal.Cols]
	}
	return &Board{tiles: tiles, cells: cells, blank: slices.Index(cells, 0), goal: goal}
}

// exists reports whether b came from a constructor.
func (b *Board) exists() bool { return b != nil && b.goal != nil }

// Size returns the number of rows and of columns.
func (b *Board) Size() (rows, cols int) {
	if !b.exists() {
		return 0, 0
	}
	return b.goal.Rows, b.goal.Cols
}

// At returns the tile on a cell. It panics if the cell is not on the board.
func (b *Board) At(row, col int) int { return int(b.tiles[row][col]) }

// Find returns the cell that a tile is on: at once for the blank, and in time
// linear in the cells for any other. It panics if the board has no such tile.
func (b *Board) Find(tile int) (row, col int) {
	b.mustHave(tile)
	cell := b.blank
	if tile != 0 {
		cell = slices.Index(b.cells, uint16(tile))
	}
	return cell / b.goal.Cols, cell % b.goal.Cols
}

// Home returns the cell where the goal has a tile. It panics if the board has
// no such tile.
func (b *Board) Home(tile int) (row, col int) {
	b.mustHave(tile)
	home := b.goal.homes[tile]
	return int(home.row), int(home.col)
}

func (b *Board) mustHave(tile int) {
	if rows, cols := b.Size(); tile < 0 || tile >= rows*cols {
		panic(fmt.Sprintf("npuzzle: no tile %d on a board of %d cells", tile, rows*cols))
	}
}

// Rows returns a copy of the tiles, row by row.
func (b *Board) Rows() [][]int {
	if !b.exists() {
		return [][]int{}
	}
	rows := make([][]int, len(b.tiles))
	for r, row := range b.tiles {
		rows[r] = make([]int, len(row))
		for c, tile := range row {
			rows[r][c] = int(tile)
		}
	}
	return rows
}

// Clone returns an independent copy of b.
func (b *Board) Clone() *Board {
	if !b.exists() {
		return new(Board)
	}
	return newBoard(slices.Clone(b.cells), b.goal)
}

// Equal reports whether two boards have the same size, tiles and goal.
func (b *Board) Equal(other *Board) bool {
	if b == nil || other == nil {
		return b == other
	}
	return slices.Equal(b.cells, other.cells) && b.goal.equal(other.goal)
}

// IsWinner reports whether every tile is where the goal has it.
func (b *Board) IsWinner() bool { return b.exists() && slices.Equal(b.cells, b.goal.cells) }

// Solvable reports whether some moves take b to its goal, as they do for half
// of all arrangements. It takes time linear in the cells.
func (b *Board) Solvable() bool {
	if !b.exists() {
		return false
	}
	p := b.puzzle()
	return p.Solvable()
}

// puzzle returns a copy of b in the form that the internal solvers take.
func (b *Board) puzzle() grid.Puzzle {
	tiles := make([]uint16, len(b.cells))
	for cell, tile := range b.cells {
		tiles[cell] = b.goal.homes[tile].cell
	}
	return grid.Puzzle{Shape: b.goal.Shape, Tiles: tiles, Blank: b.blank}
}

// boardOf returns the board of a puzzle that has this goal.
func (t *goalState) boardOf(p grid.Puzzle) *Board {
	cells := make([]uint16, len(p.Tiles))
	for cell, home := range p.Tiles {
		cells[cell] = t.cells[home]
	}
	return newBoard(cells, t)
}
