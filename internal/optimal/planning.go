package optimal

// Planning spends a small fraction of an iteration's expected cost on making that iteration cheaper.
// Each iteration costs several times as much as the previous one, so planning takes about the same
// fraction of the total time, and none at all on an easy puzzle.

import (
	"errors"
	"math"
	"time"

	"github.com/npuzzle/npuzzle/internal/beam"
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

const (
	// iterationGrowth is the approximate ratio between the sizes of consecutive iterations.
	iterationGrowth = 6

	// minPlannedNodes is the size of the smallest iteration that is worth planning.
	minPlannedNodes = 1_000_000

	// Selecting views may take 1/selectionDivisor of an iteration's cost, up to maxSelectionNodes.
	// A larger budget would not give a better selection.
	selectionDivisor  = 16
	maxSelectionNodes = 60e6

	// Beam search may take 1/beamDivisor of an iteration's cost. Its budget is small because it can
	// save only the last iteration, which usually ends early anyway.
	beamDivisor = 64

	// minCostToCompare is the cost of the cheapest iteration for which the two directions are
	// compared. The comparison needs the lowest level of pattern databases for each direction, and
	// building them must cost little relative to the search.
	minCostToCompare = 2 * time.Second
)

// planningState records the planning that a solver has already done, so that it is not repeated.
type planningState struct {
	beamWidth       int      // the width of the latest beam search
	selectionSet    *pdb.Set // the pattern databases from which views were last selected
	selectionBudget float64  // the budget of that selection, in nodes
	backwardRatio   float64  // the cost backwards divided by the cost forwards; 0 until it is estimated
}

// nextBound returns the bound of current's next iteration, which is usually the job's lower bound.
//
// If two iterations remain to show that the job's solution is optimal, the first is skipped, since the
// second covers it. The beam search's solution usually is optimal, so this saves about a sixth of the work.
// The lower bound then rises later, so nothing is skipped unless the search should end before its deadline.
func (s *solver) nextBound(w *job.Worker, current *search) int {
	best := w.Job.Result()
	last := best.Length - boundStep
	if !best.Solved || last != best.Bound+boundStep || s.sampler != nil {
		return best.Bound
	}
	if deadline := w.Deadline(); !deadline.IsZero() {
		const safetyFactor = 4
		cost := costOf(safetyFactor * s.predictNodes(w, current, last) / float64(w.Pool().Workers()))
		if cost == 0 || cost > w.TimeUntil(deadline) {
			return best.Bound
		}
	}
	return last
}

// costOf returns the time that it takes one core to expand the given number of nodes.
func costOf(nodes float64) time.Duration {
	const maxNodes = 1e15 // keeps the duration from overflowing
	return time.Duration(min(nodes, maxNodes)) * upgrade.ExpansionCost
}

// planIteration tries to reduce the cost of current's next iteration, which is at the given
// bound. It reports whether it changed the problem or the views, in which case the caller must start
// a new search. Planning is optional, so running out of memory ends it without an error.
func (s *solver) planIteration(w *job.Worker, current *search, bound int) (changed bool, err error) {
	nodes := s.predictNodes(w, current, bound)
	if nodes < minPlannedNodes {
		return false, w.Step(0, 0)
	}
	changed, err = s.reduceCost(w, current, bound, nodes)
	if errors.Is(err, job.ErrMemoryLimit) {
		return false, nil
	}
	return changed, err
}

// predictNodes extrapolates the size of the iteration at bound from current's latest iteration.
func (s *solver) predictNodes(w *job.Worker, current *search, bound int) float64 {
	lowerBound := w.Job.Result().Bound
	movesAhead := min(lowerBound-current.bound, 2*boundStep) + bound - lowerBound
	if s.sampler != nil {
		// The ranges of a split must finish the search, and they cannot agree on a direction or on
		// views later, so plan for the last iteration now.
		movesAhead = s.targetBound(w) - current.bound
	}
	return current.expanded() * math.Pow(iterationGrowth, float64(movesAhead/boundStep))
}

// reduceCost runs the steps of planning for the iteration at bound, which has the given number of nodes.
func (s *solver) reduceCost(w *job.Worker, current *search, bound int, nodes float64) (changed bool, err error) {
	cost := costOf(nodes)
	if s.sampler == nil { // the caller of Split runs its own beam searches
		if err := s.runBeamSearches(w, cost/beamDivisor); err != nil || s.nextBound(w, current) != bound {
			return false, err
		}
	}
	if changed, err := s.reverseIfCheaper(w, cost); changed || err != nil {
		return changed, err
	}
	// Upgrade now rather than partway through the iteration. Only half of its cost counts, because
	// it may be the last iteration, which ends early.
	if err := s.tracker.Anticipate(w, cost/2); err != nil {
		return false, err
	}
	return s.selectViews(w, current, min(nodes/selectionDivisor, maxSelectionNodes))
}

// targetBound returns the bound of the iteration to plan for. If the job has a solution, that is the
// last iteration needed to show that it is optimal, but it is never far beyond the current lower
// bound, because the solution may be too long. Otherwise it is the current lower bound.
func (s *solver) targetBound(w *job.Worker) int {
	const (
		maxMovesAhead         = 6
		maxMovesAheadForSplit = 20 // its solution comes from a wide beam, so it is more reliable
	)
	best := w.Job.Result()
	if !best.Solved {
		return best.Bound
	}
	limit := best.Bound + maxMovesAhead
	if s.sampler != nil {
		limit = best.Bound + maxMovesAheadForSplit
	}
	return max(min(best.Length-boundStep, limit), best.Bound)
}

// runBeamSearches runs a beam search in each direction, within a total time of about budget, and
// offers their solutions to the job. It does nothing unless the budget allows at least twice the
// width of the previous beam.
func (s *solver) runBeamSearches(w *job.Worker, budget time.Duration) error {
	const (
		minWidth, maxWidth = 50, 100_000
		maxExtraMoves      = 20 // how far beyond the lower bound to look for a first solution
	)
	best := w.Job.Result()
	search := beam.Search{Limit: best.Bound + maxExtraMoves}
	search.Width = int(min(beam.AffordableWidth(job.Moves, s.puzzle.Shape, best.Bound, budget/2), maxWidth))
	if search.Width < max(minWidth, 2*s.planning.beamWidth) {
		return nil
	}
	s.planning.beamWidth = search.Width
	search.Network = network.Trained()
	if best.Solved {
		search.Limit = best.Length - boundStep
	}
	directions := []direction{forwards, backwards}
	return w.ForEach(len(directions), len(directions), func(w *job.Worker, i int) error {
		puzzle := s.puzzle
		if directions[i] == backwards {
			puzzle = puzzle.Inverse()
		}
		path, err := search.Solve(w, puzzle)
		if path != nil {
			if directions[i] == backwards {
				grid.Reverse(path)
			}
			w.Job.Offer(path)
		}
		return err
	})
}

// selectViews looks for a direction and views that are cheaper than those of current, among the ones
// that the pattern databases in memory allow. It expands about budget nodes, and reports whether it
// changed the problem or the views.
func (s *solver) selectViews(w *job.Worker, current *search, budget float64) (changed bool, err error) {
	if deadline := w.Deadline(); !deadline.IsZero() {
		halfOfTimeLeft := w.TimeUntil(deadline) / 2
		budget = min(budget, float64(halfOfTimeLeft/upgrade.ExpansionCost)*float64(w.Pool().Workers()))
	}
	set := s.tracker.Handle.Set
	if !s.isWorthSelecting(set, budget) {
		return false, nil
	}
	s.planning.selectionSet, s.planning.selectionBudget = set, budget

	incumbent := candidate{problem: &s.problem}
	for _, view := range current.set.Views {
		incumbent.views = append(incumbent.views, view.Partition)
	}
	problems := []*problem{&s.problem}
	if !s.isRange {
		reversed := newProblem(s.puzzle, s.problem.direction.opposite())
		problems = append(problems, &reversed)
	}
	selector := &selector{set: set, bound: s.targetBound(w)}
	best, err := selector.selectBest(w, incumbent, problems, budget)
	if err != nil || best.sameAs(incumbent) {
		return false, err
	}
	s.problem, s.views = *best.problem, best.views
	return true, nil
}

// isWorthSelecting reports whether a selection from set, with a budget of this many nodes, is likely
// to improve on the views that the solver has.
func (s *solver) isWorthSelecting(set *pdb.Set, budget float64) bool {
	const (
		minBudgetToOverride = 2e6 // for the views that came with a Range
		minBudgetGrowth     = 4   // since the previous selection from the same databases
	)
	if s.isRange && s.views != nil && budget < minBudgetToOverride {
		return false
	}
	return set != s.planning.selectionSet || budget >= minBudgetGrowth*s.planning.selectionBudget
}

// reverseIfCheaper switches to searching backwards if that would save more of the iteration's cost
// than it takes to build pattern databases for that direction. It applies only if the current
// databases cannot be used backwards, where the blank has another goal cell. If they can, selectViews
// chooses the direction.
func (s *solver) reverseIfCheaper(w *job.Worker, cost time.Duration) (changed bool, err error) {
	if s.isRange || s.problem.direction == backwards || cost < minCostToCompare {
		return false, nil
	}
	reversed := newProblem(s.puzzle, backwards)
	if s.hasDatabasesFor(reversed) {
		return false, nil
	}
	if s.planning.backwardRatio == 0 {
		forwardSize, err := s.estimateAtLowestLevel(w, s.problem)
		if err != nil {
			return false, err
		}
		backwardSize, err := s.estimateAtLowestLevel(w, reversed)
		if err != nil {
			return false, err
		}
		s.planning.backwardRatio = (backwardSize + 1) / (forwardSize + 1)
	}
	const safetyFactor = 1.5 // the ratio may be different with larger databases
	saving := float64(cost) * (1 - safetyFactor*s.planning.backwardRatio)
	tracker := s.engine.policies.Policy(reversed.kind()).Start(w)
	level := min(s.tracker.Level, len(tracker.Policy.Levels)-1)
	if saving <= 0 || !tracker.IsWorthBuilding(w, level, time.Duration(saving)) {
		tracker.Close()
		return false, nil
	}
	if err := tracker.UpgradeTo(w, level); err != nil {
		tracker.Close()
		s.planning.backwardRatio = 1 // predicts no saving, which prevents another attempt
		return false, err
	}
	s.tracker.Close()
	s.tracker, s.trackerKind = tracker, reversed.kind()
	s.problem, s.views = reversed, nil
	return true, nil
}

// estimateAtLowestLevel estimates the number of nodes in p's iteration at the target bound, using
// the smallest pattern databases for p.
func (s *solver) estimateAtLowestLevel(w *job.Worker, p problem) (size float64, err error) {
	const sampleSize = 2048
	handle, err := s.engine.store.Get(w, s.engine.policies.Policy(p.kind()).Levels[0])
	if err != nil {
		return 0, err
	}
	defer handle.Release()
	err = w.Stage(func(w *job.Worker) error { // the stage releases the estimator's memory
		estimator, err := newSizeEstimator(w, sampleSize, 0)
		if err != nil {
			return err
		}
		size, err = estimator.estimate(w, handle.Set, p, s.targetBound(w))
		return err
	})
	return size, err
}
