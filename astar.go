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

// AStar runs textbook A* on one goroutine. It always expands the node with the lowest
// f = g + h, where g is the number of moves made and h is the heuristic's estimate of the moves
// left. Ties go to the lowest h, and then to the newest node. If h is admissible, the solution
// is a shortest one, whether or not h is consistent. Moves and counts are the same on every run.
//
// A* stores every board that it expands, and returns [ErrMemoryLimit] when they no longer fit
// in MaxMemory. Each stored 4x4 board takes about 40 bytes, plus 8 bytes for each group of a
// [Solver.PatternDB].
func (s *Solver) AStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.runTextbook(ctx, b, h, aStar)
}

// aStar is graph search with a priority queue ordered by f = g + h (Hart, Nilsson and Raphael,
// "A formal basis for the heuristic determination of minimum cost paths", 1968).
func aStar(s *search) error {
	f := func(n node) cost { return cost(n.g) + s.heuristic.weighted(n.h) }
	explored := newExploredSet(s)
	defer explored.free()
	return s.graphSearch(newPriorityFrontier(s.worker, explored, f), explored)
}

// A node is a board that the search has reached, and the path by which it got there.
// Most nodes are never expanded, so a node does not store its tiles: they are its parent's
// tiles after one move.
type node struct {
	parent nodeID // the node that was expanded to generate this one
	move   Move   // the move from the parent, or 0 for the start
	g      int    // the number of moves from the start
	h      int    // the heuristic's estimate of the moves left
}

// graphSearch expands nodes in the order that the frontier gives them, until it reaches the goal.
// The searches in graphsearch.go are this loop with other frontiers.
//
// It departs from the book in one way: it tests for a duplicate when a node is popped, and not
// when it is generated, which avoids the test for the many nodes that are never popped.
func (s *search) graphSearch(frontier frontier, explored exploredSet) error {
	if err := frontier.push(s.start()); err != nil {
		return err
	}
	for frontier.len() > 0 {
		s.recordFrontierSize(frontier.len())
		n := frontier.pop() // for A*, the lowest f = g + h
		explored.loadBoard(n, s.board)

		// Skip a board that has been expanded before, unless this path to it is shorter.
		// That can happen in A* only if h is inconsistent.
		id, added, err := explored.add(n, s.board)
		if err != nil {
			return err
		}
		if !added {
			continue
		}

		s.recordLowerBound(n.g + n.h)
		if s.isGoal(n, s.board) {
			s.recordSolution(explored.pathTo(id))
			return nil
		}

		if err := s.recordExpansion(id, n, frontier.len()); err != nil {
			return err
		}
		for child, err := range s.expand(id, n) {
			if err != nil {
				return err
			}
			s.recordGenerated()
			if err := frontier.push(child); err != nil {
				return err
			}
		}
	}
	return ErrUnsolvable
}
