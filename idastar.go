package npuzzle

import (
	"context"
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/packed"
)

// IDAStar runs textbook IDA* on one goroutine. That is a series of depth-first searches, each of
// which skips the nodes whose f = g + h exceeds a bound. The next bound is the lowest f that
// was skipped. If h is admissible, the solution is a shortest one. With [Blind], IDA* is
// iterative deepening.
//
// It stores only the current path, which may be up to half a million moves long.
//
// It tries the moves in the order up, left, right, down, and never undoes the previous move. Its
// moves and counts are the same on every run and in every release. With [Manhattan] it generates
// the numbers of nodes that Korf published in 1985, not counting the start.
func (s *Solver) IDAStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.runTextbook(ctx, b, h, func(s *search) error {
		// For Blind, Misplaced and Manhattan, with no weight and no Trace, on up to 16 cells, a
		// faster equivalent runs in place of idaStar. TestIDAStarMatchesAPlainOne checks that
		// both give the moves and counts of a plain recursive search.
		if sum := s.heuristic.unweightedSum(); sum != nil && s.tracer == nil && len(b.cells) <= packed.MaxCells {
			return packed.IDAStar(s.worker, b.goal.Shape, b.cells, b.goal.cells, sum)
		}
		return idaStar(s)
	})
}

// idaStar repeats a depth-first search with a rising bound on f (Korf, "Depth-first
// iterative-deepening: an optimal admissible tree search", 1985).
func idaStar(s *search) error {
	start := s.start()
	dfs := &depthFirstSearch{search: s}
	s.bound = s.heuristic.weighted(start.h)
	for {
		s.recordLowerBound(int(s.bound))
		dfs.nextBound = math.MaxFloat64
		found, err := dfs.visit(start)
		if err != nil {
			return err
		}
		if found {
			slices.Reverse(dfs.path)
			s.recordSolution(dfs.path)
			return nil
		}
		s.bound = dfs.nextBound
	}
}

// A depthFirstSearch runs the iterations of IDA*. Its frontier is the call stack.
type depthFirstSearch struct {
	search    *search
	nextBound cost          // the lowest f that has exceeded the bound in this iteration
	path      Moves         // the solution in reverse, appended to as the calls return
	stack     job.CallStack // counts the call stack against MaxMemory
}

// visit searches the subtree of n, whose f is within the bound, and reports whether it found the
// goal. The search's board must be n's board, and is n's board again if visit returns false.
func (dfs *depthFirstSearch) visit(n node) (found bool, err error) {
	s := dfs.search
	s.recordFrontierSize(n.g)
	if s.isGoal(n, s.board) {
		return true, nil
	}
	const frameWords = 64 // of visit, expand and the loop's body together
	if err := dfs.stack.Ensure(s.worker, n.g, frameWords); err != nil {
		return false, err
	}

	id := nodeID(n.g) // the path has only one node at each depth
	if err := s.recordExpansion(id, n, n.g); err != nil {
		return false, err
	}
	for child, err := range s.expand(id, n) {
		if err != nil {
			return false, err
		}
		s.recordGenerated()
		if f := cost(child.g) + s.heuristic.weighted(child.h); f > s.bound {
			dfs.nextBound = min(dfs.nextBound, f)
			continue
		}
		s.makeMove(child.move)
		if found, err := dfs.visit(child); found || err != nil {
			dfs.path = append(dfs.path, child.move)
			return found, err
		}
		s.makeMove(child.move.Opposite())
	}
	return false, nil
}
