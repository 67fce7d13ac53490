package npuzzle

import (
	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Heuristic estimates how many moves a board is from its goal, or what they cost if its tiles have costs.
// It is admissible if it never overestimates. With an admissible heuristic, [Solver.AStar] and
// [Solver.IDAStar] find a shortest solution, and the more accurate it is, the fewer nodes they expand.
//
// A search calls your heuristic once for each board that it generates, without copying the board
// or taking a lock. This package's own heuristics are cheaper still, because a search updates
// them incrementally, from the one tile that moved.
type Heuristic interface {
	// Estimate must not change or retain b, nor call the Solver that is searching. A search
	// calls it on the caller's goroutine, and treats a negative value as 0.
	Estimate(b *Board) int
}

// HeuristicFunc adapts an ordinary function to the [Heuristic] interface.
type HeuristicFunc func(b *Board) int

// Estimate returns f(b), or 0 if f is nil.
func (f HeuristicFunc) Estimate(b *Board) int {
	if f == nil {
		return 0
	}
	return f(b)
}

// A Classic is one of the textbook heuristics. Each is admissible, works for any size and goal,
// and does not count the blank.
//
// If tiles have costs, each move that a heuristic counts is weighted by its tile's cost. A repeated tile is
// measured to its nearest home. If the goal names only some copies of a tile, each of their homes that lacks one
// counts as one move.
type Classic string

// The classic heuristics, from the weakest to the strongest. A tile's home is its cell in the goal.
const (
	// Blind is always 0. It turns A* into uniform-cost search, and IDA* into iterative deepening.
	Blind Classic = "blind"

	// Misplaced is the number of tiles that are not at home. Each of them must move at least
	// once, and a move shifts only one tile.
	Misplaced Classic = "misplaced"

	// Manhattan is the sum, over the tiles, of the rows and columns between a tile and its home.
	// A move shifts one tile by one row or column, so it lowers the sum by at most one.
	Manhattan Classic = "manhattan"

	// LinearConflict is Manhattan plus two for each tile that must leave its home row or column
	// so that other tiles of that line can pass. Manhattan counts neither the move out of the
	// line nor the move back. Those moves are vertical for a row and horizontal for a column, so
	// none is counted twice.
	LinearConflict Classic = "conflict"
)

// Estimate returns the heuristic's value for b, or 0 if c is not one of the four constants.
func (c Classic) Estimate(b *Board) int {
	if !b.exists() || !c.isKnown() {
		return 0
	}
	return clampToInt(c.estimate(b))
}

func (c Classic) isKnown() bool {
	return c == Blind || c == Misplaced || c == Manhattan || c == LinearConflict
}

// The functions below are the only definitions of these heuristics. Estimate adds up their terms, and a
// search uses the same terms to update the sum after a move (see incremental.go). If you edit one, the
// examples and the benchmarks show the effect.

func (c Classic) estimate(b *Board) cost {
	var sum cost
	for cell, tile := range b.cells {
		if tile != 0 {
			sum += c.tileTerm(b, tile, cell)
		}
	}
	for tile := range b.goal.homes {
		if c != Blind && b.goal.hasSurplus(uint16(tile)) {
			sum += b.goal.rules.SurplusCost(uint16(tile))
		}
	}
	if c == LinearConflict {
		for row := range b.goal.Rows {
			sum += rowConflicts(b, row)
		}
		for col := range b.goal.Cols {
			sum += columnConflicts(b, col)
		}
	}
	return sum
}

// tileTerm returns what a tile of b adds to the estimate when it is on a cell.
func (c Classic) tileTerm(b *Board, tile uint16, cell int) cost {
	if c == Blind {
		return 0
	}
	if b.goal.hasSurplus(tile) { // Estimate counts a move for each home, which a tile that is there takes back.
		return b.goal.rules.Term(tile, cell)
	}
	at := b.goal.positionOf(cell)
	home, tileCost := b.goal.nearestHome(tile, at), cost(b.goal.homes[tile].cost)
	if c == Misplaced {
		return tileCost * cost(misplaced(at, home))
	}
	return tileCost * cost(manhattanDistance(at, home))
}

// misplaced returns 1 if a tile is not at home, and 0 if it is.
func misplaced(at, home position) int {
	if at == home {
		return 0
	}
	return 1
}

// manhattanDistance returns the number of rows and columns between a tile and its home.
func manhattanDistance(at, home position) int {
	return grid.Abs(at.row-home.row) + grid.Abs(at.col-home.col)
}

// rowConflicts returns the cost of the extra moves of the tiles that must leave their home row so that others can pass
// (Hansson, Mayer and Yung, "Criticizing solutions to relaxed models yields powerful admissible heuristics", 1992).
func rowConflicts(b *Board, row int) cost {
	line := make([]resident, 0, usualSide)
	for _, tile := range b.tiles[row] {
		if home := b.goal.homes[tile]; tile != 0 && home.isOnly && home.row == row {
			line = append(line, resident{home: home.col, cost: cost(home.cost)})
		}
	}
	return 2 * mustLeave(line)
}

// columnConflicts is rowConflicts for a column.
func columnConflicts(b *Board, col int) cost {
	line := make([]resident, 0, usualSide)
	for _, tiles := range b.tiles {
		if home := b.goal.homes[tiles[col]]; tiles[col] != 0 && home.isOnly && home.col == col {
			line = append(line, resident{home: home.row, cost: cost(home.cost)})
		}
	}
	return 2 * mustLeave(line)
}

const usualSide = 6 // a line up to this long needs no allocation

// A resident is a tile that is in its home line.
type resident struct {
	home int // its goal position along the line
	cost cost
}

// mustLeave returns the least total cost of tiles that must leave a line, whose residents are given in their
// current order. The tiles that stay must already be in order, so all but the dearest increasing subsequence
// must leave. Counting the pairs that are out of order would overestimate, because one tile that leaves can
// resolve several pairs.
func mustLeave(line []resident) cost {
	var all, staying cost
	for i := range line {
		all += line[i].cost
		var before cost
		for _, earlier := range line[:i] {
			if earlier.home < line[i].home {
				before = max(before, earlier.cost)
			}
		}
		line[i].cost += before // It is now the cost of the dearest increasing subsequence that ends here.
		staying = max(staying, line[i].cost)
	}
	return all - staying
}
