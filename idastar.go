package npuzzle

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// IDAStar runs the textbook IDA* on one thread: depth-first searches that turn
// back where f = g + h passes a bound, each with the least bound that lets it go
// further than the last. The solution is a shortest one if h never overestimates.
// Memory grows only with the length of the path, which may reach half a million moves.
//
// It tries the moves in the order up, left, right, down, and never undoes the
// last. Its moves and counts are the same on every run and in every release, and
// with [Manhattan] they are those that Korf published in 1985, less the start.
func (s *Solver) IDAStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.textbook(ctx, b, h, idaStar)
}

// A descent is the state of IDA*. The path itself is the call stack.
type descent struct {
	*search
	bound     int   // on f, in this iteration
	nextBound int   // the least f that has passed bound
	room      int   // the depth that the lease pays for
	path      Moves // from the goal backwards, written as the calls return
}

func idaStar(s *search) (Moves, error) {
	d := &descent{search: s, path: Moves{}}
	iterate := func(estimate int) bool { return d.visit(0, estimate, 0) }
	if fast := d.packed(); fast != nil {
		iterate = fast.iterate
	}
	estimate := d.estimate()
	for d.bound = d.weigh(estimate); ; d.bound = d.nextBound {
		d.ruleOutBelow(d.bound)
		d.nextBound = math.MaxInt
		if iterate(estimate) {
			slices.Reverse(d.path)
			return d.path, d.err
		}
	}
}

// visit searches below the board, which is g moves from the start and was
// reached by last. It returns true when the search is over: at the goal, or on an error.
func (d *descent) visit(g, estimate int, last grid.Dir) bool {
	if d.atGoal(estimate) {
		return true
	}
	if g == d.room && !d.makeRoom() || !d.countExpansion() {
		return true
	}
	board := d.board
	blank := board.blank
	for moves := d.exits.Onward(blank, last); moves != 0; moves = moves.Rest() {
		d.generated++
		cell := d.exits.To(blank, moves.First())
		next := d.after(estimate, cell)
		if f := g + 1 + d.weigh(next); f > d.bound {
			d.nextBound = min(d.nextBound, f)
			continue
		}
		board.moveBlank(cell)
		if d.visit(g+1, next, moves.First()) {
			d.path = append(d.path, Move(moves.First()))
			return true
		}
		board.moveBlank(blank)
	}
	return false
}

// makeRoom charges the next stretch of the call stack to the lease. A large
// weight can send the search very deep, and Go cannot recover from a stack overflow.
func (d *descent) makeRoom() bool {
	const stretch, frameBytes, maxDepth = 64, 256, 1 << 19
	if d.room += stretch; d.room > maxDepth {
		d.err = fmt.Errorf("%w: IDA* goes at most %d moves deep", ErrMemoryLimit, maxDepth)
	} else {
		d.err = d.lease.Grow(stretch * frameBytes)
	}
	return d.err == nil
}
