package npuzzle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Board is a sliding-tile puzzle: a rectangle of tiles numbered from 1, with one blank cell,
// numbered 0. It also has a goal, which is the arrangement of the tiles that wins. Rows and columns
// are numbered from 0, starting at the top left.
//
// A board is plain unless it has tile costs ([Board.SetCosts]), repeated tiles ([FromStartAndGoal]) or a
// partial goal ([Only]). A call that is only for plain boards returns [errors.ErrUnsupported] for the others.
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

// IsWinner reports whether the board is solved, that is, whether every cell holds what the goal asks for.
func (b *Board) IsWinner() bool { return b.exists() && b.goal.isWinner(b.cells) }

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
	width := len(strconv.Itoa(b.goal.number(uint16(len(b.goal.homes) - 1))))
	var text strings.Builder
	for _, row := range b.tiles {
		labels := make([]string, len(row))
		for col, tile := range row {
			label := ""
			if tile != 0 {
				label = strconv.Itoa(b.goal.number(tile))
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

// NewRect returns a solved board with the given size and goal, and the goal's tiles. A nil goal means
// [BlankLast]. If the size or the goal is not valid, the error wraps [ErrInvalidBoard].
func NewRect(rows, cols int, goal Goal) (*Board, error) {
	shape := grid.Shape{Rows: rows, Cols: cols}
	if err := shape.Check(); err != nil {
		return nil, invalidBoard(err.Error())
	}
	a, err := arrange(goal, shape)
	if err != nil {
		return nil, err
	}
	return boardWithGoal(shape, slices.Clone(a.numbers), a)
}

// FromRows returns a board with a copy of the given tiles and the goal [BlankLast]. The rows must
// have equal lengths, and must contain each number from 0 to the last tile exactly once; otherwise
// the error wraps [ErrInvalidBoard]. The board does not have to be solvable.
func FromRows(rows [][]int) (*Board, error) {
	shape, cells, err := flatten("rows", rows, 0)
	if err != nil {
		return nil, err
	}
	seen := make([]bool, len(cells))
	for cell, tile := range cells {
		where := func() string { return fmt.Sprintf("rows[%d][%d]", cell/shape.Cols, cell%shape.Cols) }
		if int(tile) >= len(seen) {
			return nil, invalidBoard(fmt.Sprintf("%s is %d, but tiles run from 0 to %d", where(), tile, len(seen)-1))
		} else if seen[tile] {
			return nil, invalidBoard(fmt.Sprintf("%s repeats tile %d", where(), tile))
		}
		seen[tile] = true
	}
	goal, _ := BlankLast.arrange(shape)
	return boardWithGoal(shape, cells, goal)
}

// FromStartAndGoal returns a board with a copy of the tiles in start, and the given goal. Tiles may have any
// numbers from 1 to 65,535, and those with equal numbers are interchangeable. [Any] in the goal accepts any tile
// or the blank.
//
// Both must have the same size, start must have one blank, and the goal must not name a tile more often than
// start has it; otherwise the error wraps [ErrInvalidBoard]. The board does not have to be solvable.
func FromStartAndGoal(start, goal [][]int) (*Board, error) {
	shape, cells, err := flatten("start", start, 0)
	if err != nil {
		return nil, err
	}
	goalShape, numbers, err := flatten("goal", goal, Any)
	if err != nil {
		return nil, err
	}
	if goalShape != shape {
		return nil, invalidBoard(fmt.Sprintf("the goal is %v, but the board is %v", goalShape, shape))
	}
	if cause := syntax.CheckBlanks(cells); cause != "" {
		return nil, invalidBoard(cause)
	}
	a := arrangement{numbers: numbers}
	for _, number := range slices.Concat(goal...) {
		a.open = append(a.open, number == Any)
	}
	return boardWithGoal(shape, cells, a)
}

// flatten checks the size of rows and that no number is below lowest, and returns the numbers row after row.
// Errors call the rows by the given name.
func flatten(name string, rows [][]int, lowest int) (shape grid.Shape, cells []uint16, err error) {
	if len(rows) == 0 {
		return shape, nil, invalidBoard("there are no rows")
	}
	shape = grid.Shape{Rows: len(rows), Cols: len(rows[0])}
	if err := shape.Check(); err != nil {
		return shape, nil, invalidBoard(err.Error())
	}
	cells = make([]uint16, 0, shape.Cells())
	for r, row := range rows {
		if len(row) != shape.Cols {
			const format = "%s[%d] has %d cells, but %[1]s[0] has %[4]d"
			return shape, nil, invalidBoard(fmt.Sprintf(format, name, r, len(row), shape.Cols))
		}
		for c, number := range row {
			if number < lowest || number > syntax.MaxTile {
				const format = "%s[%d][%d] is %d, which is not a tile"
				return shape, nil, invalidBoard(fmt.Sprintf(format, name, r, c, number))
			}
			cells = append(cells, uint16(number))
		}
	}
	return shape, cells, nil
}

// Clone returns an independent copy of b. If b is nil, the copy is a zero Board.
func (b *Board) Clone() *Board {
	if !b.exists() {
		return new(Board)
	}
	return newBoard(slices.Clone(b.cells), b.goal)
}

// Equal reports whether two boards have the same size, tiles, costs and goal. A nil *Board and the zero
// Board are equal to each other, and to no other board.
func (b *Board) Equal(other *Board) bool {
	if !b.exists() || !other.exists() {
		return b.exists() == other.exists()
	}
	return slices.Equal(b.cells, other.cells) && b.goal.equal(other.goal)
}

// Solvable reports whether some sequence of moves takes b to its goal. Half of the arrangements of distinct
// tiles are solvable. If two tiles are alike or both left open by the goal, all are, except on 2x2. It does not
// search, and takes time linear in the number of cells.
func (b *Board) Solvable() bool {
	if !b.exists() {
		return false
	}
	if b.goal.rules != nil {
		return (&grid.General{Rules: b.goal.rules, Tiles: b.cells, Blank: b.blank}).Solvable()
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
			rows[r][c] = b.goal.number(tile)
		}
	}
	return rows
}

// At returns the tile on a cell, or 0 for the blank. It panics if the cell is not on the board.
func (b *Board) At(row, col int) int { return b.goal.number(b.tiles[row][col]) }

// Find returns the cell that a tile is on, or the first in reading order if it repeats. It takes constant time
// for the blank, and time linear in the number of cells for any other tile. It panics if the board has no such tile.
func (b *Board) Find(tile int) (row, col int) {
	wanted, cell := b.mustHave(tile), b.blank
	if wanted != 0 {
		cell = slices.Index(b.cells, wanted)
	}
	return cell / b.goal.Cols, cell % b.goal.Cols
}

// Home returns a tile's goal cell, which is where it stands when the board is solved. If the goal names it more
// than once, that is the first in reading order, and if not at all, -1, -1. It panics if the board has no such tile.
func (b *Board) Home(tile int) (row, col int) {
	index := b.mustHave(tile)
	return b.goal.homes[index].row, b.goal.homes[index].col
}

// mustHave returns the tile that has the user's number, and panics if there is none.
func (b *Board) mustHave(number int) uint16 {
	if b.exists() {
		if tile, ok := b.goal.tile(number, len(b.goal.homes)); ok {
			return uint16(tile)
		}
	}
	rows, cols := b.Size()
	panic(fmt.Sprintf("npuzzle: no tile %d on a board of %d cells", number, rows*cols))
}

// exists reports whether b is a real board, as opposed to nil or the zero Board.
func (b *Board) exists() bool { return b != nil && b.goal != nil }

// boardWithGoal returns a board that takes ownership of numbers, which must have one blank.
func boardWithGoal(shape grid.Shape, numbers []uint16, goal arrangement) (*Board, error) {
	state, err := newTileSet(numbers).resolve(shape, goal)
	if err != nil {
		return nil, err
	}
	return newBoard(numbers, state), nil
}

// newBoard returns a board that takes ownership of cells, which must be a permutation of the goal's.
func newBoard(cells []uint16, goal *goalState) *Board {
	tiles := make([][]uint16, goal.Rows)
	for row := range tiles {
		tiles[row] = cells[row*goal.Cols : (row+1)*goal.Cols]
	}
	return &Board{tiles: tiles, cells: cells, blank: slices.Index(cells, 0), goal: goal}
}

// general returns a copy of b for the internal solvers of general puzzles, or nil if b is plain.
func (b *Board) general() *grid.General {
	if b.goal.rules == nil {
		return nil
	}
	p, _ := (&grid.General{Rules: b.goal.rules, Tiles: b.cells, Blank: b.blank}).Merged()
	return &p
}

// puzzle returns a copy of a plain board in the form that the internal solvers take. There each tile is numbered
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
