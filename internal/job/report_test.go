package job

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func TestSlowCallbackMissesStaleReportsButNoWarning(t *testing.T) {
	pool, release := NewPool(1, 1), make(chan struct{})
	var reports, warnings int
	onReport := func(r Report) {
		<-release
		reports++
		if r.Warning != nil {
			warnings++
		}
	}
	_, err := pool.Run(t.Context(), Options{Anytime: true, OnReport: onReport}, func(w *Worker) error {
		defer close(release)
		for length := 10; length > 0; length -= 2 {
			w.Job.Offer(make([]grid.Dir, length))
			w.Job.Warn(errors.New("a warning"))
			time.Sleep(2 * staleAfter)
		}
		return nil
	})
	require.NoError(t, err)
	assert.Equal(t, 5, warnings)
	assert.LessOrEqual(t, reports, warnings+2)
	assertIdle(t, pool)
}

func TestGoexitInTheCallbackEndsTheCallersGoroutine(t *testing.T) {
	pool, done := NewPool(1, 1), make(chan struct{})
	go func() {
		defer close(done)
		_, _ = pool.Run(t.Context(), Options{OnReport: func(Report) { runtime.Goexit() }}, func(w *Worker) error {
			w.Job.Warn(errors.New("a warning"))
			return spin(w)
		})
		t.Error("Run returned")
	}()
	<-done
	assertIdle(t, pool)
}
