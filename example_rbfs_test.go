package npuzzle_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/npuzzle/npuzzle"
)

// An rbfsNode is a board, the path to it, and the lowest f known for its subtree.
type rbfsNode struct {
	board *npuzzle.Board
	path  npuzzle.Moves
	f     int
}

// rbfs is recursive best-first search (Korf, "Linear-space best-first search", 1993). It searches
// below n until every f there exceeds limit. It returns the goal if it finds it, and otherwise the
// lowest of those values of f.
func rbfs(n rbfsNode, limit int, h npuzzle.Heuristic) (goal *rbfsNode, f int) {
	if n.board.IsWinner() {
		return &n, n.f
	}
	var children []rbfsNode
	for move, board := range n.board.Successors() {
		if len(n.path) > 0 && move == n.path[len(n.path)-1].Opposite() {
			continue // this move would undo the previous one
		}
		path := append(slices.Clone(n.path), move)
		children = append(children, rbfsNode{board, path, max(len(path)+h.Estimate(board), n.f)})
	}
	for {
		slices.SortStableFunc(children, func(a, b rbfsNode) int { return cmp.Compare(a.f, b.f) })
		best := &children[0]
		if best.f > limit {
			return nil, best.f
		}
		alternative := limit
		if len(children) > 1 {
			alternative = min(limit, children[1].f)
		}
		if goal, best.f = rbfs(*best, alternative, h); goal != nil {
			return goal, best.f
		}
	}
}

// A search of your own needs only Successors, IsWinner and a heuristic's Estimate.
// This one is recursive best-first search, which finds a shortest solution in linear space.
func Example_recursiveBestFirstSearch() {
	board := npuzzle.MustParse("7 2 4/5 0 6/8 3 1 -> first")
	if !board.Solvable() {
		return // the search would never end
	}
	start := rbfsNode{board: board, f: npuzzle.Manhattan.Estimate(board)}
	goal, _ := rbfs(start, math.MaxInt, npuzzle.Manhattan)
	fmt.Println(len(goal.path), "moves")
	// Output: 26 moves
}
