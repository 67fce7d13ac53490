// Package search runs the library's solvers for the command: by the names that its flags accept
// (algorithm.go, heuristic.go), on a batch of boards (batch.go), side by side (comparison.go), and with
// a trace (trace.go).
package search

import (
	"context"
	"fmt"
	"math"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// An Algorithm is the name of a textbook search, or Auto.
type Algorithm string

// The values of --algorithm.
const (
	Auto               Algorithm = "auto" // not a textbook search: the command chooses a fast solver
	AStar              Algorithm = "astar"
	IDAStar            Algorithm = "idastar"
	Greedy             Algorithm = "greedy"
	BreadthFirst       Algorithm = "bfs"
	DepthFirst         Algorithm = "dfs"
	IterativeDeepening Algorithm = "ids"
	UniformCost        Algorithm = "ucs"
)

// Algorithms lists the textbook searches.
var Algorithms = []Algorithm{AStar, IDAStar, Greedy, BreadthFirst, DepthFirst, IterativeDeepening, UniformCost}

// IsInformed reports whether the algorithm uses a heuristic.
func (a Algorithm) IsInformed() bool { return a == AStar || a == IDAStar || a == Greedy }

// AllowsEarlyTests reports whether the algorithm can test for the goal or a duplicate when a node is generated.
func (a Algorithm) AllowsEarlyTests() bool { return a == BreadthFirst || a == DepthFirst }

// IsIterative reports whether the algorithm repeats a depth-first search with an increasing bound.
func (a Algorithm) IsIterative() bool { return a == IDAStar || a == IterativeDeepening }

// FormatCosts returns a node's g and h, and the f that the algorithm computes from them.
func (a Algorithm) FormatCosts(g, h int) string {
	f := g + h
	if a == Greedy {
		f = h
	}
	return fmt.Sprintf("g=%d h=%d f=%d", g, h, f)
}

// Run solves b with the algorithm, which must be one of Algorithms. Uninformed ones ignore h.
func (a Algorithm) Run(
	ctx context.Context, s *npuzzle.Solver, b *npuzzle.Board, h npuzzle.Heuristic,
) (npuzzle.Solution, error) {
	switch a {
	case AStar:
		return s.AStar(ctx, b, h)
	case IDAStar:
		return s.IDAStar(ctx, b, h)
	case Greedy:
		return s.Greedy(ctx, b, h)
	case BreadthFirst:
		return s.BreadthFirst(ctx, b)
	case DepthFirst:
		return s.DepthFirst(ctx, b)
	case UniformCost:
		return s.AStar(ctx, b, npuzzle.Blind)
	}
	// Iterative deepening is IDA* with h = 0, on a board where every move costs the same.
	plain := b.Clone()
	_ = plain.SetCosts(nil) // It fails only for a board that does not exist, and then so does the search.
	solution, err := s.IDAStar(ctx, plain, npuzzle.Blind)
	if err == nil {
		solution.Cost = int(min(format.CostOf(b, solution.Moves), math.MaxInt))
		solution.Optimal = solution.Cost == solution.LowerBound
	}
	return solution, err
}

// CheckSolvable returns nil if b is solvable, and otherwise the library's error, which names any
// standard goal that b could reach instead. It never searches.
func CheckSolvable(ctx context.Context, b *npuzzle.Board) error {
	if b.Solvable() {
		return nil
	}
	_, err := npuzzle.Solve(ctx, b)
	return err
}

// InitialBound returns the lower bound that the solvers know for b before they search.
func InitialBound(s *npuzzle.Solver, b *npuzzle.Board) int {
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	solution, _ := s.Solve(cancelled, b)
	return solution.LowerBound
}
