package job

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A Report describes the progress of a job to [Options.OnReport].
type Report struct {
	Best        Result
	Done, Total int64 // the progress of the tables that the job is waiting for; otherwise 0
	Warning     error
}

const (
	// reportInterval is the time between periodic reports.
	reportInterval = 200 * time.Millisecond

	// staleAfter is how long a report waits for a busy callback before a newer report, or the end
	// of the job, causes it to be dropped. A warning is dropped only if the caller's context ends.
	staleAfter = 10 * time.Millisecond
)

// Warn reports an error that does not stop the job.
func (j *Job) Warn(warning error) { j.report(Report{Warning: warning}) }

// ReportTableProgress reports the progress of building or loading tables, if a periodic report is due.
func (j *Job) ReportTableProgress(done, total int64) { j.reportIfDue(time.Since(j.start), done, total) }

// reportIfDue queues a periodic report, unless there has been one within reportInterval. The time
// now is measured from the start of the job.
func (j *Job) reportIfDue(now time.Duration, done, total int64) {
	queue := j.call.reports
	if queue == nil {
		return
	}
	last := queue.lastPeriodic.Load()
	if now-time.Duration(last) >= reportInterval && queue.lastPeriodic.CompareAndSwap(last, int64(now)) {
		j.report(Report{Done: done, Total: total})
	}
}

// report adds the root job's current result to r, and queues it.
func (j *Job) report(r Report) {
	if j.call.reports == nil {
		return
	}
	// The mutex is held until r is queued, so that no report has a worse solution than the last.
	root := j.call.root
	root.mu.Lock()
	defer root.mu.Unlock()
	r.Best = root.resultLocked()
	j.call.reports.push(r)
}

// A reportQueue passes one job's reports to its callback, so that workers never wait for the
// callback. Its delivery goroutine runs only while there are reports to deliver.
type reportQueue struct {
	job          *Job
	lastPeriodic atomic.Int64 // the time of the last periodic report, from the start of the job

	mu           sync.Mutex
	pending      []Report
	delivering   bool          // a delivery goroutine is running
	deliveryDone chan struct{} // closed when the latest delivery goroutine has exited
	dropProgress chan struct{} // closed when all remaining reports but warnings are to be dropped
	dropWarnings chan struct{} // closed when the remaining warnings are to be dropped too

	// rethrow is set if the callback panicked or called runtime.Goexit. It does the same again.
	rethrow func()
}

// push queues r, drops the reports that r makes stale, and starts a delivery goroutine if needed.
func (q *reportQueue) push(r Report) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pending = slices.DeleteFunc(q.pending, func(old Report) bool {
		return old.Warning == nil && r.Best.Elapsed-old.Best.Elapsed > staleAfter
	})
	q.pending = append(q.pending, r)
	if q.dropProgress == nil {
		q.dropProgress, q.dropWarnings = make(chan struct{}), make(chan struct{})
	}
	if !q.delivering {
		q.delivering = true
		q.deliveryDone = make(chan struct{})
		go q.deliverAll(q.deliveryDone)
	}
}

// pop removes the oldest report. If there is none, the delivery goroutine must exit.
func (q *reportQueue) pop() (r Report, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.pending) == 0 {
		q.delivering = false
		return Report{}, false
	}
	r = q.pending[0]
	q.pending = slices.Delete(q.pending, 0, 1)
	return r, true
}

// deliverAll is the delivery goroutine. If the callback does not return normally, it cancels the
// job and sets q.rethrow.
func (q *reportQueue) deliverAll(done chan<- struct{}) {
	defer close(done)
	returned := false
	defer func() {
		if returned {
			return
		}
		q.rethrow = runtime.Goexit
		if value := recover(); value != nil {
			q.rethrow = func() { panic(value) }
		}
		q.job.cancel()
	}()
	for r, ok := q.pop(); ok; r, ok = q.pop() {
		q.deliver(r)
	}
	returned = true
}

// deliver calls the callback under the pool's callback lock, unless r is dropped first.
func (q *reportQueue) deliver(r Report) {
	dropped := q.dropProgress
	if r.Warning != nil {
		dropped = q.dropWarnings
	}
	select {
	case <-dropped:
		return
	default:
	}
	lock := q.job.pool.callbackLock
	select {
	case lock <- struct{}{}:
		defer func() { <-lock }()
		q.job.options.OnReport(r)
	case <-dropped:
	}
}

// close waits until the remaining reports are delivered or dropped, and then repeats the callback's
// panic or Goexit, if any, on the calling goroutine. All the job's workers must have finished.
func (q *reportQueue) close(callerCtx context.Context) {
	if q.deliveryDone == nil { // No report was ever queued.
		return
	}
	select {
	case <-q.deliveryDone:
	case <-time.After(staleAfter):
		close(q.dropProgress)
	}
	select {
	case <-q.deliveryDone:
	case <-callerCtx.Done():
		close(q.dropWarnings)
	}
	<-q.deliveryDone
	if q.rethrow != nil {
		q.rethrow()
	}
}
