package npuzzle

import (
	"errors"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// A Heuristic estimates how many moves a board is from its goal. It is admissible if it never
// overestimates. With an admissible heuristic, [Solver.AStar] and [Solver.IDAStar] find a
// shortest solution, and the more accurate it is, the fewer nodes they expand.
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
	if !b.exists() {
		return 0
	}
	switch c {
	case Misplaced:
		return misplacedTiles(b)
	case Manhattan:
		return manhattanDistance(b)
	case LinearConflict:
		return manhattanDistance(b) + 2*linearConflicts(b)
	}
	return 0
}

// The functions below define the heuristics. During a search, faster equivalents from
// internal/textbook/incremental run in their place (see incremental.go), so editing one here does
// not change a search. TestIncrementalValuesEqualEstimate checks that the two forms agree.

// misplacedTiles counts the tiles that are not on their goal cell.
func misplacedTiles(b *Board) int {
	count := 0
	for cell, tile := range b.cells {
		if tile != 0 && tile != b.goal.cells[cell] {
			count++
		}
	}
	return count
}

// manhattanDistance adds up each tile's distance from its goal cell, in rows and columns.
func manhattanDistance(b *Board) int {
	sum := 0
	for row, tiles := range b.tiles {
		for col, tile := range tiles {
			if tile != 0 {
				home := b.goal.homes[tile]
				sum += grid.Abs(row-int(home.row)) + grid.Abs(col-int(home.col))
			}
		}
	}
	return sum
}

// linearConflicts counts the tiles that must leave their home row, and those that must leave their
// home column (Hansson, Mayer and Yung, "Criticizing solutions to relaxed models yields powerful
// admissible heuristics", 1992).
func linearConflicts(b *Board) int {
	const usualSide = 32 // a line up to this long needs no allocation
	count, homes := 0, make([]uint8, 0, usualSide)
	for row, tiles := range b.tiles {
		homes = homes[:0]
		for _, tile := range tiles {
			if home := b.goal.homes[tile]; tile != 0 && int(home.row) == row {
				homes = append(homes, home.col)
			}
		}
		count += mustLeave(homes)
	}
	for col := range b.goal.Cols {
		homes = homes[:0]
		for _, tiles := range b.tiles {
			if home := b.goal.homes[tiles[col]]; tiles[col] != 0 && int(home.col) == col {
				homes = append(homes, home.row)
			}
		}
		count += mustLeave(homes)
	}
	return count
}

// mustLeave returns how many tiles must leave a line, given their home positions along it in their
// current order. The tiles that stay must already be in order, so all but a longest increasing
// subsequence must leave. Counting the pairs that are out of order would overestimate, because
// one tile that leaves can resolve several pairs.
func mustLeave(homes []uint8) int { return len(homes) - incremental.LongestIncreasing(homes) }

var errNilHeuristic = errors.New("the heuristic is nil")

// checkHeuristic returns an error if a search cannot use h on b.
func checkHeuristic(h Heuristic, b *Board) error {
	switch h := h.(type) {
	case nil:
		return errNilHeuristic
	case HeuristicFunc:
		if h == nil {
			return errNilHeuristic
		}
	case Classic:
		if h != Blind && h != Misplaced && h != Manhattan && h != LinearConflict {
			const known = "the classic ones are blind, misplaced, manhattan and conflict"
			return fmt.Errorf("unknown heuristic %q: %s", string(h), known)
		}
	case *patternDB:
		return h.check(b)
	case weighted:
		return h.check(b)
	case *maximum:
		return h.check(b)
	}
	return nil
}
