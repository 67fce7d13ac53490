package npuzzle

import (
	"context"
	"slices"
)

// Each search in this file is the loop in astar.go with another frontier.
//
//	Search        Frontier        Expands first     Solution
//	AStar         priority queue  the lowest g + h  shortest, if h is admissible
//	Greedy        priority queue  the lowest h      any
//	BreadthFirst  queue           the oldest node   shortest
//	DepthFirst    stack           the newest node   any

// BreadthFirst runs breadth-first search on one goroutine, and returns a shortest solution. It
// expands every board that is nearer to the start than the goal is, so it suits the eight puzzle
// and boards within about twenty moves of their goal. It ignores any tile costs when it chooses a node.
//
// Like [Solver.AStar], it tests for the goal and for duplicates when a node leaves the frontier,
// unless the Solver's [Conventions] say otherwise. Its counts are the same on every run, and it
// returns [ErrMemoryLimit] when the boards no longer fit in MaxMemory.
func (s *Solver) BreadthFirst(ctx context.Context, b *Board) (Solution, error) {
	return s.runSearch(ctx, b, Blind, func(search *search) Moves {
		search.ignoresCost = b.goal.hasCosts()
		return s.Conventions.graphSearch(search, newQueueFrontier(search))
	})
}

// DepthFirst runs depth-first graph search on one goroutine. It never expands a board twice, and
// its solution may be thousands of times as long as the shortest. It expands the newest child
// first, so by default it tries the moves in the order down, right, left, up. Counts and errors are as
// for [Solver.BreadthFirst].
func (s *Solver) DepthFirst(ctx context.Context, b *Board) (Solution, error) {
	return s.runSearch(ctx, b, Blind, func(search *search) Moves {
		search.ignoresCost = true
		reversed := slices.Clone(s.Conventions.Order)
		slices.Reverse(reversed)
		search.setOrder(reversed)
		return s.Conventions.graphSearch(search, newStackFrontier(search))
	})
}

// Greedy runs greedy best-first search on one goroutine. It always expands the node with the
// lowest estimate, breaks ties by the lowest cost so far, and never expands a board twice. That is
// usually fast, and rarely gives a shortest solution. Counts and errors are as for [Solver.AStar].
func (s *Solver) Greedy(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.runTextbook(ctx, b, h, func(s *search) Moves {
		s.ignoresCost = true
		return s.graphSearch(newPriorityFrontier(s, func(n node) cost { return n.h }))
	})
}
