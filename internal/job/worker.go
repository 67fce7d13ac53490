package job

import (
	"runtime"
	"time"
)

const (
	// turn is how long a worker keeps its seat before it lets others have a go.
	turn = time.Millisecond

	// Reading the clock costs as much as expanding a board, so Step reads it about
	// this often, and learns how many boards that is.
	checkEvery  = 100 * time.Microsecond
	mostSkipped = 4096
)

// A Worker is one goroutine's part in a job. It is not for concurrent use.
type Worker struct {
	Job *Job

	scope scope

	// Times are measured from the job's beginning.
	seated    bool
	turnBegan time.Duration
	worked    time.Duration // in the turns that are over
	checked   time.Duration // when Step last read the clock

	expanded, generated int64 // since then
	mostWaiting         int
	skipped             int64 // boards that Step lets pass without reading the clock
}

func newWorker(j *Job, s scope) *Worker { return &Worker{Job: j, scope: s} }

func (w *Worker) now() time.Duration { return time.Since(w.Job.began) }

// leave gives back all that the worker has.
func (w *Worker) leave() {
	w.flush()
	w.Release(w.scope.reserved)
	w.Yield()
}

// Count adds to the job's counts of boards. Step does too; Count is for a loop that
// has nothing to ask.
func (w *Worker) Count(expanded, generated int) {
	w.expanded += int64(expanded)
	w.generated += int64(generated)
}

// RecordFrontierSize notes the size of a textbook search's frontier. Only one worker of a job may.
func (w *Worker) RecordFrontierSize(boards int) { w.mostWaiting = max(w.mostWaiting, boards) }

// Step counts boards, and returns an error once the work must stop. It also passes
// the seat on when the turn is over, and sends the reports that are due.
//
// An engine calls it at least every millisecond. It costs a few nanoseconds and takes
// no lock, so a search may call it for each board. Work that expands no boards calls
// Step(0, 0), which costs some fifty nanoseconds.
func (w *Worker) Step(expanded, generated int) error {
	w.Count(expanded, generated)
	if expanded > 0 && w.expanded < w.skipped {
		return nil
	}
	return w.check()
}

// Err returns an error if the work has been stopped. Step asks only as often as the pace so
// far suggests, so work that may take any time, like a caller's function, asks as well.
func (w *Worker) Err() error {
	select {
	case <-w.scope.done:
		return w.scope.ctx.Err()
	default:
		return nil
	}
}

// check is the part of Step that needs the clock.
func (w *Worker) check() error {
	letPageRun()
	if err := w.Err(); err != nil {
		return err
	}
	now := w.now()
	if now-w.checked < checkEvery {
		w.skipped = min(max(2*w.expanded, w.skipped), mostSkipped)
	} else {
		w.skipped = w.expanded * int64(checkEvery) / int64(now-w.checked)
	}
	w.checked = now
	w.flush()
	w.Job.heartbeat(now, 0, 0)
	if err := w.scope.errAt(w.Job.began.Add(now)); err != nil {
		return err
	}
	if w.seated && now-w.turnBegan >= turn {
		// With no core idle, timers fire and reports go out only here. With one, yielding
		// would only wake it for nothing.
		if host := w.Job.host; host.contenders.Load() >= host.cores {
			runtime.Gosched()
		}
		w.Yield()
	}
	if !w.seated && !w.sit(nil) {
		return w.scope.ctx.Err()
	}
	return nil
}

func (w *Worker) flush() {
	if w.mostWaiting > 0 {
		w.Job.call.mostWaiting.Store(int64(w.mostWaiting))
	}
	if w.expanded != 0 || w.generated != 0 {
		w.Job.call.expanded.Add(w.expanded)
		w.Job.call.generated.Add(w.generated)
		w.expanded, w.generated = 0, 0
	}
}

// sit waits its turn for a seat, unless the work ends or needless is closed first.
func (w *Worker) sit(needless <-chan struct{}) bool {
	host := w.Job.host
	host.contenders.Add(1)
	select {
	case host.seats <- struct{}{}:
		w.seated = true
		w.turnBegan = w.now()
		w.checked = w.turnBegan
		return true
	case <-w.scope.done:
	case <-needless:
	}
	host.contenders.Add(-1)
	return false
}

// Yield gives up the seat, before something that may only be waiting. The next Step waits for another.
func (w *Worker) Yield() {
	if !w.seated {
		return
	}
	w.worked = w.RunTime()
	w.seated = false
	w.skipped = 0
	w.Job.host.contenders.Add(-1)
	<-w.Job.host.seats
}

// Wait gives up the seat until ready is closed, or for the longest time at most.
// Its error is that of Step.
func (w *Worker) Wait(ready <-chan struct{}, longest time.Duration) error {
	w.Yield()
	timer := time.NewTimer(longest)
	defer timer.Stop()
	select {
	case <-ready:
	case <-timer.C:
	case <-w.scope.done:
		return w.scope.ctx.Err()
	}
	if !w.sit(nil) {
		return w.scope.ctx.Err()
	}
	return nil
}

// RunTime returns how long the worker has had a seat. Work that paces itself must
// use this clock, which stands still while others have their turns.
func (w *Worker) RunTime() time.Duration {
	if !w.seated {
		return w.worked
	}
	return w.worked + w.now() - w.turnBegan
}

// TimeUntil returns how far Worked will advance before a time, if the host stays as busy as it is.
func (w *Worker) TimeUntil(t time.Time) time.Duration {
	left := time.Until(t)
	host := w.Job.host
	crowding := float64(host.contenders.Load()) / float64(host.Workers())
	if crowding <= 1 {
		return left
	}
	// The last turn may be lost, since the deadline can fall while others have theirs.
	return time.Duration(float64(left)/crowding) - turn
}

// Deadline returns when the work must stop, or the zero Time.
func (w *Worker) Deadline() time.Time { return w.scope.deadline }

// Pool returns the host of the worker's job.
func (w *Worker) Pool() *Pool { return w.Job.host }
