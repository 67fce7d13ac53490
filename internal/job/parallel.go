package job

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Parallel calls work on up to maxWorkers workers at once: on w, in the calling goroutine, and on
// every additional worker that gets a slot before w's own call returns. Since the number of calls
// is not fixed, they must take their tasks from a shared source.
//
// The first error cancels the other calls, and Parallel returns it once they have all finished. If
// w's own call panics, Parallel likewise cancels the others and waits for them. The memory that
// each call reserves is released when that call returns.
func (w *Worker) Parallel(maxWorkers int, work Engine) error {
	extraWorkers := min(maxWorkers, w.Job.pool.Workers()) - 1
	if extraWorkers <= 0 {
		return w.runInScope(newScope(w.scope.ctx, w.scope.endStage), work)
	}
	ctx, cancel := context.WithCancel(w.scope.ctx)
	group, ctx := errgroup.WithContext(ctx)
	defer func() { // Leave no goroutine behind, even in a panic.
		cancel()
		_ = group.Wait()
	}()

	j, inner := w.Job, newScope(ctx, w.scope.endStage)
	noTasksLeft := make(chan struct{})
	for range extraWorkers {
		group.Go(func() error {
			extra := newWorker(j, inner)
			defer extra.close()
			if !extra.acquireSlot(noTasksLeft) {
				return nil
			}
			return work(extra)
		})
	}
	if err := w.runInScope(inner, work); err != nil {
		// The group decides which error was first, and cancels the other calls.
		group.Go(func() error { return err })
	}
	close(noTasksLeft)
	w.releaseSlot() // Another worker may need this slot to finish its task.
	if err := group.Wait(); err != nil {
		return err
	}
	return w.Step(0, 0)
}

// ForEach calls task for every i in [0, n), on up to maxWorkers workers at once. It handles errors
// and memory as [Worker.Parallel] does.
func (w *Worker) ForEach(maxWorkers, n int, task func(w *Worker, i int) error) error {
	var next atomic.Int64
	return w.Parallel(min(maxWorkers, n), func(w *Worker) error {
		for {
			i := next.Add(1) - 1
			if i >= int64(n) {
				return nil
			}
			if err := w.Step(0, 0); err != nil {
				return err
			}
			if err := task(w, int(i)); err != nil {
				return err
			}
		}
	})
}
