package npuzzle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Board is a sliding-tile puzzle: a rectangle of tiles numbered from 1, with one blank cell,
// numbered 0. It also has a goal, which is the arrangement of the tiles that wins. Rows and columns
// are numbered from 0, starting at the top left.
//
// Always use a *Board, and copy it with [Board.Clone]. Encoders such as encoding/json return an
// error if they are given a Board by value. Several goroutines may read a board at once, as long as
// none changes it.
//
// The zero Board has no cells: every move is illegal, and it is neither solved nor solvable. A nil
// *Board behaves the same way.
type Board struct {
	_ noCopy
	noMarshalByValue

	tiles [][]uint16 // tiles[row][col] is the tile on a cell, or 0 for the blank
	cells []uint16   // the same memory as one slice, row after row, for the searches
	blank int        // the index of the blank in cells
	goal  *goalState
}

// New returns a solved board of n rows and n columns, with the blank at the bottom right. New(4) is
// the fifteen puzzle. If n is not between 2 and [MaxSide], the error wraps [ErrInvalidBoard].
func New(n int) (*Board, error) { return NewRect(n, n, BlankLast) }

// IsWinner reports whether the board is solved, that is, whether every tile is on its goal cell.
func (b *Board) IsWinner() bool { return b.exists() && slices.Equal(b.cells, b.goal.cells) }

// String returns the tiles as a grid, with a gap for the blank:
//
//	4 1 3
//	7   6
//	2 5 8
//
// Tiles are right-aligned to the width of the largest. Each row ends in a newline, with no trailing
// spaces. The goal is not shown; [Board.Line] includes it.
func (b *Board) String() string {
	if !b.exists() {
		return ""
	}
	width := len(strconv.Itoa(len(b.cells) - 1))
	var text strings.Builder
	for _, row := range b.tiles {
		labels := make([]string, len(row))
		for col, tile := range row {
			label := ""
			if tile != 0 {
				label = strconv.Itoa(int(tile))
			}
			labels[col] = strings.Repeat(" ", width-len(label)) + label
		}
		text.WriteString(strings.TrimRight(strings.Join(labels, " "), " "))
		text.WriteByte('\n')
	}
	return text.String()
}

// MaxSide is the maximum number of rows or columns of a board. The minimum is 2.
const MaxSide = 256

// NewRect returns a solved board with the given size and goal. A nil goal means [BlankLast]. If the
// size or the goal is not valid, the error wraps [ErrInvalidBoard].
func NewRect(rows, cols int, goal Goal) (*Board, error) {
	shape := grid.Shape{Rows: rows, Cols: cols}
	if err := shape.Check(); err != nil {
		return nil, invalidBoard(err.Error())
	}
	state, err := resolveGoal(goal, shape)
	if err != nil {
		return nil, err
	}
	return newBoard(slices.Clone(state.cells), state), nil
}

// FromRows returns a board with a copy of the given tiles and the goal [BlankLast]. The rows must
// have equal lengths, and must contain each number from 0 to the last tile exactly once; otherwise
// the error wraps [ErrInvalidBoard]. The board does not have to be solvable.
func FromRows(rows [][]int) (*Board, error) {
	if len(rows) == 0 {
		return nil, invalidBoard("there are no rows")
	}
	cols := len(rows[0])
	b, err := NewRect(len(rows), cols, BlankLast)
	if err != nil {
		return nil, err
	}
	seen := make([]bool, len(b.cells))
	for r, row := range rows {
		if len(row) != cols {
			return nil, invalidBoard(fmt.Sprintf("rows[%d] has %d cells, but rows[0] has %d", r, len(row), cols))
		}
		for c, tile := range row {
			switch {
			case tile < 0 || tile >= len(seen):
				return nil, invalidBoard(fmt.Sprintf("rows[%d][%d] is %d, but tiles run from 0 to %d",
					r, c, tile, len(seen)-1))
			case seen[tile]:
				return nil, invalidBoard(fmt.Sprintf("rows[%d][%d] repeats tile %d", r, c, tile))
			}
			seen[tile] = true
			b.tiles[r][c] = uint16(tile)
		}
	}
	b.blank = slices.Index(b.cells, 0)
	return b, nil
}

