// Package anytime is the anytime solver behind SolveWithin, SlidesWithin and Shorten. It finds a solution
// quickly, and spends the rest of a time budget on finding shorter ones and on raising the lower bound.
// Lengths are in the job's metric.
//
// # Outline
//
//  1. Find a first solution row by row (package rowbyrow), on the board cropped to its unsolved part.
//  2. Work in rounds, each about ten times as long as the one before (schedule.go). An easy board is
//     finished in the first few rounds, while the last round still gets most of the budget.
//  3. Split each round between the search for shorter solutions (improve.go) and the optimal solver
//     (package optimal or slides), which raises the lower bound. The job stops when the bound equals
//     the length of the best solution.
//
// # Costs
//
// The first solution takes time and memory in proportion to its length. The rounds adapt to the time
// that remains and to the memory that is free.
package anytime

import (
	"errors"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/shorten"
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/optimal/slides"
)

// MaxBudget is the longest time budget. Longer ones are reduced to it, so that sums of durations
// cannot overflow.
const MaxBudget = 100 * 365 * 24 * time.Hour

// Solve offers the job a solution of p, and then shorter ones until the budget runs out. The budget
// is measured from the start of the job. The first solution is offered even if it takes longer.
//
// If optimalSolver is nil, the whole budget is spent on looking for shorter solutions.
func Solve(w *job.Worker, p grid.Puzzle, budget time.Duration, optimalSolver *optimal.Engine) error {
	return newSchedule(p, optimalSolver).solve(w, budget)
}

// SolveSlides is [Solve] for a job in the multi-tile metric.
func SolveSlides(w *job.Worker, p grid.Puzzle, budget time.Duration, optimalSolver *slides.Engine) error {
	// A search deeper than this could finish only if the lower bound were exact, and then none is needed.
	const maxDepth = 100
	s := &schedule{puzzle: p, improver: &improver{puzzle: p.Crop(1), slideNetwork: network.TrainedForSlides}}
	if w.Job.Result().Bound <= maxDepth {
		s.optimalSolver = optimalSolver.Solve
	}
	return s.solve(w, budget)
}

// newSchedule returns a schedule for the single-tile metric. The optimal solver may be nil.
func newSchedule(p grid.Puzzle, optimalSolver *optimal.Engine) *schedule {
	s := &schedule{puzzle: p, improver: &improver{puzzle: p.Crop(1)}}
	if optimalSolver != nil {
		s.optimalSolver = optimalSolver.Solve
	}
	return s
}

// solve finds a first solution, and then runs the schedule.
func (s *schedule) solve(w *job.Worker, budget time.Duration) error {
	if err := s.improver.solveRowByRow(w); err != nil {
		return err
	}
	return s.run(w, budget)
}

// Shorten is like [Solve], but starts from path, which must solve p. It removes the path's loops even
// if the budget is zero.
func Shorten(w *job.Worker, p grid.Puzzle, path []grid.Dir, budget time.Duration, optimalSolver *optimal.Engine) error {
	w.Job.Offer(path)
	s := newSchedule(p, optimalSolver)
	return s.shorten(w, budget, func(w *job.Worker) error { return shorten.RemoveLoops(w, p) })
}

// shorten runs the schedule for a job that has been offered the caller's solution.
func (s *schedule) shorten(w *job.Worker, budget time.Duration, removeLoops job.Engine) error {
	err := w.Stage(func(w *job.Worker) error { return ignoreMemoryLimit(removeLoops(w)) })
	if err != nil {
		return err
	}

	// Solving row by row may beat the given path. The job already has a solution, so this gets only
	// half of the budget. If it does not finish, it is assumed to be too slow to try again.
	const tooSlow = MaxBudget / 4
	s.improver.rowByRowTime = tooSlow
	givenCost := w.Job.Result().Cost
	if err := w.StageUntil(w.Job.StartTime().Add(min(budget/2, MaxBudget)), s.improver.solveRowByRow); err != nil {
		return err
	}
	// The segments of the given path are worth improving only if it is still the best solution.
	if w.Job.Result().Cost >= givenCost {
		s.segmentShare = initialSegmentShare
	}
	return s.run(w, budget)
}

// ignoreMemoryLimit returns err, or nil if err is a [job.ErrMemoryLimit]. The job already has a
// solution, so work that does not fit in memory can be skipped.
func ignoreMemoryLimit(err error) error {
	if errors.Is(err, job.ErrMemoryLimit) {
		return nil
	}
	return err
}
