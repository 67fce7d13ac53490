package optimal_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// BenchmarkSolve proves 100 random fifteen puzzles, one at a time, with a new
// Solver for each operation. So it includes building the tables that they earn.
func BenchmarkSolve(b *testing.B) {
	boards := puzzletest.RandomBoards(4, 100)
	var s *npuzzle.Solver
	puzzletest.Measure(b, boards, func(ctx context.Context, board *npuzzle.Board) (npuzzle.Solution, error) {
		if board == boards[0] {
			s = new(npuzzle.Solver)
		}
		return s.Solve(ctx, board)
	})
}

// BenchmarkTables builds the fifteen puzzle's best tables for some amounts of
// memory, and then proves the boards of BenchmarkSolve with them.
func BenchmarkTables(b *testing.B) {
	boards := puzzletest.RandomBoards(4, 100)
	for _, mebibytes := range []int64{32, 1024} {
		s := &npuzzle.Solver{MaxMemory: mebibytes << 20}
		b.Run(fmt.Sprintf("memory=%dMiB/step=build", mebibytes), func(b *testing.B) {
			for b.Loop() {
				s = &npuzzle.Solver{MaxMemory: s.MaxMemory}
				require.NoError(b, s.Prepare(b.Context(), boards[0]))
			}
		})
		b.Run(fmt.Sprintf("memory=%dMiB/step=solve", mebibytes), func(b *testing.B) {
			require.NoError(b, s.Prepare(b.Context(), boards[0]))
			puzzletest.Measure(b, boards, s.Solve)
		})
	}
}

// BenchmarkSolutions times the calls for speed-solvers on the same fifteen puzzles, 40 moves from
// their goal. The tables that they earn are kept from one operation to the next.
func BenchmarkSolutions(b *testing.B) {
	var s npuzzle.Solver
	var boards []*npuzzle.Board
	walks := map[*npuzzle.Board]npuzzle.Moves{}
	for r := puzzletest.Seeded(40); len(boards) < 10; {
		board := puzzletest.Solved(4, 4, nil)
		walks[board] = board.Scramble(r, 40)
		boards = append(boards, board)
	}
	b.Run("call=FewestSlides", func(b *testing.B) { puzzletest.Measure(b, boards, s.FewestSlides) })
	b.Run("call=AllShortest", func(b *testing.B) {
		puzzletest.Measure(b, boards, func(ctx context.Context, board *npuzzle.Board) (last npuzzle.Solution, err error) {
			for last.Moves, err = range s.AllShortest(ctx, board) {
				last.Optimal = err == nil
			}
			return last, err
		})
	})
	b.Run("call=Shorten", func(b *testing.B) {
		puzzletest.Measure(b, boards, func(ctx context.Context, board *npuzzle.Board) (npuzzle.Solution, error) {
			return s.Shorten(ctx, board, walks[board].Inverse(), time.Second)
		})
	})
}
