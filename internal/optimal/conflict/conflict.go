// Package conflict is the linear conflict heuristic of the fast solvers, for plain puzzles (Hansson, Mayer
// and Yung, "Criticizing solutions to relaxed models yields powerful admissible heuristics", 1992).
//
// It shares no code with the root package's heuristics.go, which students are invited to edit.
//
// A move never reorders the tiles within a line. So conflicts change only if the tile enters or leaves its
// home row or column, and only in that line.
package conflict

import "github.com/npuzzle/npuzzle/internal/grid"

// A Heuristic estimates one puzzle, on which a search makes its moves.
type Heuristic struct {
	shape     grid.Shape
	tiles     []uint16 // shared with the puzzle
	blank     uint16   // the value in tiles that stands for the blank
	positions []position
	order     []uint8 // scratch space for mustLeave
}

// A position is a row and a column. Its index is the axis of the line along which it is constant.
type position [2]uint8

const rowAxis, columnAxis = 0, 1

func (p position) distance(q position) int {
	return grid.Abs(int(p[0])-int(q[0])) + grid.Abs(int(p[1])-int(q[1]))
}

// New returns the heuristic for p, which sees every later move on p.
func New(p grid.Puzzle) *Heuristic {
	positions := make([]position, 0, len(p.Tiles))
	for row := range p.Rows {
		for col := range p.Cols {
			positions = append(positions, position{uint8(row), uint8(col)})
		}
	}
	return &Heuristic{p.Shape, p.Tiles, p.Tiles[p.Blank], positions, make([]uint8, max(p.Rows, p.Cols))}
}

// noCell tells mustLeave to take the board as it is.
const noCell = -1

// Estimate returns a lower bound on the moves that solve the puzzle.
func (h *Heuristic) Estimate() (sum int) {
	for cell, tile := range h.tiles {
		if tile != h.blank {
			sum += h.positions[cell].distance(h.positions[tile])
		}
	}
	for row := range h.shape.Rows {
		sum += 2 * h.mustLeave(rowAxis, row, noCell, 0)
	}
	for col := range h.shape.Cols {
		sum += 2 * h.mustLeave(columnAxis, col, noCell, 0)
	}
	return sum
}

// ManhattanChange returns what the Manhattan distance would gain if the tile on cell slid to the blank.
func (h *Heuristic) ManhattanChange(cell, blank int) int {
	home := h.positions[h.tiles[cell]]
	return h.positions[blank].distance(home) - h.positions[cell].distance(home)
}

// Change returns what the estimate would gain if the tile on cell slid to the blank. It is 1 or -1.
func (h *Heuristic) Change(cell, blank int) int {
	tile := h.tiles[cell]
	from, to, home := h.positions[cell], h.positions[blank], h.positions[tile]
	crossed := rowAxis // the tile leaves one line of this kind and enters the next
	if from[0] == to[0] {
		crossed = columnAxis
	}
	line, change := int(home[crossed]), to.distance(home)-from.distance(home)
	switch home[crossed] {
	case to[crossed]:
		change += 2 * (h.mustLeave(crossed, line, blank, tile) - h.mustLeave(crossed, line, noCell, 0))
	case from[crossed]:
		change += 2 * (h.mustLeave(crossed, line, cell, h.blank) - h.mustLeave(crossed, line, noCell, 0))
	}
	return change
}

// mustLeave returns how many tiles must leave their home line so that the others can reach their
// homes. It counts as if changedCell held newTile.
func (h *Heuristic) mustLeave(axis, line, changedCell int, newTile uint16) int {
	cell, stride, length := line*h.shape.Cols, 1, h.shape.Cols
	if axis == columnAxis {
		cell, stride, length = line, h.shape.Cols, h.shape.Rows
	}
	order := h.order[:0]
	for range length {
		tile := h.tiles[cell]
		if cell == changedCell {
			tile = newTile
		}
		if home := h.positions[tile]; int(home[axis]) == line && tile != h.blank {
			order = append(order, home[1-axis])
		}
		cell += stride
	}
	return len(order) - longestIncreasing(order)
}

// longestIncreasing returns the length of a longest increasing subsequence of distinct
// numbers, by patience sorting. It overwrites them.
func longestIncreasing(numbers []uint8) int {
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
