package npuzzle_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// An operation in these benchmarks solves ten eight puzzles, whose shortest solutions all have the
// same length. The benchmarks of the fast solvers are beside them, under internal.

// BenchmarkAStar compares the two classic heuristics on boards that are 24 moves from the goal.
// Both give shortest solutions, but Manhattan distance expands far fewer nodes.
func BenchmarkAStar(b *testing.B) {
	var solver npuzzle.Solver
	boards := boardsAtDepth(b, 24)
	for _, h := range []npuzzle.Classic{npuzzle.Misplaced, npuzzle.Manhattan} {
		b.Run(string(h), func(b *testing.B) {
			measure(b, boards, func(board *npuzzle.Board) (npuzzle.Solution, error) {
				return solver.AStar(b.Context(), board, h)
			})
		})
	}
}

// BenchmarkHeavyTiles is BenchmarkAStar with each tile costing its number.
func BenchmarkHeavyTiles(b *testing.B) {
	var solver npuzzle.Solver
	boards := boardsAtDepth(b, 24)
	for _, board := range boards {
		require.NoError(b, board.SetCosts(func(tile int) int { return tile }))
	}
	for _, h := range []npuzzle.Classic{npuzzle.Misplaced, npuzzle.Manhattan} {
		b.Run(string(h), func(b *testing.B) {
			measure(b, boards, func(board *npuzzle.Board) (npuzzle.Solution, error) {
				return solver.AStar(b.Context(), board, h)
			})
		})
	}
}

// BenchmarkHeuristics runs A* and IDA* with each heuristic, on the same boards. To show the
// heuristics side by side:
//
//	go test -run '^$' -bench Heuristics -count 6 | benchstat -col /heuristic -
func BenchmarkHeuristics(b *testing.B) {
	var solver npuzzle.Solver
	patterns, err := solver.PatternDB(b.Context(), puzzletest.Solved(3, 3, nil), []int{1, 2, 3, 4}, []int{5, 6, 7, 8})
	require.NoError(b, err)
	heuristics := []struct {
		name string
		npuzzle.Heuristic
	}{
		{"misplaced", npuzzle.Misplaced},
		{"manhattan", npuzzle.Manhattan},
		{"conflict", npuzzle.LinearConflict},
		{"pattern", patterns},
	}
	boards := boardsAtDepth(b, 24)
	for _, algorithm := range []string{"astar", "idastar"} {
		for _, h := range heuristics {
			b.Run(fmt.Sprintf("algorithm=%s/heuristic=%s", algorithm, h.name), func(b *testing.B) {
				measure(b, boards, func(board *npuzzle.Board) (npuzzle.Solution, error) {
					return textbookSolvers[algorithm](&solver, b.Context(), board, h.Heuristic)
				})
			})
		}
	}
}

// BenchmarkSearches runs each textbook search on boards that are 16 moves from the goal, with
// Manhattan distance for those that take a heuristic. "ids" is iterative deepening. It also reports
// the largest frontier and the allocations.
func BenchmarkSearches(b *testing.B) {
	var solver npuzzle.Solver
	searches := maps.Clone(textbookSearches)
	searches["ids"] = func(s *npuzzle.Solver, ctx context.Context, board *npuzzle.Board) (npuzzle.Solution, error) {
		return s.IDAStar(ctx, board, npuzzle.Blind)
	}
	boards := boardsAtDepth(b, 16)
	for _, name := range slices.Sorted(maps.Keys(searches)) {
		b.Run("algorithm="+name, func(b *testing.B) {
			puzzletest.Measure(b, boards, func(ctx context.Context, board *npuzzle.Board) (npuzzle.Solution, error) {
				return searches[name](&solver, ctx, board)
			})
		})
	}
}

// boardsAtDepth returns ten eight puzzles whose shortest solutions have depth moves.
// They are the same on every run.
func boardsAtDepth(b *testing.B, depth int) []*npuzzle.Board {
	b.Helper()
	var solver npuzzle.Solver
	boards, r := make([]*npuzzle.Board, 10), puzzletest.Seeded(uint64(depth))
	for i := range boards {
		var err error
		boards[i], err = solver.Deal(b.Context(), puzzletest.Solved(3, 3, nil), r, depth)
		require.NoError(b, err)
	}
	return boards
}

// measure times solving all the boards, and reports the mean counts for one board.
func measure(b *testing.B, boards []*npuzzle.Board, solve func(*npuzzle.Board) (npuzzle.Solution, error)) {
	b.Helper()
	var solved, expanded, moves float64
	for b.Loop() {
		for _, board := range boards {
			solution, err := solve(board)
			if err != nil {
				b.Fatal(err)
			}
			solved++
			expanded += float64(solution.Stats.Expanded)
			moves += float64(len(solution.Moves))
		}
	}
	b.ReportMetric(expanded/solved, "expanded/board")
	b.ReportMetric(moves/solved, "moves/board")
}
