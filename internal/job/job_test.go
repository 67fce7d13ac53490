package job

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// spin works until it is stopped.
func spin(w *Worker) (err error) {
	for err == nil {
		err = w.Step(1, 2)
	}
	return err
}

// start runs a job in the background, and returns a function that waits for its error.
func start(ctx context.Context, h *Pool, options Options, engine Engine) (wait func() error) {
	ended := make(chan error, 1)
	go func() {
		_, err := h.Run(ctx, options, engine)
		ended <- err
	}()
	return func() error { return <-ended }
}

func requireIdle(t *testing.T, h *Pool) {
	t.Helper()
	assert.Empty(t, h.seats)
	assert.Empty(t, h.podium)
	assert.Zero(t, h.contenders.Load())
	assert.Zero(t, h.MemoryUsed())
	assert.Empty(t, h.memory.holders)
}

func TestJobsShareTheSeats(t *testing.T) {
	h := NewPool(3, 1000)
	var running, tasks atomic.Int64
	var waits []func() error
	for range 5 {
		waits = append(waits, start(t.Context(), h, Options{}, func(w *Worker) error {
			return w.ForEach(8, 40, func(w *Worker, _ int) error {
				assert.LessOrEqual(t, running.Add(1), int64(3))
				time.Sleep(200 * time.Microsecond)
				running.Add(-1)
				tasks.Add(1)
				return w.Reserve(1)
			})
		}))
	}
	for _, wait := range waits {
		require.NoError(t, wait())
	}
	assert.EqualValues(t, 200, tasks.Load())
	requireIdle(t, h)
}

func TestTheFirstErrorStopsATeamAndNoCountIsLost(t *testing.T) {
	h, failure := NewPool(3, 1), errors.New("failure")
	var arrived, steps atomic.Int64
	result, err := h.Run(t.Context(), Options{}, func(w *Worker) error {
		return w.Parallel(3, func(w *Worker) (err error) {
			if arrived.Add(1) == 3 {
				return failure
			}
			for ; err == nil; steps.Add(1) {
				err = w.Step(1, 2)
			}
			return err
		})
	})
	require.ErrorIs(t, err, failure)
	assert.Equal(t, [2]int64{steps.Load(), 2 * steps.Load()}, [2]int64{result.Expanded, result.Generated})
	requireIdle(t, h)
}

func TestWaitingForASeatEndsWithTheContext(t *testing.T) {
	h := NewPool(1, 1)
	_, err := h.Run(t.Context(), Options{}, func(*Worker) error {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		_, err := h.Run(ctx, Options{}, func(*Worker) error { return errors.New("a second seat") })
		return err
	})
	require.ErrorIs(t, err, context.DeadlineExceeded)
	requireIdle(t, h)
}

func TestAStageTakesOnlyItsOwnStopForSuccess(t *testing.T) {
	h := NewPool(2, 100)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := h.Run(ctx, Options{}, func(w *Worker) error {
		require.NoError(t, w.StageUntil(time.Now().Add(time.Millisecond), spin))
		require.NoError(t, w.Stage(func(w *Worker) error {
			require.NoError(t, w.Reserve(100))
			return w.Parallel(2, (*Worker).EndStage)
		}))
		assert.Zero(t, h.MemoryUsed())
		require.ErrorIs(t, w.Stage(func(w *Worker) error { return w.Reserve(101) }), ErrMemoryLimit)
		require.NoError(t, w.StageUntil(time.Now().Add(time.Millisecond), func(w *Worker) error {
			err := w.StageUntil(time.Now().Add(time.Hour), spin)
			assert.ErrorIs(t, err, context.DeadlineExceeded)
			return err
		}))
		return w.Stage(func(w *Worker) error {
			cancel()
			return spin(w)
		})
	})
	require.ErrorIs(t, err, context.Canceled)
	requireIdle(t, h)
}

func TestAProofStopsTheJob(t *testing.T) {
	result, err := NewPool(2, 1).Run(t.Context(), Options{Bound: 3}, func(w *Worker) error {
		w.Job.Offer(make([]grid.Dir, 7))
		w.Job.Offer(make([]grid.Dir, 9))
		w.Job.RaiseBound(4)
		w.Job.RaiseBound(1)
		assert.Equal(t, 5, w.Job.Result().Bound)
		require.NoError(t, w.Step(0, 0))
		w.Job.RaiseBound(6)
		return w.Parallel(2, spin)
	})
	require.NoError(t, err)
	assert.True(t, result.Optimal())
	assert.Len(t, result.Path, 7)
}

