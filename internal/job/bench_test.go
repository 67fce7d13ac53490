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

// BenchmarkCancel reports the longest delay between the cancellation of a call and its return.
func BenchmarkCancel(b *testing.B) {
	for _, name := range []string{"astar", "idastar", "solve"} {
		b.Run("algorithm="+name, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				for _, after := range []time.Duration{20 * time.Millisecond, 300 * time.Millisecond, 2 * time.Second} {
					ctx, cancel := context.WithCancel(b.Context())
					cancelTime := time.Now().Add(after)
					time.AfterFunc(after, cancel)
					_, err := puzzletest.OptimalSolvers[name](new(npuzzle.Solver), ctx, puzzletest.TooHard())
					worst = max(worst, time.Since(cancelTime))
					require.ErrorIs(b, err, context.Canceled)
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "ms-late")
		})
	}
}

// BenchmarkSharing solves 50 boards in one second, first one at a time and then all at once. If the
// pool shares its slots fairly, the mean solution length is about the same in both cases.
func BenchmarkSharing(b *testing.B) {
	boards := puzzletest.RandomBoards(10, 50)
	for _, concurrency := range []int{1, len(boards)} {
		b.Run(fmt.Sprint("at-once=", concurrency), func(b *testing.B) {
			var s npuzzle.Solver
			var moves atomic.Int64
			for b.Loop() {
				puzzletest.Concurrently(concurrency, func(i int) {
					for ; i < len(boards); i += concurrency {
						found, err := s.SolveWithin(b.Context(), boards[i], time.Second/time.Duration(len(boards)/concurrency))
						assert.NoError(b, err)
						moves.Add(int64(len(found.Moves)))
					}
				})
			}
			b.ReportMetric(float64(moves.Load())/float64(b.N*len(boards)), "moves/board")
		})
	}
}
