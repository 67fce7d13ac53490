package npuzzle_test

import (
	"context"
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestInvalidCallsFailBeforeSearching(t *testing.T) {
	for _, solve := range puzzletest.OptimalSolvers {
		found, err := solve(new(npuzzle.Solver), t.Context(), npuzzle.MustParse("2 8 3/1 6 4/7 0 5"))
		require.ErrorIs(t, err, npuzzle.ErrUnsolvable)
		assert.Contains(t, err.Error(), `solvable for the goal "spiral"`)
		assert.Zero(t, found.Stats.Expanded)

		_, err = solve(new(npuzzle.Solver), t.Context(), nil)
		require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
		_, err = solve(new(npuzzle.Solver), t.Context(), new(npuzzle.Board))
		require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
		_, err = solve(&npuzzle.Solver{Workers: -1}, t.Context(), puzzletest.Solved(2, 2, nil))
		require.ErrorContains(t, err, "negative")
	}
}

func TestContextEndsASearch(t *testing.T) {
	before := runtime.NumGoroutine()
	// The solvers run concurrently, because each spends most of its time waiting for its first report.
	names := slices.Sorted(maps.Keys(puzzletest.OptimalSolvers))
	puzzletest.Concurrently(len(names), func(i int) {
		t.Run(names[i], func(t *testing.T) {
			solve := puzzletest.OptimalSolvers[names[i]]
			ctx, cancel := context.WithTimeout(t.Context(), puzzletest.Timeout)
			b := puzzletest.Shuffled(puzzletest.Seeded(12), 6, 6, nil)
			initialBound := npuzzle.LinearConflict.Estimate(b)
			s := &npuzzle.Solver{Progress: func(p npuzzle.Progress) {
				assert.Same(t, b, p.Board)
				if p.Best.LowerBound > initialBound {
					cancel()
				}
			}}
			found, err := solve(s, ctx, b)
			require.ErrorIs(t, err, context.Canceled)
			assert.False(t, found.Optimal)
			assert.Nil(t, found.Moves)
			assert.Positive(t, found.Stats.Expanded)
			assert.Greater(t, found.LowerBound, initialBound, "the proven lower bound was lost")

			ctx, cancelSoon := context.WithTimeout(t.Context(), 10*time.Millisecond)
			defer cancelSoon()
			_, err = solve(new(npuzzle.Solver), ctx, puzzletest.Shuffled(puzzletest.Seeded(12), 30, 30, nil))
			require.ErrorIs(t, err, context.DeadlineExceeded)
		})
	})
	puzzletest.RequireNoGoroutineLeft(t, before)
}

func TestMemoryLimit(t *testing.T) {
	s := &npuzzle.Solver{MaxMemory: 1 << 20}
	found, err := s.AStar(t.Context(), puzzletest.TooHard(), npuzzle.Manhattan)
	require.ErrorIs(t, err, npuzzle.ErrMemoryLimit)
	assert.Positive(t, found.Stats.Generated)
	assert.Positive(t, found.LowerBound)
	assert.Zero(t, npuzzle.PoolOf(s).MemoryUsed(), "the search did not release its memory")

	// If no pattern database fits, Solve searches without one.
	b := puzzletest.Scrambled(puzzletest.Seeded(13), 4, 4, nil, 60)
	want, err := npuzzle.Solve(t.Context(), b)
	require.NoError(t, err)
	found, err = s.Solve(t.Context(), b)
	require.NoError(t, err)
	puzzletest.RequireShortest(t, b, found, len(want.Moves))
}

func TestAStarStaysWithinMaxMemory(t *testing.T) {
	limit := quickOrLong[int64](4<<20, 16<<20)
	sampleEvery := quickOrLong(12_500, 50_000)
	before, peak, calls := liveBytes(), int64(0), 0
	sampling := npuzzle.HeuristicFunc(func(b *npuzzle.Board) int {
		if calls++; calls%sampleEvery == 0 {
			peak = max(peak, liveBytes()-before)
		}
		return npuzzle.Manhattan.Estimate(b)
	})
	_, err := (&npuzzle.Solver{MaxMemory: limit}).AStar(t.Context(), puzzletest.TooHard(), sampling)
	require.ErrorIs(t, err, npuzzle.ErrMemoryLimit)
	assert.Greater(t, peak, limit/4)
	assert.Less(t, peak, limit)
}

func TestConcurrentCallsUseNoMoreMemoryThanTheyReserve(t *testing.T) {
	skipUnlessLong(t)
	const calls, limit = 60, 8 << 20
	const uncounted = 4 << 10 // for each call's boards and bookkeeping
	s := &npuzzle.Solver{Workers: 1, MaxMemory: limit}
	require.NoError(t, s.Prepare(t.Context(), puzzletest.TooHard()))
	before := liveBytes() - npuzzle.PoolOf(s).MemoryUsed()
	ctx, cancel := context.WithTimeout(t.Context(), puzzletest.Timeout)
	defer cancel()
	var failed atomic.Int64
	puzzletest.Concurrently(calls+1, func(i int) {
		if i < calls {
			_, err := s.Solve(ctx, puzzletest.Shuffled(puzzletest.Seeded(uint64(i)), 5, 5, nil))
			assert.True(t, errors.Is(err, npuzzle.ErrMemoryLimit) || errors.Is(err, context.Canceled), err)
			failed.Add(1)
			return
		}
		defer cancel()
		for failed.Load() < 3 {
			// This job holds the only worker slot, so the other calls are paused while it measures.
			_, err := npuzzle.PoolOf(s).Run(ctx, job.Options{}, func(*job.Worker) error {
				assert.Less(t, liveBytes()-before, npuzzle.PoolOf(s).MemoryUsed()*21/20+calls*uncounted)
				return nil
			})
			assert.NoError(t, err)
		}
	})
}

// liveBytes returns the memory in use, both on the Go heap and outside it.
func liveBytes() int64 {
	runtime.GC() // emptying a sync.Pool takes two collections, and HeapInUse runs the second
	return puzzletest.HeapInUse() + memory.Mapped()
}

func TestWhenMemoryRunsOutLargeCallsFailAndSmallOnesWait(t *testing.T) {
	s := &npuzzle.Solver{MaxMemory: 2 << 20, Workers: 2}
	var failures atomic.Int64
	puzzletest.Concurrently(4, func(i int) {
		for r := puzzletest.Seeded(uint64(i)); failures.Load() < quickOrLong[int64](6, 12); {
			if i < 2 {
				_, err := s.AStar(t.Context(), puzzletest.TooHard(), npuzzle.Manhattan)
				assert.ErrorIs(t, err, npuzzle.ErrMemoryLimit)
				failures.Add(1)
			} else {
				_, err := s.AStar(t.Context(), puzzletest.Scrambled(r, 3, 3, nil, 20), npuzzle.Manhattan)
				assert.NoError(t, err)
			}
		}
	})
	assert.Zero(t, npuzzle.PoolOf(s).MemoryUsed())
}

func TestEasyBoardsBuildNoTables(t *testing.T) {
	var s npuzzle.Solver
	for side := 2; side <= 5; side++ {
		_, err := s.Solve(t.Context(), puzzletest.Scrambled(puzzletest.Seeded(14), side, side, nil, 12))
		require.NoError(t, err)
	}
	assert.Zero(t, npuzzle.PoolOf(&s).MemoryUsed())
}

func TestAnEasyBoardDoesNotWaitForHardOnes(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), puzzletest.Timeout)
	defer cancel()
	var reporting atomic.Bool
	busy, ended := make(chan struct{}), make(chan error)
	signalBusy := sync.OnceFunc(func() { close(busy) })
	s := &npuzzle.Solver{Workers: 1, Progress: func(npuzzle.Progress) {
		assert.False(t, reporting.Swap(true), "Progress was called concurrently")
		signalBusy()
		time.Sleep(time.Millisecond)
		reporting.Store(false)
	}}
	for range 2 {
		go func() {
			_, err := s.Solve(ctx, puzzletest.TooHard())
			ended <- err
		}()
	}
	<-busy
	_, err := s.Solve(ctx, puzzletest.Scrambled(puzzletest.Seeded(15), 5, 5, nil, 12))
	require.NoError(t, err)
	cancel()
	require.ErrorIs(t, <-ended, context.Canceled)
	require.ErrorIs(t, <-ended, context.Canceled)
}