func TestOnlyAnAnytimeJobWithASolutionOutlivesItsDeadline(t *testing.T) {
	for _, anytime := range []bool{false, true} {
		for _, solved := range []bool{false, true} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			_, err := NewPool(1, 1).Run(ctx, Options{Anytime: anytime}, func(w *Worker) error {
				if solved {
					w.Job.Offer(make([]grid.Dir, 2))
				}
				return spin(w)
			})
			cancel()
			assert.Equal(t, anytime && solved, err == nil)
		}
	}
}

func TestTimeUntilIsTheWorkersShare(t *testing.T) {
	h := NewPool(1, 1)
	ctx, cancel := context.WithCancel(t.Context())
	var arrived sync.WaitGroup
	_, err := h.Run(ctx, Options{}, func(w *Worker) error {
		return w.StageUntil(time.Now().Add(time.Hour), func(w *Worker) error {
			assert.InDelta(t, 60, w.TimeUntil(w.Deadline()).Minutes(), 1)
			for range 3 {
				arrived.Add(1)
				go func() {
					defer arrived.Done()
					_, _ = h.Run(ctx, Options{}, spin) // it can only be cancelled
				}()
			}
			for h.contenders.Load() < 4 {
				runtime.Gosched()
			}
			assert.InDelta(t, 15, w.TimeUntil(w.Deadline()).Minutes(), 1)

			w.Yield()
			worked := w.RunTime()
			time.Sleep(time.Millisecond)
			assert.Equal(t, worked, w.RunTime())
			return nil
		})
	})
	require.NoError(t, err)
	cancel()
	arrived.Wait()
	requireIdle(t, h)
}

func TestASmallJobWaitsForMemoryAndTheGreedyOneFails(t *testing.T) {
	h := NewPool(1, 100)
	var waitForSmall func() error
	_, err := h.Run(t.Context(), Options{}, func(w *Worker) error {
		require.NoError(t, w.Reserve(90))
		asking := make(chan struct{})
		waitForSmall = start(t.Context(), h, Options{}, func(w *Worker) error {
			require.NoError(t, w.Reserve(6))
			close(asking)
			return w.Reserve(20)
		})
		// There is one seat, so this returns only once the other has given it up to wait.
		require.NoError(t, w.Wait(asking, time.Hour))
		assert.EqualValues(t, 96, h.MemoryUsed())
		return w.Reserve(5)
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
	require.NoError(t, waitForSmall())
	requireIdle(t, h)
}

func TestNobodyWaitsForALease(t *testing.T) {
	h := NewPool(1, 100)
	_, err := h.Run(t.Context(), Options{}, func(w *Worker) error {
		require.NoError(t, w.Reserve(90))
		defer w.Lease().Release()
		return w.Reserve(20)
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
	requireIdle(t, h)
}

func TestGrowReservesTheWholeCapacity(t *testing.T) {
	h := NewPool(1, 1<<20)
	_, err := h.Run(t.Context(), Options{}, func(w *Worker) (err error) {
		for items := []int64(nil); ; items = append(items, 1) {
			if items, err = Grow(w, items, 1); err != nil {
				return err
			}
			require.EqualValues(t, 8*cap(items), h.MemoryUsed())
		}
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
}

func TestASlowListenerMissesOldReportsButNoWarning(t *testing.T) {
	h, release := NewPool(1, 1), make(chan struct{})
	var reports, warnings int
	listener := func(r Report) {
		<-release
		reports++
		if r.Warning != nil {
			warnings++
		}
	}
	_, err := h.Run(t.Context(), Options{Anytime: true, OnReport: listener}, func(w *Worker) error {
		defer close(release)
		for length := 10; length > 0; length -= 2 {
			w.Job.Offer(make([]grid.Dir, length))
			w.Job.Warn(errors.New("a warning"))
			time.Sleep(2 * patience)
		}
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, 5, warnings)
	assert.LessOrEqual(t, reports, warnings+2)
	requireIdle(t, h)
}

func TestAListenersGoexitEndsTheCallersGoroutine(t *testing.T) {
	h, ended := NewPool(1, 1), make(chan struct{})
	go func() {
		defer close(ended)
		_, _ = h.Run(t.Context(), Options{OnReport: func(Report) { runtime.Goexit() }}, func(w *Worker) error {
			w.Job.Warn(errors.New("a warning"))
			return spin(w)
		})
		t.Error("Run returned")
	}()
	<-ended
	requireIdle(t, h)
}

func TestSizeOfCountsALargeObjectsLastPage(t *testing.T) {
	for _, count := range []int{4096, 4097, 10000, 1 << 20} {
		allocated := cap(append([]uint64(nil), make([]uint64, count)...))
		assert.Equal(t, 8*int64(allocated), SizeOf[uint64](count))
	}
}
