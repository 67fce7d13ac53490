package job

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Metric defines the length of a solution.
type Metric uint8

const (
	// Moves is the single-tile metric, which counts every tile that moves.
	Moves Metric = iota
	// Slides is the multi-tile metric, which counts consecutive moves in one direction as one.
	Slides
)

// Length returns the length of path in the metric.
func (m Metric) Length(path []grid.Dir) int {
	length := len(path)
	for i := 1; m == Slides && i < len(path); i++ {
		if path[i] == path[i-1] {
			length--
		}
	}
	return length
}

// Stride returns the step between the possible lengths of a board's solutions. If the cells are
// coloured like a chessboard, every move takes the blank to the other colour, so the numbers of
// moves are either all even or all odd.
func (m Metric) Stride() int {
	if m == Slides {
		return 1
	}
	return 2
}

// Options configure a job. The zero value suits work that does not solve a board.
type Options struct {
	Metric Metric

	// Bound is the initial lower bound. It must differ from the length of any solution by a
	// multiple of the metric's stride.
	Bound int

	// General, if not nil, is the puzzle of a job that minimises the cost of the moves, and in which several
	// boards may win. The job then starts from its weighted Manhattan distance, and has no Metric or Bound.
	General *grid.General

	// MaxLength, if not 0, stops the job as soon as its lower bound exceeds MaxLength.
	MaxLength int

	// Anytime makes the best solution so far an acceptable result. Every improvement is then
	// reported, and once there is a solution, reaching the context's deadline is not an error.
	Anytime bool

	// OnReport, if not nil, receives progress reports. A pool runs one such callback at a time.
	OnReport func(Report)
}

// InitialBound returns the lower bound with which a job starts.
func (o *Options) InitialBound() int64 {
	if p := o.General; p != nil {
		return p.Manhattan(p.Tiles)
	}
	return int64(o.Bound)
}

// A Result holds what a job has found, and the work that it took.
type Result struct {
	Solved bool
	Path   []grid.Dir // the best solution, if Solved; it must not be modified
	Length int        // the length of Path in the job's metric
	Bound  int        // CostBound, or the largest int if that is less

	// Cost is what the job minimises: Length, unless the tiles have costs. No solution costs less than CostBound.
	Cost, CostBound int64

	Expanded, Generated int64
	Elapsed             time.Duration
}

// Optimal reports whether r has a solution that is known to be cheapest.
func (r Result) Optimal() bool { return r.Solved && r.Cost == r.CostBound }

// A Job is the state of one call of [Pool.Run] or [Worker.RunSubjob]. Its methods are safe for
// concurrent use.
type Job struct {
	pool    *Pool
	options Options
	start   time.Time
	cancel  context.CancelFunc
	call    *call

	mu   sync.Mutex
	best Result // the solution and the bound; the counts are in call
}

// A call is the state that a job shares with its subjobs.
type call struct {
	root    *Job         // the job that Pool.Run started
	reports *reportQueue // nil if there is no OnReport
	account account      // the memory that the call holds

	expanded, generated atomic.Int64
}

// StartTime returns the time at which [Pool.Run] was called.
func (j *Job) StartTime() time.Time { return j.start }

// Metric returns the metric in which the job measures solutions.
func (j *Job) Metric() Metric { return j.options.Metric }

// General returns the puzzle of the job if it is a general one, and otherwise nil.
func (j *Job) General() *grid.General { return j.options.General }

// Result returns what the job has found so far. The counts lag by a fraction of a millisecond.
func (j *Job) Result() Result {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.resultLocked()
}

// resultLocked is Result for a caller that holds j.mu.
func (j *Job) resultLocked() Result {
	result := j.best
	result.Bound = int(min(result.CostBound, math.MaxInt))
	result.Expanded = j.call.expanded.Load()
	result.Generated = j.call.generated.Load()
	result.Elapsed = time.Since(j.start)
	return result
}

// Offer submits a solution, which the job keeps if it is cheaper than the best so far. The path
// must not be modified afterwards. If its cost reaches the lower bound, the job stops.
//
// For a general puzzle, Offer cuts the path at the first board that wins, and ignores it if none does.
func (j *Job) Offer(path []grid.Dir) {
	length := j.options.Metric.Length(path)
	cost := int64(length)
	if p := j.options.General; p != nil {
		var wins bool
		if path, cost, wins = p.Replay(path); !wins {
			return
		}
		length = len(path)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.best.Solved && j.best.Cost <= cost {
		return
	}
	j.best.Solved, j.best.Path, j.best.Length, j.best.Cost = true, path, length, cost
	// The bound can exceed the cost if it was established for only a range of subtrees.
	j.best.CostBound = min(j.best.CostBound, cost)
	isRoot := j.call.root == j
	if j.options.Anytime && isRoot && j.call.reports != nil {
		j.call.reports.push(Report{Best: j.resultLocked()})
	}
	if j.best.Optimal() {
		j.cancel()
	}
}

// RaiseBound records that no solution is shorter than bound, which it rounds up to the next
// possible length. The job stops if the bound reaches the length of the best solution, or exceeds
// [Options.MaxLength].
func (j *Job) RaiseBound(bound int) { j.RaiseCostBound(int64(bound)) }

// RaiseCostBound is [Job.RaiseBound] for a cost, which may not fit in an int.
func (j *Job) RaiseCostBound(bound int64) {
	stride := int64(j.options.Metric.Stride())
	if j.options.General != nil {
		stride = 1
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.best.Solved {
		bound = min(bound, j.best.Cost)
	}
	if increase := bound - j.best.CostBound; increase > 0 {
		j.best.CostBound += (increase + stride - 1) / stride * stride
	}
	tooLong := j.options.MaxLength > 0 && j.best.CostBound > int64(j.options.MaxLength)
	if j.best.Optimal() || tooLong {
		j.cancel()
	}
}
