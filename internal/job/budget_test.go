package job

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSmallJobWaitsForMemoryAndLargeJobFails(t *testing.T) {
	pool := NewPool(1, 100)
	var waitForSmall func() error
	_, err := pool.Run(t.Context(), Options{}, func(w *Worker) error {
		require.NoError(t, w.Reserve(90))
		requesting := make(chan struct{})
		waitForSmall = start(t.Context(), pool, Options{}, func(w *Worker) error {
			require.NoError(t, w.Reserve(6))
			close(requesting)
			return w.Reserve(20)
		})
		// The pool has one slot, so Wait returns only once the small job is waiting for memory.
		require.NoError(t, w.Wait(requesting, time.Hour))
		assert.EqualValues(t, 96, pool.MemoryUsed())
		return w.Reserve(5)
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
	require.NoError(t, waitForSmall())
	assertIdle(t, pool)
}

func TestNoJobWaitsForALease(t *testing.T) {
	pool := NewPool(1, 100)
	_, err := pool.Run(t.Context(), Options{}, func(w *Worker) error {
		require.NoError(t, w.Reserve(90))
		defer w.Lease().Release()
		return w.Reserve(20)
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
	assertIdle(t, pool)
}

func TestMemoryErrorStatesTheNeedOnlyForALargeRequest(t *testing.T) {
	_, err := NewPool(1, 1024).Run(t.Context(), Options{}, func(w *Worker) error {
		require.NoError(t, w.Reserve(1000))
		assert.EqualError(t, w.Reserve(100), "memory limit reached: 1 KiB is not enough")
		return w.Reserve(2072)
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
	assert.EqualError(t, err, "memory limit reached: 1 KiB is not enough; this needs at least 3 KiB")
}

func TestEvictorRunsOnlyIfItCanHelp(t *testing.T) {
	pool := NewPool(1, 100)
	var cached *Lease
	pool.AddEvictor(func() bool {
		cached.Release()
		cached = nil
		return true
	})
	_, err := pool.Run(t.Context(), Options{}, func(w *Worker) error {
		require.NoError(t, w.Reserve(60))
		cached = w.Lease()
		require.NoError(t, w.Reserve(40))
		require.ErrorIs(t, w.Reserve(61), ErrMemoryLimit)
		require.NotNil(t, cached)
		return w.Reserve(60)
	})
	require.NoError(t, err)
	assert.Nil(t, cached)
	assertIdle(t, pool)
}
