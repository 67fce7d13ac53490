// Package job is the seam between a call of the library and the engine that serves it.
//
// A [Host] has the limits that calls share: so many workers, and so much memory. A
// [Job] is one call: its best solution, its lower bound, its counts, and who is told
// of them. A [Worker] is one goroutine at work on a job, and all that an engine is
// given. Through it the engine does each of these in one way:
//
//	count work, and ask whether to go on   w.Step(expanded, generated)
//	take memory                            w.Reserve(bytes)
//	offer a solution                       w.Job.Offer(path)
//	rule lengths out                       w.Job.RaiseBound(bound)
//	use more cores                         w.Team, w.Each
//	give a piece of work a limit           w.Stage, w.StageUntil, w.EndStage
//	solve another board on the way         w.Errand
//
// # Stopping
//
// An engine that gets an error from its worker returns it, and need not ask why. The
// caller may have cancelled, a stage may be over, or the bound may have met the best
// solution. Whatever set the limit knows it for its own, and turns the error into nil:
// [Worker.Stage] for a stage, and [Host.Run] for a finished proof.
//
// # Sharing
//
// A worker computes only while it has one of the host's seats, and passes the seat
// on every millisecond, so a short call never waits for a long one to end (worker.go).
// When memory runs out, the job that wants most fails and the others wait (memory.go).
// Reports go out on a goroutine of their own, so a slow listener holds up no search
// (report.go).
package job

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Pool runs jobs within limits that they share. It is safe for concurrent use.
type Pool struct {
	seats      chan struct{} // holds a token for each worker that is computing
	contenders atomic.Int64  // workers that have a seat or wait for one
	cores      int64
	memory     *budget
	podium     chan struct{} // holds a token while a listener is being called
}

// NewPool returns a host on which so many workers compute at a time, in so many bytes.
func NewPool(workers int, bytes int64) *Pool {
	return &Pool{
		seats:  make(chan struct{}, workers),
		cores:  int64(runtime.GOMAXPROCS(0)),
		memory: newBudget(bytes),
		podium: make(chan struct{}, 1),
	}
}

// Workers returns how many workers compute at a time.
func (h *Pool) Workers() int { return cap(h.seats) }

// A Metric says how solutions are measured.
type Metric uint8

const (
	// Moves counts each tile that moves.
	Moves Metric = iota
	// Slides counts each run of one direction.
	Slides
)

// Length returns the length of a path.
func (m Metric) Length(path []grid.Dir) int {
	length := len(path)
	for i := 1; m == Slides && i < len(path); i++ {
		if path[i] == path[i-1] {
			length--
		}
	}
	return length
}

// Stride returns the number that divides every difference between the lengths of a
// board's solutions. A move takes the blank to a cell of the other colour, as on a
// chessboard, so the numbers of moves are all even or all odd.
func (m Metric) Stride() int {
	if m == Slides {
		return 1
	}
	return 2
}

// Options describe a job. The zero Options suit work that solves no board.
type Options struct {
	Metric Metric

	// Bound is the first lower bound. It must differ from the lengths of the
	// solutions by a multiple of the metric's stride.
	Bound int

	// Longest, if not 0, stops the job once it has proven that no solution is that short.
	MaxLength int

	// Anytime says that the best solution so far is an answer. Each better one is
	// then reported, and once there is one, the context's deadline is no error.
	Anytime bool

	// Listener, if not nil, is given reports. A host calls one listener at a time.
	OnReport func(Report)
}

// A Result is what a job has found, and what that has cost.
type Result struct {
	Solved bool
	Path   []grid.Dir // the best solution, if Solved; nobody may change it
	Length int        // of Path, in the job's metric
	Bound  int        // no solution is shorter

	Expanded, Generated int64
	MaxFrontier         int64 // the size of the frontier at its greatest
	Elapsed             time.Duration
}

// Optimal reports whether there is a solution, and none is shorter.
func (r Result) Optimal() bool { return r.Solved && r.Length == r.Bound }

// A Job is one call. Its methods are safe for concurrent use.
type Job struct {
	host    *Pool
	options Options
	began   time.Time
	stop    context.CancelFunc
	call    *call

	mu   sync.Mutex
	best Result // without its counts
}

// A call is what a job shares with its errands.
type call struct {
	job     *Job     // that the caller began
	reports *mailbox // nil if nobody listens
	held    int64    // bytes; guarded by the mutex of the host's budget

	expanded, generated, mostWaiting atomic.Int64
}

// An Engine does a job's work, with the job's first worker.
type Engine func(w *Worker) error

// Run runs an engine on the calling goroutine, and returns once no goroutine is
// left at work on the job. The result holds even beside an error. A panic in the
// engine or the listener goes on to the caller, and leaves the host in order.
func (h *Pool) Run(ctx context.Context, options Options, engine Engine) (Result, error) {
	j := &Job{host: h, options: options, began: time.Now()}
	j.call = &call{job: j}
	j.best.Bound = options.Bound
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

func (j *Job) run(callers context.Context, engine Engine) error {
	ctx, stop := context.WithCancel(callers)
	defer stop()
	j.stop = stop
	if j.options.OnReport != nil {
		j.call.reports = &mailbox{job: j}
		defer j.call.reports.close(callers)
	}
	w := newWorker(j, newScope(ctx, nil))
	defer w.leave()
	// An anytime engine may have an answer at hand, which a deadline must not lose.
	if err := w.Step(0, 0); err != nil && !j.options.Anytime {
		return err
	}
	return engine(w)
}

// StartTime returns when the call began.
func (j *Job) StartTime() time.Time { return j.began }

// Metric returns how the job measures solutions.
func (j *Job) Metric() Metric { return j.options.Metric }

// Result returns what the job has found so far. The counts lag by a fraction of a millisecond.
func (j *Job) Result() Result {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.snapshot()
}

// snapshot is Result for a caller that holds the mutex.
func (j *Job) snapshot() Result {
	result := j.best
	result.Expanded = j.call.expanded.Load()
	result.Generated = j.call.generated.Load()
	result.MaxFrontier = j.call.mostWaiting.Load()
	result.Elapsed = time.Since(j.began)
	return result
}

// Offer gives the job a solution, which it keeps if it has none so short. Nobody
// may change the path afterwards. A solution that meets the bound stops the job.
func (j *Job) Offer(path []grid.Dir) {
	length := j.options.Metric.Length(path)
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.best.Solved && j.best.Length <= length {
		return
	}
	j.best.Solved, j.best.Path, j.best.Length = true, path, length
	j.best.Bound = min(j.best.Bound, length) // which may have been for only a share of the search
	if j.options.Anytime && j.call.job == j && j.call.reports != nil {
		j.call.reports.post(Report{Best: j.snapshot()})
	}
	if j.best.Optimal() {
		j.stop()
	}
}

// RaiseBound records that no solution is shorter than bound, and rounds that up to
// a length that a solution could have. A bound that meets the best solution stops the job.
func (j *Job) RaiseBound(bound int) {
	stride := j.options.Metric.Stride()
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.best.Solved {
		bound = min(bound, j.best.Length)
	}
	if gain := bound - j.best.Bound; gain > 0 {
		j.best.Bound += (gain + stride - 1) / stride * stride
	}
	if j.best.Optimal() || j.options.MaxLength > 0 && j.best.Bound > j.options.MaxLength {
		j.stop()
	}
}
