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

// BenchmarkHeuristics solves the same boards under each heuristic. An operation is
// one pass over ten eight puzzles whose shortest solutions have the given depth.
// To set the heuristics side by side:
//
//	go test -run '^$' -bench Heuristics -count 6 | benchstat -col /heuristic -
func BenchmarkHeuristics(b *testing.B) {
	var s npuzzle.Solver
	tables, err := s.PatternDB(b.Context(), puzzletest.Solved(3, 3, nil), []int{1, 2, 3, 4}, []int{5, 6, 7, 8})
	require.NoError(b, err)
	heuristics := []struct {
		name string
		npuzzle.Heuristic
	}{{"misplaced", npuzzle.Misplaced}, {"manhattan", npuzzle.Manhattan}, {"conflict", npuzzle.LinearConflict}, {"pattern", tables}}

	for _, algorithm := range []string{"astar", "idastar"} {
		for _, depth := range []int{8, 16, 24} {
			boards := boardsAtDepth(b, depth, 10)
			for _, h := range heuristics {
				b.Run(fmt.Sprintf("algorithm=%s/depth=%d/heuristic=%s", algorithm, depth, h.name), func(b *testing.B) {
					puzzletest.Measure(b, boards, func(ctx context.Context, board *npuzzle.Board) (npuzzle.Solution, error) {
						return textbookSolvers[algorithm](&s, ctx, board, h.Heuristic)
					})
				})
			}
		}
	}
}

// BenchmarkSearches solves the same ten eight puzzles by each textbook search, with Manhattan
// distance for those that take a heuristic.
func BenchmarkSearches(b *testing.B) {
	var s npuzzle.Solver
	searches := maps.Clone(textbookSearches)
	searches["ids"] = func(s *npuzzle.Solver, ctx context.Context, board *npuzzle.Board) (npuzzle.Solution, error) {
		return s.IDAStar(ctx, board, npuzzle.Blind)
	}
	for _, depth := range []int{8, 16} {
		boards := boardsAtDepth(b, depth, 10)
		for _, name := range slices.Sorted(maps.Keys(searches)) {
			b.Run(fmt.Sprintf("depth=%d/algorithm=%s", depth, name), func(b *testing.B) {
				puzzletest.Measure(b, boards, func(ctx context.Context, board *npuzzle.Board) (npuzzle.Solution, error) {
					return searches[name](&s, ctx, board)
				})
			})
		}
	}
}

func boardsAtDepth(b *testing.B, depth, count int) (boards []*npuzzle.Board) {
	b.Helper()
	var s npuzzle.Solver
	for r := puzzletest.Seeded(uint64(depth)); len(boards) < count; {
		board, err := s.Deal(b.Context(), puzzletest.Solved(3, 3, nil), r, depth)
		require.NoError(b, err)
		boards = append(boards, board)
	}
	return boards
}
