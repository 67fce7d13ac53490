package job

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParallelStopsAtTheFirstErrorAndKeepsAllCounts(t *testing.T) {
	pool, failure := NewPool(3, 1), errors.New("failure")
	var started, steps atomic.Int64
	result, err := pool.Run(t.Context(), Options{}, func(w *Worker) error {
		return w.Parallel(3, func(w *Worker) (err error) {
			if started.Add(1) == 3 {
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
	assertIdle(t, pool)
}

func TestParallelReturnsTheCallersErrorNotTheCancellationThatItCauses(t *testing.T) {
	pool, failure := NewPool(3, 1), errors.New("failure")
	var started atomic.Int64
	_, err := pool.Run(t.Context(), Options{}, func(caller *Worker) error {
		return caller.Parallel(3, func(w *Worker) error {
			if w != caller {
				started.Add(1)
				return spin(w)
			}
			for started.Load() < 2 {
				time.Sleep(time.Millisecond)
			}
			return failure
		})
	})
	require.ErrorIs(t, err, failure)
	assertIdle(t, pool)
}

func TestParallelStopsTheOtherWorkersBeforeAPanicPropagates(t *testing.T) {
	pool := NewPool(3, 100)
	var running atomic.Int64
	engine := func(caller *Worker) error {
		return caller.Parallel(3, func(w *Worker) error {
			assert.NoError(t, w.Reserve(10))
			if w != caller {
				running.Add(1)
				defer running.Add(-1)
				return spin(w)
			}
			for running.Load() < 2 {
				time.Sleep(time.Millisecond)
			}
			panic("work")
		})
	}
	assert.PanicsWithValue(t, "work", func() { _, _ = pool.Run(t.Context(), Options{}, engine) })
	assert.Zero(t, running.Load())
	assertIdle(t, pool)
}

func TestForEachRunsEveryTaskOnce(t *testing.T) {
	for _, n := range []int{0, 1, 100} {
		calls := make([]int, n)
		_, err := NewPool(3, 1).Run(t.Context(), Options{}, func(w *Worker) error {
			return w.ForEach(3, n, func(_ *Worker, i int) error {
				calls[i]++
				return nil
			})
		})
		require.NoError(t, err)
		assert.Equal(t, slices.Repeat([]int{1}, n), calls)
	}
}
