package npuzzle

import (
	"context"
	"errors"
	"fmt"
)

// AStar returns a shortest solution of b. It runs [Solver.AStar] with the [LinearConflict]
// heuristic and default settings, which suits the eight puzzle and easy fifteen puzzles.
// If it returns [ErrMemoryLimit], use [Solve].
func AStar(b *Board) (Solution, error) {
	solution, err := defaultSolver.AStar(context.Background(), b, LinearConflict)
	if errors.Is(err, ErrMemoryLimit) {
		err = fmt.Errorf("%w; Solve finds a shortest solution with far less memory", err)
	}
	return solution, err
}

// AStar runs textbook A* on one goroutine. It always expands the node with the lowest f = g + h, where g is
// the cost of the moves made and h is the heuristic's estimate of the cost that remains. A move costs 1,
// unless the tiles have costs. Ties go to the lowest h, and then to the newest node. If h is admissible,
// the solution is a cheapest one, whether or not h is consistent. Moves and counts are the same on every
// run.
//
// A* stores every board that it expands, and returns [ErrMemoryLimit] when they no longer fit
// in MaxMemory. Each stored 4x4 board takes about 40 bytes, plus 8 bytes for each group of a
// [Solver.PatternDB].
func (s *Solver) AStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.runTextbook(ctx, b, h, aStar)
}

// aStar is graph search with a priority queue ordered by f = g + h (Hart, Nilsson and Raphael,
// "A formal basis for the heuristic determination of minimum cost paths", 1968).
func aStar(s *search) Moves { return s.graphSearch(newPriorityFrontier(s, s.f)) }

// A node is a board that the search has reached, and the path by which it got there.
// Most nodes are never expanded, so a node does not store its tiles: they are its parent's
// tiles after one move.
type node struct {
	parent nodeID // the node that was expanded to generate this one
	move   Move   // the move from the parent, or 0 for the start
	g      cost   // the cost of the moves from the start
	h      cost   // the heuristic's estimate of the cost that remains
}

// f estimates the cost of the cheapest solution through n.
func (s *search) f(n node) cost { return n.g + s.heuristic.weighted(n.h) }

// graphSearch expands nodes in the order that the frontier gives them, and returns the moves to the
// first goal. The searches in graphsearch.go are this loop with other frontiers.
//
// It differs from the pseudocode in most books in three ways, none of which changes the cost of the
// solution. It tests for a duplicate when a node is popped, and not when it is generated. It never
// generates the move back to a node's parent. And it keeps one board, which it sets to each node's in turn.
func (s *search) graphSearch(frontier frontier) Moves {
	frontier.push(s.start())
	for {
		s.recordFrontierSize(frontier.len())
		n := frontier.pop() // for A*, the lowest f = g + h; a solvable board never runs out of nodes

		// Skip a board that has been expanded before, unless this path to it is cheaper.
		// That can happen in A* only if h is inconsistent.
		s.explored.loadBoard(n)
		id, isNew := s.explored.add(n)
		if !isNew {
			continue
		}

		s.recordLowerBound(s.f(n))
		if s.isGoal(n) {
			return s.explored.pathTo(id)
		}
		s.recordExpansion(id, n, frontier.len())
		for child := range s.children(id, n) {
			frontier.push(child)
		}
	}
}
