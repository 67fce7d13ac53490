// Package jobtest provides workers for tests that call an engine directly.
package jobtest

import (
	"context"
	"testing"

	"github.com/npuzzle/npuzzle/internal/job"
)

// Worker returns a worker in a new pool with two slots and 1 GiB of memory. The worker is valid
// until the test ends.
func Worker(tb testing.TB) *job.Worker {
	tb.Helper()
	return WorkerOn(tb, job.NewPool(2, 1<<30))
}

// WorkerOn returns a worker that already holds one of pool's slots. The worker is valid until the
// test ends.
func WorkerOn(tb testing.TB, pool *job.Pool) *job.Worker {
	tb.Helper()
	worker := make(chan *job.Worker)
	testDone, jobDone := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(jobDone)
		// The job cannot fail, because its context never ends and its engine returns nil.
		_, _ = pool.Run(context.Background(), job.Options{}, func(w *job.Worker) error {
			worker <- w
			<-testDone
			return nil
		})
	}()
	tb.Cleanup(func() {
		close(testDone)
		<-jobDone
	})
	return <-worker
}