func TestSolveWithinNeedsAWorkerForItsFirstSolution(t *testing.T) {
	s := &npuzzle.Solver{Workers: 1}
	_, err := s.AStar(t.Context(), npuzzle.MustParse("1 2/3 0"), npuzzle.HeuristicFunc(func(*npuzzle.Board) int {
		// AStar holds the only worker slot while this heuristic runs.
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		_, err := s.SolveWithin(ctx, puzzletest.Shuffled(puzzletest.Seeded(1), 4, 4, nil), 0)
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		return 0
	}))
	require.NoError(t, err)
}

func TestABlockedProgressDelaysOnlyItsOwnCall(t *testing.T) {
	first := puzzletest.Shuffled(puzzletest.Seeded(1), 6, 6, nil)
	blocked, release := make(chan struct{}), make(chan struct{})
	signalBlocked := sync.OnceFunc(func() { close(blocked) })
	s := &npuzzle.Solver{Workers: 1, Progress: func(p npuzzle.Progress) {
		if p.Board == first {
			signalBlocked()
			<-release
		}
	}}
	puzzletest.Concurrently(2, func(i int) {
		b := first
		if i == 1 {
			defer close(release)
			<-blocked
			b = puzzletest.Shuffled(puzzletest.Seeded(2), 6, 6, nil)
		}
		found, err := s.SolveWithin(t.Context(), b, 20*time.Millisecond)
		assert.NoError(t, err)
		assert.NotEmpty(t, found.Moves)
	})
}

