package npuzzle

import (
	"context"
	"math"
	"slices"
)

// IDAStar runs textbook IDA* on one goroutine. That is a series of depth-first searches, each of
// which skips the nodes whose f = g + h exceeds a bound. The next bound is the lowest f that
// was skipped. If h is admissible, the solution is a shortest one. With [Blind], IDA* is
// iterative deepening.
//
// It stores only the current path, which may be up to half a million moves long.
//
// By default it tries the moves in the order up, left, right, down. It never undoes the previous move.
// Its moves and counts are the same on every run and in every release. With [Manhattan] it generates
// the numbers of nodes that Korf published in 1985, not counting the start.
func (s *Solver) IDAStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.runTextbook(ctx, b, h, idaStar)
}

// idaStar repeats a depth-first search with a rising bound on f (Korf, "Depth-first
// iterative-deepening: an optimal admissible tree search", 1985).
func idaStar(s *search) Moves {
	start := s.start()
	for s.bound = s.f(start); ; s.bound = s.nextBound {
		s.recordLowerBound(s.bound)
		s.nextBound = math.MaxInt64
		if s.visit(start, 0) {
			slices.Reverse(s.path)
			return s.path
		}
	}
}

// visit searches depth-first below n, whose f is within the bound, and reports whether it found the
// goal. It then leaves the moves from n to the goal in s.path, last move first.
//
// The search's board must be n's board, and is n's board again if visit returns false. The path has one
// node at each depth, so the depth serves as the node's ID.
func (s *search) visit(n node, depth nodeID) bool {
	s.recordDepth(depth)
	if s.isGoal(n) {
		return true
	}
	s.recordExpansion(depth, n, int(depth))
	for child := range s.children(depth, n) {
		if f := s.f(child); f > s.bound {
			s.nextBound = min(s.nextBound, f)
			continue
		}
		s.makeMove(child.move)
		if s.visit(child, depth+1) {
			s.path = append(s.path, child.move)
			return true
		}
		s.undoMove(child.move)
	}
	return false
}
