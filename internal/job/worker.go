package job

import (
	"runtime"
	"time"
)

const (
	// timeSlice is how long a worker keeps its slot before it lets a waiting worker run.
	timeSlice = time.Millisecond

	// Reading the clock costs as much as expanding a node, so Step does not check on every call.
	// It measures the rate of expansions, and aims at one check per checkInterval.
	checkInterval    = 100 * time.Microsecond
	maxNodesPerCheck = 4096
)

// A Worker represents one goroutine that works on a job. It is not safe for concurrent use.
type Worker struct {
	Job *Job

	scope scope

	hasSlot    bool
	sliceStart time.Duration // when the current time slice began, on the clock of now
	runTime    time.Duration // the total length of the earlier time slices
	lastCheck  time.Duration // when Step last read that clock

	expanded, generated int64 // the counts that have not yet been added to the job's
	nodesPerCheck       int64 // the number of expansions after which Step next reads the clock
}

func newWorker(j *Job, s scope) *Worker { return &Worker{Job: j, scope: s} }

// now returns the time since the job started.
func (w *Worker) now() time.Duration { return time.Since(w.Job.start) }

// close adds the worker's remaining counts to the job's, and releases its memory and its slot.
func (w *Worker) close() {
	w.flushCounts()
	w.Release(w.scope.reserved)
	w.releaseSlot()
}

// Count adds to the job's node counts. Unlike [Worker.Step], it does not check for cancellation.
func (w *Worker) Count(expanded, generated int) {
	w.expanded += int64(expanded)
	w.generated += int64(generated)
}

// Step adds to the job's node counts, and returns an error if the work must stop. An engine must
// call it at least once a millisecond.
//
// Most calls only add to the worker's own counters, which takes a few nanoseconds, so a search may
// call Step for every node. About every 100 µs, a call also reads the clock and the context, queues
// a progress report if one is due, and waits for a slot again if the time slice is over. Such a
// call may acquire locks and block, so the caller must not hold a mutex.
//
// Work that expands no nodes calls Step(0, 0), which always makes these checks and takes about
// 50 ns.
func (w *Worker) Step(expanded, generated int) error {
	w.Count(expanded, generated)
	if expanded > 0 && w.expanded < w.nodesPerCheck {
		return nil
	}
	return w.check()
}

// Err returns an error if the work has been cancelled. [Worker.Step] assumes that nodes keep being
// expanded at the same rate, so work of unpredictable duration, such as a call of a user's
// function, should call Err as well.
func (w *Worker) Err() error {
	select {
	case <-w.scope.done:
		return w.scope.ctx.Err()
	default:
		return nil
	}
}

// check is the slow path of Step.
func (w *Worker) check() error {
	yieldToEventLoop()
	if err := w.Err(); err != nil {
		return err
	}
	now := w.now()
	if elapsed := now - w.lastCheck; elapsed < checkInterval {
		w.nodesPerCheck = min(max(2*w.expanded, w.nodesPerCheck), maxNodesPerCheck)
	} else {
		w.nodesPerCheck = w.expanded * int64(checkInterval) / int64(elapsed)
	}
	w.lastCheck = now
	w.flushCounts()
	w.Job.reportIfDue(now, 0, 0)
	if err := w.scope.checkDeadline(w.Job.start.Add(now)); err != nil {
		return err
	}
	if w.hasSlot && now-w.sliceStart >= timeSlice {
		// While every core is busy, timers and report delivery can run only if a worker calls the
		// scheduler. If a core is idle, the call would wake it needlessly.
		if pool := w.Job.pool; pool.contenders.Load() >= pool.cores {
			runtime.Gosched()
		}
		w.releaseSlot()
	}
	if !w.hasSlot && !w.acquireSlot(nil) {
		return w.scope.ctx.Err()
	}
	return nil
}

// flushCounts moves the worker's counts to the job.
func (w *Worker) flushCounts() {
	if w.expanded != 0 || w.generated != 0 {
		w.Job.call.expanded.Add(w.expanded)
		w.Job.call.generated.Add(w.generated)
		w.expanded, w.generated = 0, 0
	}
}

// acquireSlot waits for a worker slot. It returns false if the work is cancelled or giveUp is
// closed first.
func (w *Worker) acquireSlot(giveUp <-chan struct{}) bool {
	pool := w.Job.pool
	pool.contenders.Add(1)
	select {
	case pool.slots <- struct{}{}:
		w.hasSlot = true
		w.sliceStart = w.now()
		w.lastCheck = w.sliceStart
		return true
	case <-w.scope.done:
	case <-giveUp:
	}
	pool.contenders.Add(-1)
	return false
}

// releaseSlot must be called before an operation that may block. The next
// [Worker.Step] acquires a slot again.
func (w *Worker) releaseSlot() {
	if !w.hasSlot {
		return
	}
	w.runTime = w.RunTime()
	w.hasSlot = false
	w.nodesPerCheck = 0
	w.Job.pool.contenders.Add(-1)
	<-w.Job.pool.slots
}

// Wait releases the worker's slot, waits until ready is closed or the timeout has passed, and
// acquires a slot again. It returns an error only if the work must stop.
func (w *Worker) Wait(ready <-chan struct{}, timeout time.Duration) error {
	w.releaseSlot()
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	select {
	case <-ready:
	case <-timer.C:
	case <-w.scope.done:
		return w.scope.ctx.Err()
	}
	if !w.acquireSlot(nil) {
		return w.scope.ctx.Err()
	}
	return nil
}

// RunTime returns the total time for which the worker has held a slot. Work that measures its own
// speed must use this clock, because it does not advance while the worker waits for a slot.
func (w *Worker) RunTime() time.Duration {
	if !w.hasSlot {
		return w.runTime
	}
	return w.runTime + w.now() - w.sliceStart
}

// TimeUntil estimates how much [Worker.RunTime] will advance before t, assuming that the pool's
// load stays the same.
func (w *Worker) TimeUntil(t time.Time) time.Duration {
	remaining := time.Until(t)
	pool := w.Job.pool
	load := float64(pool.contenders.Load()) / float64(pool.Workers())
	if load <= 1 {
		return remaining
	}
	// The worker may lose its last time slice, because t can come while others hold the slots.
	return time.Duration(float64(remaining)/load) - timeSlice
}

// Deadline returns the time at which the work must stop, or the zero Time if there is none.
func (w *Worker) Deadline() time.Time { return w.scope.deadline }

// Pool returns the pool that runs the worker's job.
func (w *Worker) Pool() *Pool { return w.Job.pool }
