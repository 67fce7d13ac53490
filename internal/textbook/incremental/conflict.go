package incremental

import "math"

// Conflict is Manhattan distance with linear conflicts (Hansson, Mayer and Yung,
// "Criticizing solutions to relaxed models yields powerful admissible heuristics", 1992).
//
// A move keeps the order within every line. So conflicts change only if the tile enters
// or leaves its home row or column, and only in that line.
type Conflict struct {
	board  Board
	places []place
	order  []uint8 // scratch: where the tiles that are in their home line belong along it
}

// NewConflict returns the heuristic for a board.
func NewConflict(b Board) *Conflict {
	side := max(b.Shape.Rows, b.Shape.Cols)
	return &Conflict{board: b, places: b.places(), order: make([]uint8, side)}
}

// An axis is 0 for a row and 1 for a column: the part of a place that is the same along it.
type axis int

// Start implements Heuristic.
func (c *Conflict) Start() int {
	shape := c.board.Shape
	sum := (&Sum{board: c.board, places: c.places, most: math.MaxInt}).Start()
	for row := range shape.Rows {
		sum += 2 * c.mustLeave(0, row, -1, 0)
	}
	for col := range shape.Cols {
		sum += 2 * c.mustLeave(1, col, -1, 0)
	}
	return sum
}

// After implements Heuristic.
func (c *Conflict) After(_ Slot, h int, s Slide) int {
	b, places := &c.board, c.places
	tile := b.Tiles[s.From]
	from, to, home := places[s.From], places[s.To], places[b.Homes[tile]]
	crossed := axis(0)
	if from[0] == to[0] {
		crossed = 1
	}
	line := int(home[crossed])
	h += to.distance(home) - from.distance(home)
	switch home[crossed] {
	case to[crossed]:
		h += 2 * (c.mustLeave(crossed, line, s.To, tile) - c.mustLeave(crossed, line, -1, 0))
	case from[crossed]:
		h += 2 * (c.mustLeave(crossed, line, s.From, b.Blank) - c.mustLeave(crossed, line, -1, 0))
	}
	return h
}

// mustLeave returns the fewest tiles that must leave a line that is their home, for the
// others to reach their places. It supposes that a cell, or none if -1, has another tile.
func (c *Conflict) mustLeave(a axis, line, supposed int, other uint16) int {
	b, places := &c.board, c.places
	cell, stride, length := line*b.Shape.Cols, 1, b.Shape.Cols
	if a == 1 {
		cell, stride, length = line, b.Shape.Cols, b.Shape.Rows
	}
	order := c.order[:0]
	for range length {
		tile := b.Tiles[cell]
		if cell == supposed {
			tile = other
		}
		if home := places[b.Homes[tile]]; int(home[a]) == line && tile != b.Blank {
			order = append(order, home[1-a])
		}
		cell += stride
	}
	return len(order) - LongestIncreasing(order)
}

// LongestIncreasing returns the length of a longest increasing subsequence of distinct
// numbers, by patience sorting. It overwrites them.
func LongestIncreasing(numbers []uint8) int {
	tails := numbers[:0] // tails[n] is the least last number of such a subsequence of n+1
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