// Clone returns an independent copy of b. If b is nil, the copy is a zero Board.
func (b *Board) Clone() *Board {
	if !b.exists() {
		return new(Board)
	}
	return newBoard(slices.Clone(b.cells), b.goal)
}

// Equal reports whether two boards have the same size, tiles and goal. A nil *Board and the zero
// Board are equal to each other, and to no other board.
func (b *Board) Equal(other *Board) bool {
	if !b.exists() || !other.exists() {
		return b.exists() == other.exists()
	}
	return slices.Equal(b.cells, other.cells) && b.goal.equal(other.goal)
}

// Solvable reports whether some sequence of moves takes b to its goal. Exactly half of all
// arrangements are solvable. It does not search, and takes time linear in the number of cells.
func (b *Board) Solvable() bool {
	if !b.exists() {
		return false
	}
	p := b.puzzle()
	return p.Solvable()
}

// Size returns the number of rows and the number of columns.
func (b *Board) Size() (rows, cols int) {
	if !b.exists() {
		return 0, 0
	}
	return b.goal.Rows, b.goal.Cols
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

// At returns the tile on a cell, or 0 for the blank. It panics if the cell is not on the board.
func (b *Board) At(row, col int) int { return int(b.tiles[row][col]) }

// Find returns the cell that a tile is on. It takes constant time for the blank, and time linear in
// the number of cells for any other tile. It panics if the board has no such tile.
func (b *Board) Find(tile int) (row, col int) {
	b.mustHave(tile)
	cell := b.blank
	if tile != 0 {
		cell = slices.Index(b.cells, uint16(tile))
	}
	return cell / b.goal.Cols, cell % b.goal.Cols
}

// Home returns a tile's goal cell, which is where it stands when the board is solved. It panics if
// the board has no such tile.
func (b *Board) Home(tile int) (row, col int) {
	b.mustHave(tile)
	home := b.goal.homes[tile]
	return home.row, home.col
}

// mustHave panics if the board has no such tile.
func (b *Board) mustHave(tile int) {
	if rows, cols := b.Size(); tile < 0 || tile >= rows*cols {
		panic(fmt.Sprintf("npuzzle: no tile %d on a board of %d cells", tile, rows*cols))
	}
}

// exists reports whether b is a real board, as opposed to nil or the zero Board.
func (b *Board) exists() bool { return b != nil && b.goal != nil }

// newBoard returns a board that takes ownership of cells, which must be a permutation of the goal's.
func newBoard(cells []uint16, goal *goalState) *Board {
	tiles := make([][]uint16, goal.Rows)
	for row := range tiles {
		tiles[row] = cells[row*goal.Cols : (row+1)*goal.Cols]
	}
	return &Board{tiles: tiles, cells: cells, blank: slices.Index(cells, 0), goal: goal}
}

// puzzle returns a copy of b in the form that the internal solvers take. There each tile is numbered
// by its goal cell, so the solvers need not know the goal.
func (b *Board) puzzle() grid.Puzzle {
	tiles := make([]uint16, len(b.cells))
	for cell, tile := range b.cells {
		tiles[cell] = b.goal.homes[tile].cell
	}
	return grid.Puzzle{Shape: b.goal.Shape, Tiles: tiles, Blank: b.blank}
}

// boardOf converts a puzzle back to a board with the given goal. It is the inverse of Board.puzzle.
func boardOf(p grid.Puzzle, goal *goalState) *Board {
	cells := make([]uint16, len(p.Tiles))
	for cell, goalCell := range p.Tiles {
		cells[cell] = goal.cells[goalCell]
	}
	return newBoard(cells, goal)
}

// noCopy makes go vet report a Board that is copied by value.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}
