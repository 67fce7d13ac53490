package job

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWaitingForASlotEndsWithTheContext(t *testing.T) {
	pool := NewPool(1, 1)
	_, err := pool.Run(t.Context(), Options{}, func(*Worker) error {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		_, err := pool.Run(ctx, Options{}, func(*Worker) error { return errors.New("the pool gave out a second slot") })
		return err
	})
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assertIdle(t, pool)
}

func TestTimeUntilAllowsForOtherWorkers(t *testing.T) {
	pool := NewPool(1, 1)
	ctx, cancel := context.WithCancel(t.Context())
	var started sync.WaitGroup
	_, err := pool.Run(ctx, Options{}, func(w *Worker) error {
		return w.StageUntil(time.Now().Add(time.Hour), func(w *Worker) error {
			assert.InDelta(t, 60, w.TimeUntil(w.Deadline()).Minutes(), 1)
			for range 3 {
				started.Add(1)
				go func() {
					defer started.Done()
					_, _ = pool.Run(ctx, Options{}, spin) // The only possible error is the cancellation.
				}()
			}
			for pool.contenders.Load() < 4 {
				runtime.Gosched()
			}
			assert.InDelta(t, 15, w.TimeUntil(w.Deadline()).Minutes(), 1)

			w.releaseSlot()
			runTime := w.RunTime()
			time.Sleep(time.Millisecond)
			assert.Equal(t, runTime, w.RunTime())
			return nil
		})
	})
	require.NoError(t, err)
	cancel()
	started.Wait()
	assertIdle(t, pool)
}
