package job

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// A Report tells a listener how a job is going.
type Report struct {
	Best        Result
	Done, Total int64 // of the tables that the job is waiting for; otherwise 0
	Warning     error
}

const (
	reportEvery = 200 * time.Millisecond

	// patience is how long a report waits for a busy listener once a newer one
	// has come, or the job has ended. A warning waits as long as the caller does.
	patience = 10 * time.Millisecond
)

// Warn reports a fault that the job goes on in spite of.
func (j *Job) Warn(warning error) { j.report(Report{Warning: warning}) }

// ReportTables says how far the making of tables has come, if a report is due.
func (j *Job) ReportTables(done, total int64) { j.heartbeat(time.Since(j.began), done, total) }

func (j *Job) heartbeat(now time.Duration, done, total int64) {
	if j.call.reports == nil {
		return
	}
	last := j.call.reports.lastBeat.Load()
	if now-time.Duration(last) >= reportEvery && j.call.reports.lastBeat.CompareAndSwap(last, int64(now)) {
		j.report(Report{Done: done, Total: total})
	}
}

func (j *Job) report(r Report) {
	if j.call.reports == nil {
		return
	}
	j = j.call.job
	j.mu.Lock() // until it is posted, so that no report shows a worse solution than the last
	defer j.mu.Unlock()
	r.Best = j.snapshot()
	j.call.reports.post(r)
}

// A mailbox carries one job's reports to its listener, on a goroutine that lives only
// while there are some. Workers post and go on, however slow the listener is.
type mailbox struct {
	job      *Job
	lastBeat atomic.Int64 // a time.Duration from the job's beginning

	mu        sync.Mutex
	queue     []Report
	carrying  bool
	delivered chan struct{} // closed when the latest carrier has ended
	hurry     chan struct{} // closed when only warnings are still worth waiting for
	abandon   chan struct{} // closed when nothing is

	// unwind, if not nil, does what the listener did when it failed to return.
	unwind func()
}

func (m *mailbox) post(r Report) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.queue = slices.DeleteFunc(m.queue, func(old Report) bool {
		return old.Warning == nil && r.Best.Elapsed-old.Best.Elapsed > patience
	})
	m.queue = append(m.queue, r)
	if m.hurry == nil {
		m.hurry, m.abandon = make(chan struct{}), make(chan struct{})
	}
	if !m.carrying {
		m.carrying = true
		m.delivered = make(chan struct{})
		go m.carry(m.delivered)
	}
}

// next takes the oldest report. If there is none, the carrier must end.
func (m *mailbox) next() (r Report, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.queue) == 0 {
		m.carrying = false
		return Report{}, false
	}
	r = m.queue[0]
	m.queue = slices.Delete(m.queue, 0, 1)
	return r, true
}

func (m *mailbox) carry(delivered chan<- struct{}) {
	defer close(delivered)
	returned := false
	defer func() {
		if returned {
			return
		}
		m.unwind = runtime.Goexit
		if value := recover(); value != nil {
			m.unwind = func() { panic(value) }
		}
		m.job.stop()
	}()
	for r, ok := m.next(); ok; r, ok = m.next() {
		m.deliver(r)
	}
	returned = true
}

// deliver calls the listener once no other job's is being called, or drops the report.
func (m *mailbox) deliver(r Report) {
	tooLate := m.hurry
	if r.Warning != nil {
		tooLate = m.abandon
	}
	select {
	case <-tooLate:
		return
	default:
	}
	podium := m.job.host.podium
	select {
	case podium <- struct{}{}:
		defer func() { <-podium }()
		m.job.options.OnReport(r)
	case <-tooLate:
	}
}

// close waits for the last reports, and passes on the listener's panic if it had one.
// No worker may be left.
func (m *mailbox) close(callers context.Context) {
	if m.hurry == nil { // nothing was ever posted
		return
	}
	select {
	case <-m.delivered:
	case <-time.After(patience):
		close(m.hurry)
	}
	select {
	case <-m.delivered:
	case <-callers.Done():
		close(m.abandon)
	}
	<-m.delivered
	if m.unwind != nil {
		m.unwind()
	}
}
