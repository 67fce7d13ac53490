package npuzzle

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/job"
)

// patience is how long a test waits for what should take milliseconds.
const patience = 20 * time.Second

// provers are the methods that run until they have a shortest solution.
var provers = map[string]func(*Solver, context.Context, *Board) (Solution, error){
	"astar":   func(s *Solver, ctx context.Context, b *Board) (Solution, error) { return s.AStar(ctx, b, Manhattan) },
	"idastar": func(s *Solver, ctx context.Context, b *Board) (Solution, error) { return s.IDAStar(ctx, b, Manhattan) },
	"solve":   (*Solver).Solve,
}

// endless returns a board that no prover finishes during a test.
func endless() *Board {
	return MustParse("0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1")
}

func requireNoGoroutineLeft(t *testing.T, before int) {
	t.Helper()
	for deadline := time.Now().Add(patience); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "a goroutine stayed behind")
	}
}

func TestBoardsThatGetNoSearch(t *testing.T) {
	for _, solve := range provers {
		found, err := solve(new(Solver), t.Context(), MustParse("2 8 3/1 6 4/7 0 5"))
		require.ErrorIs(t, err, ErrUnsolvable)
		assert.Contains(t, err.Error(), `solvable for the goal "spiral"`)
		assert.Zero(t, found.Stats.Expanded)

		_, err = solve(new(Solver), t.Context(), nil)
		require.ErrorIs(t, err, ErrInvalidBoard)
		_, err = solve(new(Solver), t.Context(), new(Board))
		require.ErrorIs(t, err, ErrInvalidBoard)
		_, err = solve(&Solver{Workers: -1}, t.Context(), solved(2, 2, nil))
		require.ErrorContains(t, err, "negative")
	}
}

func TestConcurrentCallsOnRandomFifteenPuzzles(t *testing.T) {
	s, r := &Solver{Workers: 3}, seeded(11)
	var calls sync.WaitGroup
	for range 6 {
		b := shuffled(r, 4, 4, Spiral)
		// Solving the goal into the board takes as many moves, with other tables.
		reverse := b.Goal()
		require.NoError(t, reverse.SetGoal(b))
		calls.Add(1)
		go func() {
			defer calls.Done()
			there, err := s.Solve(t.Context(), b)
			assert.NoError(t, err)
			back, err := s.Solve(t.Context(), reverse)
			assert.NoError(t, err)
			assert.Len(t, back.Moves, len(there.Moves))
			assert.True(t, there.Optimal && b.Apply(there.Moves) == nil && b.IsWinner())
		}()
	}
	calls.Wait()
}

func TestKorfsHundred(t *testing.T) {
	var s Solver
	for _, known := range knownBoards(t, "korf100.txt") {
		found, err := s.Solve(t.Context(), known.Board)
		require.NoError(t, err)
		requireShortest(t, known.Board, found, known.length)
	}
}

func TestContextEndsASearch(t *testing.T) {
	before := runtime.NumGoroutine()
	for name, solve := range provers {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		b := shuffled(seeded(12), 6, 6, nil)
		s := &Solver{Progress: func(p Progress) {
			assert.Same(t, b, p.Board)
			if p.Best.LowerBound > LinearConflict.Estimate(b) {
				cancel()
			}
		}}
		found, err := solve(s, ctx, b)
		require.ErrorIs(t, err, context.Canceled, name)
		assert.False(t, found.Optimal)
		assert.Nil(t, found.Moves)
		assert.Positive(t, found.Stats.Expanded)
		assert.Greater(t, found.LowerBound, LinearConflict.Estimate(b), "%s lost what it had proven", name)

		ctx, cancel = context.WithTimeout(t.Context(), 10*time.Millisecond)
		_, err = solve(new(Solver), ctx, shuffled(seeded(12), 30, 30, nil))
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded, name)
	}
	requireNoGoroutineLeft(t, before)
}