func TestAPanicReachesTheCallerAndTheSolverKeepsWorking(t *testing.T) {
	before := runtime.NumGoroutine()
	failure := errors.New("a panic in the caller's function")
	var panicking atomic.Bool
	s := &npuzzle.Solver{Workers: 2, Progress: func(npuzzle.Progress) {
		if panicking.Load() {
			panic(failure)
		}
	}}
	broken := npuzzle.HeuristicFunc(func(*npuzzle.Board) int { panic(failure) })
	for name, call := range map[string]func(){
		"within": func() {
			_, _ = s.SolveWithin(t.Context(), puzzletest.Shuffled(puzzletest.Seeded(1), 6, 6, nil), time.Hour)
		},
		"solve":   func() { _, _ = s.Solve(t.Context(), puzzletest.TooHard()) },
		"astar":   func() { _, _ = s.AStar(t.Context(), puzzletest.TooHard(), broken) },
		"idastar": func() { _, _ = s.IDAStar(t.Context(), puzzletest.TooHard(), broken) },
	} {
		panicking.Store(true)
		assert.PanicsWithValue(t, failure, call, name)
		panicking.Store(false)
		npuzzle.StoreOf(s).Trim(0)
		assert.Zero(t, npuzzle.PoolOf(s).MemoryUsed(), name)
		found, err := s.Solve(t.Context(), npuzzle.MustParse(puzzletest.HardestEight))
		require.NoError(t, err)
		assert.Len(t, found.Moves, 31)
	}
	puzzletest.RequireNoGoroutineLeft(t, before)
}

func TestAStarSuggestsSolveWhenMemoryRunsOut(t *testing.T) {
	// Leave the default solver only 1 MiB.
	_, err := npuzzle.PoolOf(npuzzle.DefaultSolver).Run(t.Context(), job.Options{}, func(w *job.Worker) error {
		err := w.Reserve(npuzzle.DefaultMaxMemory - 1<<20)
		lease := w.Pool().NewLease(nil)
		lease.Pin()
		lease.Take(w)
		t.Cleanup(lease.Release)
		return err
	})
	require.NoError(t, err)
	_, err = npuzzle.AStar(puzzletest.TooHard())
	require.ErrorIs(t, err, npuzzle.ErrMemoryLimit)
	assert.Contains(t, err.Error(), "Solve")
}

func TestTheDefaultSolverFreesLargeTablesAfterADelay(t *testing.T) {
	delay, kept := *npuzzle.DefaultTrimDelay, *npuzzle.DefaultKeptBytes
	t.Cleanup(func() { *npuzzle.DefaultTrimDelay, *npuzzle.DefaultKeptBytes = delay, kept })
	*npuzzle.DefaultKeptBytes = 1 // so that even small tables count as large
	b := npuzzle.MustParse("9 3 6 11/15 8 7 5/10 12 14 2/0 1 4 13")
	_, err := npuzzle.Solve(t.Context(), b)
	require.NoError(t, err)
	assert.Positive(t, npuzzle.PoolOf(npuzzle.DefaultSolver).MemoryUsed(), "the tables were freed before the delay")

	*npuzzle.DefaultTrimDelay = 0
	_, err = npuzzle.Solve(t.Context(), b)
	require.NoError(t, err)
	require.Eventually(t, func() bool { return npuzzle.PoolOf(npuzzle.DefaultSolver).MemoryUsed() == 0 }, puzzletest.Timeout, time.Millisecond)
}
