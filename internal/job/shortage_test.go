package job

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The pools of these tests have one slot, so a job's Wait returns only once the other jobs have
// finished or are waiting too.

const mib = 1 << 20

// newLease returns a lease of the given size that releases itself when it is evicted.
func newLease(t *testing.T, w *Worker, bytes int64) (lease *Lease) {
	t.Helper()
	lease = w.Pool().NewLease(func() { lease.Release() })
	require.NoError(t, w.Stage(func(w *Worker) error {
		defer lease.Take(w)
		return w.Reserve(bytes)
	}))
	return lease
}

// startRequest starts a job that makes two reservations, and returns once it has made the second or
// is waiting for it.
func startRequest(t *testing.T, w *Worker, first, second int64) (wait func() error) {
	t.Helper()
	requesting := make(chan struct{})
	wait = start(t.Context(), w.Pool(), Options{}, func(w *Worker) error {
		assert.NoError(t, w.Reserve(first))
		close(requesting)
		return w.Reserve(second)
	})
	require.NoError(t, w.Wait(requesting, time.Hour))
	return wait
}

// runAndCheck runs engine in a new pool. It returns the error of the other job that engine started,
// after checking that neither has leaked anything.
func runAndCheck(t *testing.T, limit int64, engine func(w *Worker) (wait func() error)) error {
	t.Helper()
	pool := NewPool(1, limit)
	var wait func() error
	_, err := pool.Run(t.Context(), Options{}, func(w *Worker) error {
		wait = engine(w)
		return nil
	})
	require.NoError(t, err)
	err = wait()
	assertIdle(t, pool)
	return err
}

func TestSmallJobWaitsForMemoryAndLargeJobFails(t *testing.T) {
	require.NoError(t, runAndCheck(t, 100, func(w *Worker) func() error {
		require.NoError(t, w.Reserve(90))
		waitForSmall := startRequest(t, w, 6, 20)
		assert.EqualValues(t, 96, w.Pool().MemoryUsed())
		require.ErrorIs(t, w.Reserve(5), ErrMemoryLimit)
		return waitForSmall
	}))
}

func TestIdleLeaseIsEvictedOnlyIfThatHelps(t *testing.T) {
	_, err := NewPool(1, 100).Run(t.Context(), Options{}, func(w *Worker) error {
		idle, pinned := newLease(t, w, 50), newLease(t, w, 10)
		pinned.Pin()
		require.NoError(t, w.Reserve(40))
		require.ErrorIs(t, w.Reserve(51), ErrMemoryLimit)
		require.EqualValues(t, 50, idle.Bytes())
		require.NoError(t, w.Reserve(50))
		assert.Zero(t, idle.Bytes())
		return nil
	})
	require.NoError(t, err)
}

func TestSmallJobWaitsForALeaseInUse(t *testing.T) {
	require.NoError(t, runAndCheck(t, 100, func(w *Worker) func() error {
		lease := newLease(t, w, 90)
		defer lease.Use(w).End()
		waitForSmall := startRequest(t, w, 6, 20)
		assert.True(t, lease.IsWanted())
		return waitForSmall
	}))
}

func TestJobStopsWaitingForALeaseWhoseUserNeedsItsMemory(t *testing.T) {
	require.ErrorIs(t, runAndCheck(t, 100, func(w *Worker) func() error {
		lease := newLease(t, w, 80)
		defer lease.Release()
		defer lease.Use(w).End()
		waitForOther := startRequest(t, w, 19, 20)
		require.NoError(t, w.Reserve(2))
		assert.False(t, lease.IsWanted())
		return waitForOther
	}), ErrMemoryLimit)
}

func TestLargeJobLeavesHeadroomForTheUsersOfALease(t *testing.T) {
	require.NoError(t, runAndCheck(t, 100*mib, func(w *Worker) func() error {
		lease := newLease(t, w, 90*mib)
		defer lease.Release()
		lease.Use(w)
		waitForOther := startRequest(t, w, 5*mib, 5*mib)
		assert.EqualValues(t, 95*mib, w.Pool().MemoryUsed())
		require.NoError(t, w.Reserve(Headroom))
		return waitForOther
	}))
}

func TestNoJobWaitsForAPausedOne(t *testing.T) {
	for _, leased := range []bool{false, true} {
		require.ErrorIs(t, runAndCheck(t, 100, func(w *Worker) func() error {
			if leased {
				lease := newLease(t, w, 90)
				defer lease.Release()
				lease.Use(w)
			} else {
				require.NoError(t, w.Reserve(90))
			}
			waitForSmall := startRequest(t, w, 6, 20)
			var err error
			w.Pause(func() { err = waitForSmall() })
			return func() error { return err }
		}), ErrMemoryLimit)
	}
}

func TestFillDoesNotWaitForTheUsersOfItsLease(t *testing.T) {
	require.ErrorIs(t, runAndCheck(t, 100, func(w *Worker) func() error {
		require.NoError(t, w.Reserve(90))
		lease := w.Pool().NewLease(nil)
		defer lease.Release()
		lease.Use(w)
		w.releaseSlot()
		err := lease.Fill(t.Context(), func(w *Worker) error { return w.Reserve(20) })
		return func() error { return err }
	}), ErrMemoryLimit)
}

// Jobs reserve, fill leases, and run other jobs while they are paused, all at random. None may hang.
func TestRandomJobsNeverDeadlock(t *testing.T) {
	const limit = 20 * mib
	pool := NewPool(2, limit)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var run func(r *rand.Rand, depth int)
	run = func(r *rand.Rand, depth int) {
		reserve := func(w *Worker) error { return w.Reserve(r.Int64N(limit / 3)) }
		_, err := pool.Run(ctx, Options{}, func(w *Worker) (err error) {
			for i := 0; i < 4 && err == nil; i++ {
				assert.LessOrEqual(t, pool.MemoryUsed(), int64(limit))
				switch w.releaseSlot(); {
				case r.IntN(2) == 0:
					err = reserve(w)
				case r.IntN(2) == 0 && depth < 2:
					w.Pause(func() { run(r, depth+1) })
				default:
					lease := pool.NewLease(func() {})
					defer lease.Release()
					lease.Use(w)
					err = lease.Fill(ctx, reserve)
				}
			}
			return err
		})
		if err != nil {
			assert.ErrorIs(t, err, ErrMemoryLimit)
		}
	}
	var callers sync.WaitGroup
	for seed := range uint64(8) {
		callers.Add(1)
		go func() {
			defer callers.Done()
			r := rand.New(rand.NewPCG(seed, 0))
			for range 200 {
				run(r, 0)
			}
		}()
	}
	callers.Wait()
	assertIdle(t, pool)
}
