// Package puzzletest has the boards, the breadth-first oracle and the assertions that the tests of
// several packages share. It uses the public API, so only tests may import it.
package puzzletest

import (
	"context"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

// Long widens the tests that go through every board of a shape. CI sets it.
var Long = os.Getenv("NPUZZLE_LONG") != ""

// RequireSolves checks that a solution replays to the goal, and that its claims agree.
func RequireSolves(t *testing.T, b *npuzzle.Board, s npuzzle.Solution) {
	t.Helper()
	requireSolvesInLength(t, b, s, CostOf(t, b, s.Moves))
}

// requireSolvesInLength is RequireSolves, given the solution's length in its metric.
func requireSolvesInLength(t *testing.T, b *npuzzle.Board, s npuzzle.Solution, length int) {
	t.Helper()
	end := b.Clone()
	require.NoError(t, end.Apply(s.Moves))
	if !end.IsWinner() || s.Cost != length || s.LowerBound > length || s.Optimal != (s.LowerBound == length) {
		t.Fatalf("%.200s: won %v, length %d, cost %d, bound %d, optimal %v",
			b.Line(), end.IsWinner(), length, s.Cost, s.LowerBound, s.Optimal)
	}
}

// RequireShortest checks that a solution solves b, has the given length or cost, and is marked optimal.
func RequireShortest(t *testing.T, b *npuzzle.Board, s npuzzle.Solution, length int) {
	t.Helper()
	RequireSolves(t, b, s)
	if s.Cost != length || !s.Optimal {
		t.Fatalf("%s: cost %d, optimal %v; want an optimal %d", b.Line(), s.Cost, s.Optimal, length)
	}
}

// Timeout is how long a test waits for what should take milliseconds.
const Timeout = 20 * time.Second

// RequireNoGoroutineLeft waits until no more goroutines are running than there were before.
func RequireNoGoroutineLeft(t *testing.T, before int) {
	t.Helper()
	for deadline := time.Now().Add(Timeout); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "a goroutine stayed behind")
	}
}

// Concurrently makes count calls, each on its own goroutine, and waits for them.
func Concurrently(count int, call func(i int)) {
	var calls sync.WaitGroup
	for i := range count {
		calls.Add(1)
		go func() {
			defer calls.Done()
			call(i)
		}()
	}
	calls.Wait()
}

// HeapInUse collects garbage and returns the size of the live heap.
func HeapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// A SolveFunc is a solver method bound to its Solver.
type SolveFunc func(context.Context, *npuzzle.Board) (npuzzle.Solution, error)

// Measure benchmarks solving all the boards as one operation, and reports the mean counts per board.
func Measure(b *testing.B, boards []*npuzzle.Board, solve SolveFunc) {
	b.Helper()
	b.ReportAllocs()
	var runs, expanded, generated, frontier, moves float64
	for b.Loop() {
		for _, board := range boards {
			found, err := solve(b.Context(), board)
			if err != nil {
				b.Fatal(err)
			}
			runs++
			expanded += float64(found.Stats.Expanded)
			generated += float64(found.Stats.Generated)
			frontier += float64(found.Stats.MaxFrontier)
			moves += float64(len(found.Moves))
		}
	}
	b.ReportMetric(expanded/runs, "expanded/board")
	b.ReportMetric(generated/runs, "generated/board")
	if frontier > 0 {
		b.ReportMetric(frontier/runs, "peak-frontier/board")
	}
	b.ReportMetric(moves/runs, "moves/board")
}

// OptimalSolvers are the methods that run until they have a shortest solution.
var OptimalSolvers = map[string]func(*npuzzle.Solver, context.Context, *npuzzle.Board) (npuzzle.Solution, error){
	"astar": func(s *npuzzle.Solver, ctx context.Context, b *npuzzle.Board) (npuzzle.Solution, error) {
		return s.AStar(ctx, b, npuzzle.Manhattan)
	},
	"idastar": func(s *npuzzle.Solver, ctx context.Context, b *npuzzle.Board) (npuzzle.Solution, error) {
		return s.IDAStar(ctx, b, npuzzle.Manhattan)
	},
	"solve": (*npuzzle.Solver).Solve,
}
