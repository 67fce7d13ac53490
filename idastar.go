package npuzzle

import (
	"context"
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/packed"
)

// IDAStar runs the textbook IDA* on one thread: depth-first searches that turn
// back where f = g + h passes a bound, each with the least bound that lets it go
// further than the last. The solution is a shortest one if h never overestimates.
// Under [Blind] it is iterative deepening.
// Memory grows only with the length of the path, which may reach half a million moves.
//
// It tries the moves in the order up, left, right, down, and never undoes the
// last. Its moves and counts are the same on every run and in every release, and
// with [Manhattan] they are those that Korf published in 1985, less the start.
func (s *Solver) IDAStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.textbook(ctx, b, h, func(s *search) error {
		// The code below does not run for the classic experiments: Blind, Misplaced or
		// Manhattan, unweighted, on up to 16 cells, with no Trace. A faster twin does, with the
		// same moves and counts.
		if sum := s.plainSum(); sum != nil && s.tracer == nil && len(b.cells) <= packed.MaxCells {
			return packed.IDAStar(s.worker, b.goal.Shape, b.cells, b.goal.cells, sum)
		}
		return idaStar(s)
	})
}

// idaStar is from Korf, "Depth-first iterative-deepening: an optimal admissible
// tree search", 1985.
func idaStar(s *search) error {
	start := node{g: 0, h: s.heuristic.Start()}
	it := &iteration{search: s}
	s.bound = s.weighted(start.h)
	for {
		s.ruleOutBelow(int(s.bound))
		it.nextBound = math.MaxFloat64
		found, err := it.visit(start)
		if err != nil {
			return err
		}
		if found {
			slices.Reverse(it.path)
			s.offer(it.path)
			return nil
		}
		s.bound = it.nextBound
	}
}

// An iteration is one depth-first search. Its frontier is the call stack.
type iteration struct {
	search    *search
	nextBound cost  // the least f that has passed the bound
	path      Moves // from the goal backwards, written as the calls return
	stack     job.CallStack
}

// visit searches below a node that is within the bound, and reports whether it came to
// the goal. The search's board shows the node, and does so again if visit finds nothing.
func (it *iteration) visit(n node) (found bool, err error) {
	s, board := it.search, it.search.board
	s.worker.RecordFrontierSize(n.g)
	if s.isGoal(board, n.h) {
		return true, nil
	}
	// Only the path is kept, so a node's depth will do to name it.
	id := nodeID(n.g)
	if err := it.stack.Ensure(s.worker, n.g); err != nil {
		return false, err
	}
	if err := s.expand(id, n, n.g); err != nil {
		return false, err
	}
	for move := range s.movesAfter(board, n.move).all {
		child := node{parent: id, move: move, g: n.g + 1, h: s.hAfter(id, n.h, move)}
		if f := cost(child.g) + s.weighted(child.h); f > s.bound {
			it.nextBound = min(it.nextBound, f)
			continue
		}
		s.makeMove(board, move)
		if found, err := it.visit(child); found || err != nil {
			it.path = append(it.path, move)
			return found, err
		}
		s.makeMove(board, move.Opposite())
	}
	return false, nil
}
