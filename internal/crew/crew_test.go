package crew

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestJobsShareTheSeats(t *testing.T) {
	pool := NewPool(3)
	var running, tasks atomic.Int64
	var jobs sync.WaitGroup
	for range 5 {
		jobs.Add(1)
		go func() {
			defer jobs.Done()
			assert.NoError(t, pool.Each(t.Context(), 8, 40, func(*Worker, int) error {
				assert.LessOrEqual(t, running.Add(1), int64(3))
				time.Sleep(200 * time.Microsecond)
				running.Add(-1)
				tasks.Add(1)
				return nil
			}))
		}()
	}
	jobs.Wait()
	assert.EqualValues(t, 200, tasks.Load())
	assert.Empty(t, pool.seats)
}

func TestTheFirstErrorStopsATeam(t *testing.T) {
	pool, failure := NewPool(3), errors.New("failure")
	var arrived atomic.Int64
	err := pool.Team(t.Context(), 3, func(w *Worker) (err error) {
		if arrived.Add(1) == 3 {
			return failure
		}
		for err == nil {
			err = w.Poll()
		}
		return err
	})
	require.ErrorIs(t, err, failure)
	assert.Empty(t, pool.seats)
}

func TestWaitingForASeatEndsWithTheContext(t *testing.T) {
	pool := NewPool(1)
	err := pool.Solo(t.Context(), func(*Worker) error {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		return pool.Solo(ctx, func(*Worker) error { return errors.New("a second seat") })
	})
	require.ErrorIs(t, err, context.DeadlineExceeded)
}
