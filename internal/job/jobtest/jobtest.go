// Package jobtest gives tests a worker.
package jobtest

import (
	"context"
	"testing"

	"github.com/npuzzle/npuzzle/internal/job"
)

// Worker returns a worker on a new host of two workers, which lasts until the test ends.
func Worker(tb testing.TB) *job.Worker {
	tb.Helper()
	return WorkerOn(tb, job.NewPool(2, 1<<30))
}

// WorkerOn returns a worker on a given host, which lasts until the test ends. It has a seat
// of that host's from the start.
func WorkerOn(tb testing.TB, host *job.Pool) *job.Worker {
	tb.Helper()
	lent, returned, ended := make(chan *job.Worker), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		// With no context to end and no error from the engine, the job cannot fail.
		_, _ = host.Run(context.Background(), job.Options{}, func(w *job.Worker) error {
			lent <- w
			<-returned
			return nil
		})
	}()
	tb.Cleanup(func() {
		close(returned)
		<-ended
	})
	return <-lent
}
