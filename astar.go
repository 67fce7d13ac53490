package npuzzle

import (
	"context"
	"errors"
	"fmt"
)

// AStar returns a shortest solution of b, by A* with [LinearConflict] and the
// default settings of a [Solver]. It suits the eight puzzle and easy fifteen
// puzzles; where it runs out of memory, use [Solve].
func AStar(b *Board) (Solution, error) {
	solution, err := defaultSolver.AStar(context.Background(), b, LinearConflict)
	if errors.Is(err, ErrMemoryLimit) {
		err = fmt.Errorf("%w; Solve finds a shortest solution in far less", err)
	}
	return solution, err
}

// AStar runs the textbook A* on one thread. It always expands the waiting board
// with the least f = g + h, where g counts the moves made and h is the
// heuristic's estimate. The solution is a shortest one if h never overestimates,
// consistent or not. Moves and counts are the same on every run.
//
// It keeps every board that it expands, and returns [ErrMemoryLimit] when they outgrow
// MaxMemory. A fifteen puzzle needs about 40 bytes, and 8 more for each group of a
// [Solver.PatternDB].
func (s *Solver) AStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.textbook(ctx, b, h, aStar)
}

// aStar is from Hart, Nilsson and Raphael, "A formal basis for the heuristic
// determination of minimum cost paths", 1968.
func aStar(s *search) error {
	f := func(g, h int) cost { return cost(g) + s.weighted(h) }
	explored := s.newExploredSet()
	return s.graphSearch(newPriorityFrontier(s.worker, explored, f), explored)
}

// A node is a board that the search has come to. Most are never expanded, so a node
// does not hold its tiles: they are its parent's, with one move made.
type node struct {
	parent nodeID // in the explored set
	move   Move   // from the parent; 0 for the start
	g      int    // the moves from the start
	h      int    // the heuristic's estimate of the moves left
}

// graphSearch takes nodes from the frontier until one is the goal. With other frontiers it is
// also the searches of graphsearch.go.
func (s *search) graphSearch(frontier frontier, explored exploredSet) error {
	board := s.board
	defer explored.free()

	start := node{g: 0, h: s.heuristic.Start()}
	if err := frontier.push(start); err != nil {
		return err
	}
	for frontier.len() > 0 {
		s.worker.RecordFrontierSize(frontier.len())
		n := frontier.pop() // for A*, the least f = g + h
		if n.g > 0 {
			explored.recall(n.parent, board)
			s.makeMove(board, n.move)
		}

		// A board met before is skipped, unless A* has found a shorter way to it, as it
		// can when h is inconsistent. Looking now, and not when the node was made,
		// spares the look for the many nodes that never leave the frontier.
		id, improved, err := explored.add(board, n)
		if err != nil {
			return err
		}
		if !improved {
			continue
		}

		s.ruleOutBelow(n.g + n.h)
		if s.isGoal(board, n.h) {
			s.offer(explored.pathTo(id))
			return nil
		}
		if err := s.expand(id, n, frontier.len()); err != nil {
			return err
		}
		for move := range s.movesAfter(board, n.move).all {
			child := node{parent: id, move: move, g: n.g + 1, h: s.hAfter(id, n.h, move)}
			if err := frontier.push(child); err != nil {
				return err
			}
		}
	}
	return ErrUnsolvable
}
