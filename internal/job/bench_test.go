package job_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// BenchmarkCancel reports how long a call outlives its context, at worst.
func BenchmarkCancel(b *testing.B) {
	for _, name := range []string{"astar", "idastar", "solve"} {
		b.Run("algorithm="+name, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				for _, after := range []time.Duration{20 * time.Millisecond, 300 * time.Millisecond, 2 * time.Second} {
					ctx, cancel := context.WithCancel(b.Context())
					due := time.Now().Add(after)
					time.AfterFunc(after, cancel)
					_, err := puzzletest.OptimalSolvers[name](new(npuzzle.Solver), ctx, puzzletest.TooHard())
					worst = max(worst, time.Since(due))
					require.ErrorIs(b, err, context.Canceled)
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "ms-late")
		})
	}
}

// BenchmarkSharing gives 50 boards one second in all. The lengths should differ little.
func BenchmarkSharing(b *testing.B) {
	boards := puzzletest.RandomBoards(10, 50)
	for _, atOnce := range []int{1, len(boards)} {
		b.Run(fmt.Sprint("at-once=", atOnce), func(b *testing.B) {
			var s npuzzle.Solver
			var moves atomic.Int64
			for b.Loop() {
				puzzletest.Concurrently(atOnce, func(i int) {
					for ; i < len(boards); i += atOnce {
						found, err := s.SolveWithin(b.Context(), boards[i], time.Second/time.Duration(len(boards)/atOnce))
						assert.NoError(b, err)
						moves.Add(int64(len(found.Moves)))
					}
				})
			}
			b.ReportMetric(float64(moves.Load())/float64(b.N*len(boards)), "moves/board")
		})
	}
}
