package job

import (
	"context"
	"sync"
	"sync/atomic"
)

// Parallel runs work on w and on as many helpers, up to size workers in all, as find a
// seat before w's own call returns. The calls must therefore draw their tasks from
// a common source. The first error stops the others, and Team returns it once all
// have ended. The memory that each call reserves is released when it ends.
func (w *Worker) Parallel(size int, work Engine) error {
	helpers := min(size, w.Job.host.Workers()) - 1
	if helpers <= 0 {
		return w.within(newScope(w.scope.ctx, w.scope.endStage), work)
	}
	ctx, cancel := context.WithCancel(w.scope.ctx)
	t := &team{
		work:     work,
		scope:    newScope(ctx, w.scope.endStage),
		stop:     cancel,
		needless: make(chan struct{}),
	}
	defer t.helping.Wait() // even in a panic
	defer cancel()
	t.helping.Add(helpers)
	for range helpers {
		go t.help(w.Job)
	}
	t.record(w.within(t.scope, work))
	close(t.needless)
	w.Yield() // a helper may need this seat to finish
	t.helping.Wait()
	if t.failure != nil {
		return t.failure
	}
	return w.Step(0, 0)
}

// A team is the workers of one call of Team.
type team struct {
	work     Engine
	scope    scope
	stop     func()
	needless chan struct{} // closed once no task is left for a newcomer
	helping  sync.WaitGroup

	failing sync.Once
	failure error
}

func (t *team) help(j *Job) {
	defer t.helping.Done()
	w := newWorker(j, t.scope)
	defer w.leave()
	if w.sit(t.needless) {
		t.record(t.work(w))
	}
}

func (t *team) record(err error) {
	if err != nil {
		t.failing.Do(func() { t.failure = err })
		t.stop()
	}
}

// ForEach calls task for every number from 0 up to count, on a team of up to size workers.
func (w *Worker) ForEach(size, count int, task func(w *Worker, i int) error) error {
	var taken atomic.Int64
	return w.Parallel(min(size, count), func(w *Worker) error {
		for {
			i := taken.Add(1) - 1
			if i >= int64(count) {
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
