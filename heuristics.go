package npuzzle

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Heuristic guesses how many moves a board is from its goal. If it never
// overestimates, [Solver.AStar] and [Solver.IDAStar] find a shortest solution,
// and the closer it comes, the fewer boards they look at.
type Heuristic interface {
	// Estimate must not change or keep b, nor call the Solver that is searching.
	// A search calls it from one goroutine, and takes a negative value as 0.
	Estimate(b *Board) int
}

// HeuristicFunc makes a [Heuristic] of a function.
type HeuristicFunc func(b *Board) int

// Estimate returns f(b), or 0 if f is nil.
func (f HeuristicFunc) Estimate(b *Board) int {
	if f == nil {
		return 0
	}
	return f(b)
}

// A Classic is one of the textbook heuristics. Each works for any size and goal,
// never overestimates, and leaves the blank out of its count.
type Classic string

// The classic heuristics, weakest first.
const (
	// Misplaced counts the tiles that are not at home. Each of them must move at
	// least once, and a move shifts only one tile.
	Misplaced Classic = "misplaced"

	// Manhattan adds up the rows and columns between each tile and its home. A
	// move shifts one tile by one row or column, so it lowers the sum by one at most.
	Manhattan Classic = "manhattan"

	// LinearConflict is Manhattan, plus two for each tile that must leave its
	// home row or column to let others of that line pass. Tiles cannot pass
	// within a line, and the step out and the step back are both moves that
	// Manhattan does not count: vertical for a row, horizontal for a column, so
	// no move is counted twice.
	LinearConflict Classic = "conflict"
)

// Estimate returns the heuristic's value for b, or 0 if c is none of the three.
func (c Classic) Estimate(b *Board) int {
	if !b.exists() {
		return 0
	}
	switch c {
	case Misplaced, Manhattan:
		sum := 0
		for cell, tile := range b.cells {
			sum += c.tileCost(b.goal, tile, cell)
		}
		return sum
	case LinearConflict:
		sum := Manhattan.Estimate(b)
		for row := range b.goal.Rows {
			sum += 2 * b.leaversOfRow(row)
		}
		for col := range b.goal.Cols {
			sum += 2 * b.leaversOfColumn(col)
		}
		return sum
	}
	return 0
}

// tileCost is what a tile on a cell adds to Misplaced, or else to Manhattan.
func (c Classic) tileCost(goal *target, tile uint16, cell int) int {
	if tile == 0 {
		return 0
	}
	// The home of the goal's tile on this cell gives its row and column with no division.
	here, home := goal.homes[goal.cells[cell]], goal.homes[tile]
	distance := grid.Abs(int(here.row)-int(home.row)) + grid.Abs(int(here.col)-int(home.col))
	if c == Misplaced {
		return min(distance, 1)
	}
	return distance
}

// leaversOfRow returns the fewest tiles that must leave a row that is their home.
func (b *Board) leaversOfRow(row int) int {
	places := make([]uint8, 0, usualSide)
	for _, tile := range b.tiles[row] {
		if home := b.goal.homes[tile]; tile != 0 && int(home.row) == row {
			places = append(places, home.col)
		}
	}
	return leavers(places)
}

// leaversOfColumn is leaversOfRow for a column.
func (b *Board) leaversOfColumn(col int) int {
	places := make([]uint8, 0, usualSide)
	for _, row := range b.tiles {
		if home := b.goal.homes[row[col]]; row[col] != 0 && int(home.col) == col {
			places = append(places, home.row)
		}
	}
	return leavers(places)
}

// usualSide is the longest line whose conflicts are counted with no allocation.
const usualSide = 32

// leavers takes the places where the tiles of a line belong, in the order in
// which they stand, and overwrites them. Those that stay must already be in
// order, so all but a longest increasing run must leave. (Counting pairs that
// are out of order would overestimate: one tile that leaves can settle several.)
func leavers(places []uint8) int {
	ends := places[:0] // ends[n] is the least end of an increasing run of n+1
	for _, place := range places {
		if n, _ := slices.BinarySearch(ends, place); n < len(ends) {
			ends[n] = place
		} else {
			ends = append(ends, place)
		}
	}
	return len(places) - len(ends)
}

// Weighted returns h multiplied by w and rounded down. It trades length for
// speed: if h never overestimates, a solution is at most w times the shortest.
//
// A solver returns an error if h is nil, or w is below 1 or not finite. Called
// directly, such a heuristic estimates 0.
func Weighted(h Heuristic, w float64) Heuristic { return weighted{h, w} }

type weighted struct {
	base   Heuristic
	weight float64
}

func (w weighted) Estimate(b *Board) int {
	if checkHeuristic(w, b) != nil {
		return 0
	}
	return scale(w.base.Estimate(b), w.weight)
}

// maxEstimate caps estimates, so that adding a depth overflows no int.
const maxEstimate = math.MaxInt32 / 2

func scale(estimate int, weight float64) int {
	return int(min(float64(max(estimate, 0))*weight, maxEstimate))
}
