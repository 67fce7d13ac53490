package npuzzle

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// A Heuristic guesses how many moves a board is from its goal. If it never
// overestimates, [Solver.AStar] and [Solver.IDAStar] find a shortest solution,
// and the closer it comes, the fewer boards they look at.
//
// A search calls a heuristic of yours once for each board that it generates, with no
// copying or locking, so that call is all that it costs. This package's own cost less,
// since a search looks only at what each move has changed in them.
type Heuristic interface {
	// Estimate must not change or keep b, nor call the Solver that is searching.
	// A search calls it from the caller's goroutine, and takes a negative value as 0.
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
	// Blind is always 0. A* is then uniform-cost search, and IDA* iterative deepening.
	Blind Classic = "blind"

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

// Estimate returns the heuristic's value for b, or 0 if c is none of the four.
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
			sum += 2 * b.mustLeaveRow(row)
		}
		for col := range b.goal.Cols {
			sum += 2 * b.mustLeaveColumn(col)
		}
		return sum
	}
	return 0
}

// tileCost is what a tile on a cell adds to Misplaced, or else to Manhattan.
func (c Classic) tileCost(goal *goalState, tile uint16, cell int) int {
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

// mustLeaveRow returns the fewest tiles that must leave a row that is their home.
func (b *Board) mustLeaveRow(row int) int {
	places := make([]uint8, 0, usualSide)
	for _, tile := range b.tiles[row] {
		if home := b.goal.homes[tile]; tile != 0 && int(home.row) == row {
			places = append(places, home.col)
		}
	}
	return mustLeave(places)
}

// mustLeaveColumn is mustLeaveRow for a column.
func (b *Board) mustLeaveColumn(col int) int {
	places := make([]uint8, 0, usualSide)
	for _, row := range b.tiles {
		if home := b.goal.homes[row[col]]; row[col] != 0 && int(home.col) == col {
			places = append(places, home.row)
		}
	}
	return mustLeave(places)
}

// usualSide is the longest line whose conflicts are counted with no allocation.
const usualSide = 32

// mustLeave takes the places where the tiles of a line belong, in the order in which
// they stand. Those that stay must already be in order, so all but a longest increasing
// subsequence must leave. (Counting pairs that are out of order would overestimate: one
// tile that leaves can settle several.)
func mustLeave(places []uint8) int { return len(places) - incremental.LongestIncreasing(places) }

// Max returns the greatest of some heuristics' estimates, or 0 if there are none. If none of them
// overestimates, neither does it, and it is at least as close as each. A search follows each part
// move by move, as it would alone, and proves what it could prove under all of them.
//
// A solver returns an error if it would for a part, or if a part has a weight above 1000. Called
// directly, a nil part estimates 0.
func Max(hs ...Heuristic) Heuristic { return &maximum{slices.Clone(hs)} }

type maximum struct{ parts []Heuristic }

func (m *maximum) Estimate(b *Board) (greatest int) {
	for _, h := range m.parts {
		if h != nil {
			greatest = max(greatest, h.Estimate(b))
		}
	}
	return greatest
}

// Weighted returns h multiplied by w and rounded down. It trades length for
// speed: if h never overestimates, a solution is at most w times the shortest. No
// weight is too large: in the end A* goes by h alone, and by g only among equals.
//
// A solver returns an error if h is nil, or w is below 1 or not finite. Called
// directly, such a heuristic estimates 0, and none estimates above half the greatest int.
func Weighted(h Heuristic, w float64) Heuristic { return weighted{h, w} }

type weighted struct {
	base   Heuristic
	weight float64
}

func (w weighted) Estimate(b *Board) int {
	if checkHeuristic(w, b) != nil {
		return 0
	}
	base, weights := unweighted(w)
	return saturate(weigh(max(base.Estimate(b), 0), weights))
}

// saturate returns a cost as an int, or half the greatest int if it is more.
func saturate(c cost) int {
	const limit = math.MaxInt/2 + 1 // a power of two, so exact as a float
	if c < limit {
		return int(c)
	}
	return limit - 1
}

// weigh multiplies an estimate by each weight, and rounds down each time.
func weigh(estimate int, weights []float64) cost {
	h := cost(estimate)
	for _, weight := range weights {
		h = math.Floor(h * weight)
	}
	return h
}
