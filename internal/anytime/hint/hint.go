// Package hint reuses a plan, which is a solution of an earlier board, for the board that a player
// has now reached.
//
// # Outline
//
//  1. Replay the plan, tracking the Manhattan distance from each of its boards to the player's
//     board (scan.go). A distance of 0 means that the player is on the plan. From each board at a
//     distance of at most [Radius], search exhaustively to that depth, because a plan that is not
//     optimal may pass close to the player again. An index shows where the replay can stop (index.go).
//  2. If the player is off the plan, the boards at a somewhat larger distance are junctions, at which
//     the player might rejoin it. Search for a path to each by IDA*, with that distance as the
//     heuristic, and offer every path that gives a shorter solution overall (rejoin.go).
//  3. If the player is off the plan, or the plan has not had its time budget, run the anytime solver
//     (this file). The job keeps the shortest solution of all three steps.
//
// # Costs
//
// Replaying takes about ten nanoseconds per move. Building the index replays the whole plan once, and
// later hints replay little more than the moves that the player has made. The search for junctions
// expands a fixed maximum number of nodes, which takes a millisecond or two.
package hint

import (
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
)

// Radius is the number of moves within which every path from the player's board to the plan is
// considered. The documentation of Guide.Hint states its value.
const Radius = 10

// A Plan is a solution of a puzzle, with what is known about its quality. The zero Plan has no puzzle.
// A copy of a Plan is independent of the original.
type Plan struct {
	start grid.Puzzle
	path  []grid.Dir    // solves start
	bound int           // no solution of start is shorter
	owed  time.Duration // if positive, the search time that the plan still needs
	index distanceIndex
}

// Solve offers the job solutions of p, which must have the same shape and goal as the plan's puzzle,
// if there is one. It spends the budget unless p is on the plan and the plan has had enough search
// time. It returns the time that the job's solution still needs, even on error, for [Plan.Update].
func (plan *Plan) Solve(
	w *job.Worker, p grid.Puzzle, budget time.Duration, optimalSolver *optimal.Engine,
) (owed time.Duration, err error) {
	return spendBudget(w, plan.owed, budget,
		func() (bool, error) { return plan.resume(w, p) },
		func() error { return anytime.Solve(w, p, budget, optimalSolver) })
}

// spendBudget calls resume and then solve, unless the player is on a plan that is owed no time. It returns
// the time that the job's solution still needs.
func spendBudget(
	w *job.Worker, owed, budget time.Duration, resume func() (onPlan bool, err error), solve func() error,
) (time.Duration, error) {
	onPlan, err := resume()
	if !onPlan {
		// Even on an idle Solver, a call waits a little for its own workers. Another search would
		// gain too little to make up for the delay, so most of the budget is enough.
		owed = budget / 4 * 3
	} else if owed <= 0 || w.Job.Result().Optimal() {
		return 0, err
	}
	if err == nil {
		err = solve()
	}
	return owed - timeGranted(w, max(budget, 0)), err
}

// timeGranted returns how much of the budget the job has been able to use: the part before its
// deadline, less the time spent waiting. Time that the solver chose not to use counts as granted.
func timeGranted(w *job.Worker, budget time.Duration) time.Duration {
	start, ran := w.Job.StartTime(), w.RunTime()
	if deadline := w.Deadline(); !deadline.IsZero() {
		budget = min(budget, max(deadline.Sub(start), 0))
	}
	waited := time.Since(start) - ran
	// A job can wait for longer than its budget. The time that it ran still counts, so that the
	// searches for a plan come to an end under any load.
	return max(budget-waited, min(ran, budget))
}

// Update replaces the plan with the result of a job that called [Plan.Solve] for p and found a solution.
func (plan *Plan) Update(p grid.Puzzle, result job.Result, owed time.Duration) {
	plan.index.truncate(plan.path, commonSuffix(plan.path, result.Path))
	plan.start, plan.path, plan.bound, plan.owed = p, result.Path, result.Bound, owed
}

// commonSuffix returns the number of final moves that two paths share.
func commonSuffix(a, b []grid.Dir) int {
	limit := min(len(a), len(b))
	if limit > 0 && &a[len(a)-1] == &b[len(b)-1] {
		return limit // one is a slice of the other, as when the player follows the plan
	}
	n := 0
	for n < limit && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// resume offers the job the shortest solution of p that it can make from the plan, if there is one,
// and reports whether p is on the plan.
func (plan *Plan) resume(w *job.Worker, p grid.Puzzle) (onPlan bool, err error) {
	if plan.start.Tiles == nil {
		return false, nil
	}
	s := newScan(plan, p)
	err = s.run(w)
	if err != nil && !s.onPlan {
		// p may be further along the plan, so the best route so far might lead the player backwards.
		return false, err
	}
	if s.bestLength != noSolution {
		plan.offer(w, s.best)
	}
	if s.onPlan {
		return true, err
	}
	return false, plan.rejoin(w, p, s.junctions, s.bestLength)
}
