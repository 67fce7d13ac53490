package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// liveBytes returns the memory in use, on the heap and off it.
func liveBytes() int64 {
	runtime.GC() // with the one in heapInUse, this empties every sync.Pool
	return heapInUse() + memory.Mapped()
}

// together runs so many calls at once, and waits for them.
func together(count int, call func(i int)) {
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

func TestManyCallsHoldNoMoreThanTheyReserve(t *testing.T) {
	const calls, limit, uncounted = 60, 8 << 20, 4 << 10 // a call's boards and bookkeeping
	s := &Solver{Workers: 1, MaxMemory: limit}
	require.NoError(t, s.Prepare(t.Context(), endless()))
	before := liveBytes() - s.pool.MemoryUsed()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var failed atomic.Int64
	together(calls+1, func(i int) {
		if i < calls {
			_, err := s.Solve(ctx, shuffled(seeded(uint64(i)), 5, 5, nil))
			assert.True(t, errors.Is(err, ErrMemoryLimit) || errors.Is(err, context.Canceled), err)
			failed.Add(1)
			return
		}
		defer cancel()
		for failed.Load() < 3 {
			// With the only seat, this sees the other calls standing still.
			_, err := s.pool.Run(ctx, job.Options{}, func(*job.Worker) error {
				assert.Less(t, liveBytes()-before, s.pool.MemoryUsed()*21/20+calls*uncounted)
				return nil
			})
			assert.NoError(t, err)
		}
	})
}

func TestTheGreedyCallFailsAndTheSmallOneWaits(t *testing.T) {
	s := &Solver{MaxMemory: 2 << 20, Workers: 2}
	var greedy atomic.Int64
	together(4, func(i int) {
		for r := seeded(uint64(i)); greedy.Load() < 12; {
			if i < 2 {
				_, err := s.AStar(t.Context(), endless(), Manhattan)
				assert.ErrorIs(t, err, ErrMemoryLimit)
				greedy.Add(1)
			} else {
				_, err := s.AStar(t.Context(), scrambled(r, 3, 3, nil, 20), Manhattan)
				assert.NoError(t, err)
			}
		}
	})
	assert.Zero(t, s.pool.MemoryUsed())
}

func TestAStuckProgressHoldsUpOnlyItsOwnCall(t *testing.T) {
	first := shuffled(seeded(1), 6, 6, nil)
	stuck, release := make(chan struct{}), make(chan struct{})
	announce := sync.OnceFunc(func() { close(stuck) })
	s := &Solver{Workers: 1, Progress: func(p Progress) {
		if p.Board == first {
			announce()
			<-release
		}
	}}
	together(2, func(i int) {
		b := first
		if i == 1 {
			defer close(release)
			<-stuck
			b = shuffled(seeded(2), 6, 6, nil)
		}
		found, err := s.SolveWithin(t.Context(), b, 20*time.Millisecond)
		assert.NoError(t, err)
		assert.NotEmpty(t, found.Moves)
	})
}

func TestAPanicReachesTheCallerAndHarmsNoLaterCall(t *testing.T) {
	before := runtime.NumGoroutine()
	failure := errors.New("the caller's own")
	var panicking atomic.Bool
	s := &Solver{Workers: 2, Progress: func(Progress) {
		if panicking.Load() {
			panic(failure)
		}
	}}
	broken := HeuristicFunc(func(*Board) int { panic(failure) })
	for name, call := range map[string]func(){
		"within":  func() { _, _ = s.SolveWithin(t.Context(), shuffled(seeded(1), 6, 6, nil), time.Hour) },
		"solve":   func() { _, _ = s.Solve(t.Context(), endless()) },
		"astar":   func() { _, _ = s.AStar(t.Context(), endless(), broken) },
		"idastar": func() { _, _ = s.IDAStar(t.Context(), endless(), broken) },
	} {
		panicking.Store(true)
		assert.PanicsWithValue(t, failure, call, name)
		panicking.Store(false)
		s.tables.Trim(0)
		assert.Zero(t, s.pool.MemoryUsed(), name)
		found, err := s.Solve(t.Context(), MustParse(hardestEight))
		require.NoError(t, err)
		assert.Len(t, found.Moves, 31)
	}
	requireNoGoroutineLeft(t, before)
}

func TestTheFirstAnswerWaitsForAWorker(t *testing.T) {
	s := &Solver{Workers: 1}
	_, err := s.AStar(t.Context(), MustParse("1 2/3 0"), HeuristicFunc(func(*Board) int {
		// This has the only worker.
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		_, err := s.SolveWithin(ctx, shuffled(seeded(1), 4, 4, nil), 0)
		assert.ErrorIs(t, err, context.DeadlineExceeded)
		return 0
	}))
	require.NoError(t, err)
}

// BenchmarkSharing gives 50 boards one second in all. The lengths should differ little.
func BenchmarkSharing(b *testing.B) {
	boards := randomBoards(10, 50)
	for _, atOnce := range []int{1, len(boards)} {
		b.Run(fmt.Sprint("at-once=", atOnce), func(b *testing.B) {
			var s Solver
			var moves atomic.Int64
			for b.Loop() {
				together(atOnce, func(i int) {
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
