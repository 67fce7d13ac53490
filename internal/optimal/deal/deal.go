// Package deal makes a board whose shortest solution has a given length.
//
// What a seed gives is promised for good. So nothing here may change which random numbers are
// drawn or what is made of them, and the solver is asked only whether a board's distance is less
// than, equal to or greater than the length. Its moves and its bounds depend on its tables, and on
// timing.
//
// # Outline
//
// On up to 10 cells, list the boards at each distance by breadth-first search, and draw one
// (census.go). On a larger board, try these in turn (walks.go):
//
//  1. For a short length, random walks of that many moves, until one is a shortest path.
//  2. Where proofs are slow, a walk in which every move raises the linear conflict estimate. That
//     is a lower bound and the walk an upper one, so it needs no proof.
//  3. Walks that are steered to a Manhattan distance. That target goes up after a board that
//     proves too near, and down after one too far.
//
// # Costs
//
// A census takes 8 bytes a board, and stays until the memory is wanted. Steps 1 and 3 take a
// handful of proofs at about the length, and step 2 a few steps for each move. All grow without
// limit as the length nears the greatest.
package deal

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
)

// ErrNoSuchBoard says that no board has the length asked for.
var ErrNoSuchBoard = errors.New("no such board")

// A Dealer deals boards. It is safe for concurrent use.
type Dealer struct {
	prover *optimal.Engine

	mu       sync.Mutex
	censuses map[goal]*census
}

// A goal is all that distances depend on.
type goal struct {
	shape     grid.Shape
	blankHome int
}

// New returns a dealer that keeps what it can in the host's memory.
func New(host *job.Pool, prover *optimal.Engine) *Dealer {
	d := &Dealer{prover: prover, censuses: map[goal]*census{}}
	host.AddEvictor(d.dropACensus)
	return d
}

// Deal returns a puzzle whose shortest solution has exactly length moves.
func (d *Dealer) Deal(w *job.Worker, shape grid.Shape, blankHome int, r *rand.Rand, length int) (grid.Puzzle, error) {
	g := goal{shape, blankHome}
	switch {
	case length < 0:
		return grid.Puzzle{}, fmt.Errorf("%w: the length is %d, but lengths start at 0", ErrNoSuchBoard, length)
	case length == 0:
		return grid.Solved(shape, blankHome), nil
	case shape.Cells() <= censusCells:
		return d.draw(w, g, r, length)
	case length > g.noneBeyond():
		return grid.Puzzle{}, tooLong(shape, length, g.noneBeyond())
	}
	return d.walkTo(w, g, r, length)
}

func tooLong(shape grid.Shape, length, greatest int) error {
	return fmt.Errorf("%w: the length is %d, but no %v board is more than %d moves from this goal",
		ErrNoSuchBoard, length, shape, greatest)
}

// radii has the greatest distance from a goal with the blank in a corner, from complete
// breadth-first searches (Korf, "Linear-time disk-based implicit graph search", 2008; OEIS A151944).
var radii = map[[2]int]int{{2, 6}: 80, {2, 7}: 108, {2, 8}: 140, {3, 4}: 53, {3, 5}: 84, {4, 4}: 80}

// noneBeyond returns a length that no board's shortest solution passes.
func (g goal) noneBeyond() int {
	rows, cols := g.shape.Rows, g.shape.Cols
	radius, known := radii[[2]int{min(rows, cols), max(rows, cols)}]
	if !known {
		// Placing the tiles one by one takes at most six moves for each row and column that a tile
		// crosses, with the blank's way to it, and a few dozen more at the end of a line.
		return 8 * g.shape.Cells() * (rows + cols)
	}
	row, col := g.blankHome/cols, g.blankHome%cols
	return radius + min(row, rows-1-row) + min(col, cols-1-col)
}

// shortLength is the longest random walk that is often a shortest path, and quick to prove.
const shortLength = 32

// walkTo deals a board that is too large for a census.
func (d *Dealer) walkTo(w *job.Worker, g goal, r *rand.Rand, length int) (grid.Puzzle, error) {
	const (
		shortTries        = 40
		mostSteeredLength = 64 // on more than 16 cells
	)
	k, err := newWalker(w, g, r, length)
	if err != nil {
		return grid.Puzzle{}, err
	}
	for try := 0; try < shortTries && length <= shortLength; try++ {
		k.wander()
		if order, err := d.compare(w, k); order == 0 || err != nil {
			return k.puzzle, err
		}
	}
	if cells := g.shape.Cells(); cells > 25 || cells > 16 && length > mostSteeredLength {
		if arrived, err := k.climb(); arrived || err != nil {
			return k.puzzle, err
		}
	}
	// Manhattan distance is about three quarters of the truth, and has its parity.
	target := length - length/8*2
	for {
		arrived, err := k.steer(target)
		order := 1
		if arrived {
			order, err = d.compare(w, k)
		}
		if order == 0 || err != nil {
			return k.puzzle, err
		}
		target = min(max(target-2*order, 2-length%2), length)
	}
}

// compare returns -1, 0 or 1 as the walker's board is nearer the goal than the length, just so far,
// or farther.
func (d *Dealer) compare(w *job.Worker, k *walker) (order int, err error) {
	options := job.Options{Bound: k.length % 2, MaxLength: k.length}
	result, err := w.RunSubjob(options, func(w *job.Worker) error {
		w.Job.Offer(k.wayBack())
		return d.prover.Solve(w, k.puzzle)
	})
	return cmp.Compare(result.Bound, k.length), err
}
