package anytime_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// BenchmarkSolveWithin reports the mean solution length for several time budgets, on four uniformly
// random boards of each size.
func BenchmarkSolveWithin(b *testing.B) {
	for _, side := range []int{5, 7, 20, 100} {
		for _, budget := range []time.Duration{0, 20 * time.Millisecond, 400 * time.Millisecond} {
			b.Run(fmt.Sprintf("side=%d/budget=%v", side, budget), func(b *testing.B) {
				puzzletest.Measure(b, puzzletest.RandomBoards(side, 4), func(ctx context.Context, board *npuzzle.Board) (npuzzle.Solution, error) {
					return new(npuzzle.Solver).SolveWithin(ctx, board, budget)
				})
			})
		}
	}
}
