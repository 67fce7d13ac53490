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

// BenchmarkSolve solves 100 random fifteen puzzles optimally, one at a time. Each operation uses a new
// Solver, so the time includes building whichever pattern databases the Solver upgrades to.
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

// BenchmarkTables builds the largest pattern databases for the fifteen puzzle that fit in each of three
// memory limits, and then solves 1,000 random boards with them.
func BenchmarkTables(b *testing.B) {
	boards, limits := puzzletest.RandomBoards(4, 1000), []int64{32, 1024, 2048}
	if testing.Short() {
		boards, limits = boards[:100], limits[:2]
	}
	for _, mebibytes := range limits {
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

// BenchmarkSolutions times FewestSlides, AllShortest and Shorten on ten fifteen puzzles, each scrambled
// by 40 moves. The Solver keeps its pattern databases from one operation to the next.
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
