package job

import (
	"context"
	"errors"
	"time"
)

// A scope holds the context in which a worker runs, and the memory that it has reserved there. A
// job has an outermost scope, and each stage, subjob and parallel call has a nested one.
type scope struct {
	ctx      context.Context
	done     <-chan struct{} // ctx.Done(), cached for Step
	deadline time.Time       // the deadline of ctx, or zero
	endStage func()          // cancels the innermost stage; nil outside any stage
	reserved int64           // in bytes
}

func newScope(ctx context.Context, endStage func()) scope {
	deadline, _ := ctx.Deadline()
	return scope{ctx: ctx, done: ctx.Done(), deadline: deadline, endStage: endStage}
}

// checkDeadline returns an error if the deadline has been reached at the time now. It does not rely
// on the context's timer, which fires late while every core is busy.
func (s *scope) checkDeadline(now time.Time) error {
	if !s.deadline.IsZero() && !now.Before(s.deadline) {
		return context.DeadlineExceeded
	}
	return nil
}

// runInScope runs work in a nested scope, and then releases the memory that was reserved in it.
func (w *Worker) runInScope(inner scope, work Engine) error {
	outer := w.scope
	w.scope = inner
	defer func() {
		w.Release(w.scope.reserved)
		w.scope = outer
	}()
	if err := w.Step(0, 0); err != nil {
		return err
	}
	return work(w)
}

// Stage runs work as a stage: a part of the job that [Worker.EndStage] can cancel without
// cancelling the rest. Stage returns nil in that case. The memory that work reserves is released
// when it returns.
func (w *Worker) Stage(work Engine) error {
	ctx, cancel := context.WithCancel(w.scope.ctx)
	return w.runStage(ctx, cancel, work)
}

// StageUntil is like [Worker.Stage], but the stage also ends, without an error, at the deadline.
func (w *Worker) StageUntil(deadline time.Time, work Engine) error {
	ctx, cancel := context.WithDeadline(w.scope.ctx, deadline)
	return w.runStage(ctx, cancel, work)
}

// runStage runs work in ctx, which is derived from the worker's context, and calls cancel afterwards.
func (w *Worker) runStage(ctx context.Context, cancel func(), work Engine) error {
	defer cancel()
	err := w.runInScope(newScope(ctx, cancel), work)
	if !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	// The cancellation is an error only if it applies to the enclosing scope too.
	if err := w.scope.ctx.Err(); err != nil {
		return err
	}
	return w.scope.checkDeadline(time.Now())
}

// EndStage cancels the innermost stage for all the workers in it. It returns the error that
// [Worker.Step] would now return, which the caller should return in turn.
func (w *Worker) EndStage() error {
	w.scope.endStage()
	return context.Canceled
}