func TestMemoryLimit(t *testing.T) {
	s := &Solver{MaxMemory: 1 << 20}
	found, err := s.AStar(t.Context(), endless(), Manhattan)
	require.ErrorIs(t, err, ErrMemoryLimit)
	assert.Positive(t, found.Stats.Generated)
	assert.Positive(t, found.LowerBound)
	assert.Zero(t, s.pool.MemoryUsed(), "the search kept its memory")

	// With no room for tables, Solve does without.
	b := scrambled(seeded(13), 4, 4, nil, 60)
	want, err := Solve(t.Context(), b)
	require.NoError(t, err)
	found, err = s.Solve(t.Context(), b)
	require.NoError(t, err)
	requireShortest(t, b, found, len(want.Moves))
}

func TestAStarStaysWithinWhatItReserves(t *testing.T) {
	const limit = 16 << 20
	before, peak, calls := liveBytes(), int64(0), 0
	watching := HeuristicFunc(func(b *Board) int {
		if calls++; calls%50_000 == 0 {
			peak = max(peak, liveBytes()-before)
		}
		return Manhattan.Estimate(b)
	})
	_, err := (&Solver{MaxMemory: limit}).AStar(t.Context(), endless(), watching)
	require.ErrorIs(t, err, ErrMemoryLimit)
	assert.Greater(t, peak, int64(limit/4))
	assert.Less(t, peak, int64(limit))
}

func TestEasyBoardsBuildNoTables(t *testing.T) {
	var s Solver
	for side := 2; side <= 5; side++ {
		_, err := s.Solve(t.Context(), scrambled(seeded(14), side, side, nil, 12))
		require.NoError(t, err)
	}
	assert.Zero(t, s.pool.MemoryUsed())
}

func TestAnEasyBoardPassesAHardOne(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	var reporting atomic.Bool
	busy, ended := make(chan struct{}), make(chan error)
	announce := sync.OnceFunc(func() { close(busy) })
	s := &Solver{Workers: 1, Progress: func(Progress) {
		assert.False(t, reporting.Swap(true), "two reports at once")
		announce()
		time.Sleep(time.Millisecond)
		reporting.Store(false)
	}}
	for range 2 {
		go func() {
			_, err := s.Solve(ctx, endless())
			ended <- err
		}()
	}
	<-busy
	_, err := s.Solve(ctx, scrambled(seeded(15), 5, 5, nil, 12))
	require.NoError(t, err)
	cancel()
	require.ErrorIs(t, <-ended, context.Canceled)
	require.ErrorIs(t, <-ended, context.Canceled)
}
func TestAStarPointsToSolve(t *testing.T) {
	require.NoError(t, defaultSolver.init())
	_, err := defaultSolver.pool.Run(t.Context(), job.Options{}, func(w *job.Worker) error {
		err := w.Reserve(defaultMemory - 1<<20)
		t.Cleanup(w.Lease().Release)
		return err
	})
	require.NoError(t, err)
	_, err = AStar(endless())
	require.ErrorIs(t, err, ErrMemoryLimit)
	assert.Contains(t, err.Error(), "Solve")
}

func TestPackageFunctionsKeepLargeTablesForAWhile(t *testing.T) {
	defer func(linger time.Duration, kept int64) { defaultLinger, defaultKept = linger, kept }(defaultLinger, defaultKept)
	defaultKept = 1 // so that small tables will do for large ones
	b := MustParse("9 3 6 11/15 8 7 5/10 12 14 2/0 1 4 13")
	_, err := Solve(t.Context(), b)
	require.NoError(t, err)
	assert.Positive(t, defaultSolver.pool.MemoryUsed(), "the next hard board would build them again")

	defaultLinger = 0
	_, err = Solve(t.Context(), b)
	require.NoError(t, err)
	require.Eventually(t, func() bool { return defaultSolver.pool.MemoryUsed() == 0 }, patience, time.Millisecond)
}
