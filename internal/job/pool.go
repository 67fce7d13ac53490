package job

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"
)

// A Pool runs jobs within shared limits on workers and memory. It is safe for concurrent use.
type Pool struct {
	slots        chan struct{} // a semaphore, with one token for each worker that is computing
	contenders   atomic.Int64  // the number of workers that hold a slot or wait for one
	cores        int64
	budget       *budget
	callbackLock chan struct{} // holds a token while any job's OnReport is running
}

// NewPool returns a pool in which at most the given number of workers compute at a time, and all
// jobs together reserve at most maxBytes.
func NewPool(workers int, maxBytes int64) *Pool {
	return &Pool{
		slots:        make(chan struct{}, workers),
		cores:        int64(runtime.GOMAXPROCS(0)),
		budget:       newBudget(maxBytes),
		callbackLock: make(chan struct{}, 1),
	}
}

// Workers returns the number of workers that may compute at a time.
func (p *Pool) Workers() int { return cap(p.slots) }

// An Engine does the work of a job, or a part of it, with the given worker.
type Engine func(w *Worker) error

// Run runs engine as a new job on the calling goroutine, and returns once all the job's goroutines
// have finished. The result is valid even on error. A panic in engine or in options.OnReport
// propagates to the caller, and the pool remains usable.
func (p *Pool) Run(ctx context.Context, options Options, engine Engine) (Result, error) {
	j := &Job{pool: p, options: options, start: time.Now()}
	j.call = &call{root: j}
	j.best.CostBound = options.InitialBound()
	err := j.run(ctx, engine)
	result := j.Result()
	switch {
	case options.Anytime && errors.Is(ctx.Err(), context.Canceled):
		return result, ctx.Err()
	case options.Anytime && result.Solved && errors.Is(err, context.DeadlineExceeded):
		return result, nil
	case result.Optimal():
		return result, nil
	}
	return result, err
}

// run calls engine with the job's first worker, and then waits for the remaining reports.
func (j *Job) run(callerCtx context.Context, engine Engine) error {
	ctx, cancel := context.WithCancel(callerCtx)
	defer cancel()
	j.cancel = cancel
	if j.options.OnReport != nil {
		j.call.reports = &reportQueue{job: j}
		defer j.call.reports.close(callerCtx)
	}
	w := newWorker(j, newScope(ctx, nil))
	defer w.close()
	// An anytime engine runs even after the deadline, because it may have a solution immediately.
	if err := w.Step(0, 0); err != nil && !j.options.Anytime {
		return err
	}
	return engine(w)
}
