package job

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestStageHidesOnlyItsOwnCancellation(t *testing.T) {
	pool := NewPool(2, 100)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := pool.Run(ctx, Options{}, func(w *Worker) error {
		require.NoError(t, w.StageUntil(time.Now().Add(time.Millisecond), spin))
		require.NoError(t, w.Stage(func(w *Worker) error {
			require.NoError(t, w.Reserve(100))
			return w.Parallel(2, (*Worker).EndStage)
		}))
		assert.Zero(t, pool.MemoryUsed())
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
	assertIdle(t, pool)
}
