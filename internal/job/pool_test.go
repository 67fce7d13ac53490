package job

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// spin expands nodes until the work is cancelled.
func spin(w *Worker) (err error) {
	for err == nil {
		err = w.Step(1, 2)
	}
	return err
}

// start runs a job in the background, and returns a function that waits for its error.
func start(ctx context.Context, pool *Pool, options Options, engine Engine) (wait func() error) {
	done := make(chan error, 1)
	go func() {
		_, err := pool.Run(ctx, options, engine)
		done <- err
	}()
	return func() error { return <-done }
}

// assertIdle checks that no slot, lock or memory of the pool is still held.
func assertIdle(t *testing.T, pool *Pool) {
	t.Helper()
	assert.Empty(t, pool.slots)
	assert.Empty(t, pool.callbackLock)
	assert.Zero(t, pool.contenders.Load())
	assert.Zero(t, pool.MemoryUsed())
	assert.Empty(t, pool.budget.holders)
	assert.Empty(t, pool.budget.leases)
}

func TestJobsShareTheWorkerSlots(t *testing.T) {
	pool := NewPool(3, 1000)
	var running, tasks atomic.Int64
	var waits []func() error
	for range 5 {
		waits = append(waits, start(t.Context(), pool, Options{}, func(w *Worker) error {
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
	assertIdle(t, pool)
}

func TestDeadlineIsAnErrorUnlessAnAnytimeJobHasASolution(t *testing.T) {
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

func TestEnginePanicReachesTheCaller(t *testing.T) {
	pool := NewPool(1, 100)
	assert.PanicsWithValue(t, "engine", func() {
		_, _ = pool.Run(t.Context(), Options{}, func(w *Worker) error {
			require.NoError(t, w.Reserve(100))
			panic("engine")
		})
	})
	assertIdle(t, pool)
}
