package deal_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// BenchmarkBias compares Deal's fifteen puzzles with uniformly random ones of the same length. It reports
// their mean Manhattan distance, and the mean number of nodes that A* expands with linear conflict.
// An operation is one board, and docs/datasets.md has the results of -benchtime 300x.
func BenchmarkBias(b *testing.B) {
	const length = 50
	solver, goal, random := &npuzzle.Solver{MaxMemory: 4 << 30}, puzzletest.Solved(4, 4, nil), puzzletest.Seeded(1)
	dealt := func(b *testing.B) *npuzzle.Board {
		b.Helper()
		board, err := solver.Deal(b.Context(), goal, random, length)
		require.NoError(b, err)
		return board
	}
	uniform := func(b *testing.B) *npuzzle.Board {
		b.Helper()
		for board := goal.Clone(); ; {
			board.Shuffle(random)
			solution, err := solver.Solve(b.Context(), board)
			require.NoError(b, err)
			if len(solution.Moves) == length {
				return board
			}
		}
	}
	measure := func(b *testing.B, next func(*testing.B) *npuzzle.Board) {
		b.Helper()
		var manhattan, expanded float64
		for b.Loop() {
			board := next(b)
			solution, err := solver.AStar(b.Context(), board, npuzzle.LinearConflict)
			require.NoError(b, err)
			manhattan += float64(npuzzle.Manhattan.Estimate(board))
			expanded += float64(solution.Stats.Expanded)
		}
		b.ReportMetric(manhattan/float64(b.N), "manhattan/board")
		b.ReportMetric(expanded/float64(b.N), "expanded/board")
	}
	b.Run("deal", func(b *testing.B) { measure(b, dealt) })
	b.Run("uniform", func(b *testing.B) { measure(b, uniform) })
}

// BenchmarkManhattanOfDeal reports the mean Manhattan distance of Deal's larger boards. An operation is one
// board, and docs/datasets.md has the results of -benchtime 100x.
func BenchmarkManhattanOfDeal(b *testing.B) {
	for _, c := range []struct{ side, length int }{{5, 50}, {7, 100}, {10, 100}} {
		b.Run(fmt.Sprintf("side=%d/length=%d", c.side, c.length), func(b *testing.B) {
			solver, random, manhattan := new(npuzzle.Solver), puzzletest.Seeded(1), 0
			for b.Loop() {
				board, err := solver.Deal(b.Context(), puzzletest.Solved(c.side, c.side, nil), random, c.length)
				require.NoError(b, err)
				manhattan += npuzzle.Manhattan.Estimate(board)
			}
			b.ReportMetric(float64(manhattan)/float64(b.N), "manhattan/board")
		})
	}
}
