package incremental

import "math"

// Conflict is Manhattan distance with linear conflicts (Hansson, Mayer and Yung,
// "Criticizing solutions to relaxed models yields powerful admissible heuristics", 1992).
//
// A move never reorders the tiles within a line. So conflicts change only if the tile enters
// or leaves its home row or column, and only in that line.
type Conflict struct {
	board     Board
	positions []position
	order     []uint8 // scratch space for mustLeave
}

// NewConflict returns the heuristic for a board.
func NewConflict(b Board) *Conflict {
	side := max(b.Shape.Rows, b.Shape.Cols)
	return &Conflict{board: b, positions: b.positions(), order: make([]uint8, side)}
}

// An axis says whether a line is a row or a column. It is the index of the coordinate of a
// position that is constant along the line.
type axis int

const (
	rowAxis axis = iota
	columnAxis
)

// noCell tells mustLeave to take the board as it is.
const noCell = -1

// Start implements Heuristic.
func (c *Conflict) Start() int {
	shape := c.board.Shape
	sum := (&Sum{board: c.board, positions: c.positions, limit: math.MaxInt}).Start()
	for row := range shape.Rows {
		sum += 2 * c.mustLeave(rowAxis, row, noCell, 0)
	}
	for col := range shape.Cols {
		sum += 2 * c.mustLeave(columnAxis, col, noCell, 0)
	}
	return sum
}

// After implements Heuristic.
func (c *Conflict) After(_ Slot, h int, s Slide) int {
	b, positions := &c.board, c.positions
	tile := b.Tiles[s.From]
	from, to, home := positions[s.From], positions[s.To], positions[b.Homes[tile]]
	crossed := rowAxis // the tile leaves one line of this kind and enters the next
	if from[0] == to[0] {
		crossed = columnAxis
	}
	line := int(home[crossed])
	h += to.distance(home) - from.distance(home)
	switch home[crossed] {
	case to[crossed]:
		h += 2 * (c.mustLeave(crossed, line, s.To, tile) - c.mustLeave(crossed, line, noCell, 0))
	case from[crossed]:
		h += 2 * (c.mustLeave(crossed, line, s.From, b.Blank) - c.mustLeave(crossed, line, noCell, 0))
	}
	return h
}

// mustLeave returns how many tiles must leave their home line so that the others can reach their
// homes. It counts as if changedCell held newTile.
func (c *Conflict) mustLeave(a axis, line, changedCell int, newTile uint16) int {
	b, positions := &c.board, c.positions
	cell, stride, length := line*b.Shape.Cols, 1, b.Shape.Cols
	if a == columnAxis {
		cell, stride, length = line, b.Shape.Cols, b.Shape.Rows
	}
	order := c.order[:0]
	for range length {
		tile := b.Tiles[cell]
		if cell == changedCell {
			tile = newTile
		}
		if home := positions[b.Homes[tile]]; int(home[a]) == line && tile != b.Blank {
			order = append(order, home[1-a])
		}
		cell += stride
	}
	return len(order) - LongestIncreasing(order)
}

// LongestIncreasing returns the length of a longest increasing subsequence of distinct
// numbers, by patience sorting. It overwrites them.
func LongestIncreasing(numbers []uint8) int {
	tails := numbers[:0] // tails[n] is the lowest number that ends an increasing subsequence of length n+1
	for _, number := range numbers {
		n := len(tails)
		for n > 0 && tails[n-1] > number {
			n--
		}
		if n == len(tails) {
			tails = append(tails, number)
		} else {
			tails[n] = number
		}
	}
	return len(tails)
}
