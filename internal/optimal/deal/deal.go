// Package deal generates a random puzzle whose shortest solution has a given length.
//
// The puzzle that a seed gives must never change. No edit may therefore alter which random numbers
// are drawn or how they are used, and that includes every constant that guides a walk. For the same
// reason, the solver is asked only whether a puzzle's distance from the goal is less than, equal to or
// greater than the length. The moves and bounds that it finds depend on its pattern databases and on
// timing.
//
// # Outline
//
// On a board of up to 10 cells, list the puzzles at each distance by breadth-first search, and choose
// one uniformly at random (layers.go). On a larger board, try these methods in order (walk.go):
//
//  1. If the length is small, make random walks of that length until one is a shortest path.
//  2. If solving optimally would be slow, look for a walk in which every move increases the linear
//     conflict heuristic. The heuristic is a lower bound on the distance and the walk is an upper
//     bound, so no search is needed.
//  3. Make walks that are steered towards a target Manhattan distance. Raise the target after a puzzle
//     that is too close to the goal, and lower it after one that is too far.
//
// # Costs
//
// The breadth-first layers take 8 bytes per puzzle, and are cached until the memory is needed for
// something else. Methods 1 and 3 solve a handful of puzzles of about the requested length optimally.
// Method 2 takes a few steps per move. The time of each method grows without limit as the length
// approaches the maximum for the board.
package deal

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
)

// ErrNoSuchBoard reports that no board has a shortest solution of the requested length.
var ErrNoSuchBoard = errors.New("no such board")

// A Dealer generates puzzles. It is safe for concurrent use.
type Dealer struct {
	engine *optimal.Engine

	// mu guards cache. It is held only to read or write the map, never during a search or a call to
	// the pool. The cached layers are immutable, so they are read without it.
	mu    sync.Mutex
	cache map[goal]*layerSet
}

// A goal has the only two properties of a goal board that distances depend on.
type goal struct {
	shape     grid.Shape
	blankHome int // the blank's cell in the goal
}

// New returns a dealer that measures distances with engine. Its cache counts against the memory limit
// of the workers' pool, which evicts entries when it runs short.
func New(engine *optimal.Engine) *Dealer {
	return &Dealer{engine: engine, cache: map[goal]*layerSet{}}
}

// Deal returns a random puzzle whose shortest solution has exactly length moves. The error wraps
// [ErrNoSuchBoard] if it is known that there is none. On a board of more than 10 cells the maximum
// length is not always known, and a search for an impossible length runs until the job is stopped.
func (d *Dealer) Deal(w *job.Worker, shape grid.Shape, blankHome int, r *rand.Rand, length int) (grid.Puzzle, error) {
	g := goal{shape, blankHome}
	switch {
	case length < 0:
		return grid.Puzzle{}, negativeLengthError(length)
	case length == 0:
		return grid.Solved(shape, blankHome), nil
	case shape.Cells() <= maxEnumeratedCells:
		return d.dealFromLayers(w, g, r, length)
	case length > g.distanceLimit():
		return grid.Puzzle{}, tooLongError(shape, length, g.distanceLimit())
	}
	return d.dealByWalking(w, g, r, length)
}

func tooLongError(shape grid.Shape, length, maxLength int) error {
	return fmt.Errorf("%w: the length is %d, but no %v board is more than %d moves from this goal",
		ErrNoSuchBoard, length, shape, maxLength)
}

// knownRadii maps the shorter and longer sides of a board to the maximum distance from a goal that has
// the blank in a corner. The values come from complete breadth-first searches (Korf, "Linear-time
// disk-based implicit graph search", 2008; OEIS A151944).
var knownRadii = map[[2]int]int{{2, 6}: 80, {2, 7}: 108, {2, 8}: 140, {3, 4}: 53, {3, 5}: 84, {4, 4}: 80}

// distanceLimit returns an upper bound on the distance of any puzzle from g.
func (g goal) distanceLimit() int {
	rows, cols := g.shape.Rows, g.shape.Cols
	radius, known := knownRadii[[2]int{min(rows, cols), max(rows, cols)}]
	if !known {
		// Placing the tiles one at a time takes at most six moves for each row and column that a tile
		// crosses, including the moves that bring the blank to it. The end of each row or column takes
		// a few dozen more, so eight is a safe figure overall.
		const maxMovesPerCrossing = 8
		return maxMovesPerCrossing * g.shape.Cells() * (rows + cols)
	}
	row, col := g.blankHome/cols, g.blankHome%cols
	movesToCorner := min(row, rows-1-row) + min(col, cols-1-col)
	return radius + movesToCorner
}
