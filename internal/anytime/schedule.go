package anytime

import (
	"math/rand/v2"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/shorten"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/slides"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// A schedule divides a time budget between looking for shorter solutions and raising the lower bound.
type schedule struct {
	puzzle        grid.Puzzle
	improver      *improver
	optimalSolver func(*job.Worker, grid.Puzzle) error // may be nil

	// segmentShare is the fraction of the time for shorter solutions that is spent on improving
	// segments of the best solution. The improver, which solves the board from scratch, gets the rest.
	segmentShare float64
}

// The values of segmentShare for a solution that the caller supplied.
const (
	initialSegmentShare = 0.75
	reducedSegmentShare = 0.1 // once the improver has found a shorter solution
)

// run works until the budget, which is measured from the start of the job, runs out.
//
// The rounds aim to finish at the end of the budget, but are only interrupted after a further grace
// period, because a beam search that is stopped just before it finishes loses its work.
func (s *schedule) run(w *job.Worker, budget time.Duration) error {
	const (
		graceDivisor = 32 // the grace period is 1/32 of the budget, plus fixedGrace
		fixedGrace   = 5 * time.Millisecond
	)
	budget = min(budget, MaxBudget)
	end := w.Job.StartTime().Add(budget)
	if !time.Now().Before(end) {
		return nil
	}
	cutoff := end.Add(budget/graceDivisor + fixedGrace)

	// The context's deadline cannot be overrun, so the grace period has to fit before it.
	if deadline := w.Deadline(); !deadline.IsZero() && deadline.Before(cutoff) {
		remaining := time.Until(deadline)
		grace := remaining/graceDivisor + min(remaining/8, fixedGrace)
		if earlier := deadline.Add(-grace); earlier.Before(end) {
			end = earlier
		}
	}
	return w.StageUntil(cutoff, func(w *job.Worker) error { return s.runRounds(w, end) })
}

// runRounds runs rounds of geometrically increasing length, the last of which finishes at end.
func (s *schedule) runRounds(w *job.Worker, end time.Time) error {
	const (
		growth      = 10
		minBeamTime = 300 * time.Microsecond
	)
	// A round that is too short for a narrow beam would only take time from the next one.
	minRound := max(minBeamTime, 2*s.improver.rowByRowTime)

	// Each round gets the remaining time divided by a power of growth, which falls to 1.
	divisor := time.Duration(1)
	for w.TimeUntil(end)/divisor/growth >= minRound {
		divisor *= growth
	}
	for ; divisor > 0; divisor /= growth {
		round, isLast := time.Until(end)/divisor, divisor == 1
		optimalTime := time.Duration(s.optimalShare(w.Job, round, isLast) * float64(round))
		if err := s.improve(w, round-optimalTime); err != nil {
			return err
		}
		if isLast {
			optimalTime = time.Until(end) // including any time that improve did not use
		}
		if err := w.StageUntil(time.Now().Add(optimalTime), s.solveOptimally); err != nil {
			return err
		}
	}
	return nil
}

// improve looks for shorter solutions for the given duration.
func (s *schedule) improve(w *job.Worker, duration time.Duration) error {
	now := time.Now()
	segmentsEnd := now.Add(time.Duration(s.segmentShare * float64(duration)))
	random := rand.New(rand.NewPCG(uint64(w.Job.Result().Length), 0))
	if err := ignoreMemoryLimit(shorten.ImproveSegments(w, s.puzzle, segmentsEnd, random)); err != nil {
		return err
	}
	costBefore := w.Job.Result().Cost
	err := s.improver.improve(w, now.Add(duration))
	if w.Job.Result().Cost < costBefore {
		s.segmentShare = min(s.segmentShare, reducedSegmentShare)
	}
	return err
}

// optimalShare returns the fraction of a round that the optimal solver gets. The fraction is large
// when that solver is likely to finish.
func (s *schedule) optimalShare(j *job.Job, round time.Duration, isLast bool) float64 {
	const (
		smallBoard      = 16 // the fewest moves for a board of this many cells are found in milliseconds
		smallIterations = 3  // this many more iterations of IDA* are usually affordable
		shortSolution   = 40 // so are this many on a general puzzle that has pattern databases
		shortRound      = 150 * time.Millisecond
		longRound       = 2 * time.Second // by then a beam gains little on a board with pattern databases
	)
	cells, best, inMoves := s.puzzle.Cells(), j.Result(), j.Metric() == job.Moves
	movesPerCost := float64(best.Length) / float64(max(best.Cost, 1))
	nearlyOptimal := float64(best.Cost-best.CostBound)*movesPerCost <= float64(smallIterations*j.Metric().Stride())
	hasDatabases := cells <= slides.MaxCells || inMoves && cells <= pattern.MaxCells
	beamHasPlateaued := hasDatabases && round >= longRound
	isGeneral := j.General() != nil
	isEasy := inMoves && cells <= smallBoard || isGeneral && hasDatabases && best.Length <= shortSolution
	switch {
	case s.optimalSolver == nil:
		return 0
	case isEasy && isGeneral && round < shortRound:
		return 0.25 // Its tables take longer to build than such a round lasts.
	case isEasy:
		return 0.8
	case nearlyOptimal, beamHasPlateaued:
		return 0.6
	case !isLast:
		return 0.2
	}
	return 0
}

// solveOptimally runs the optimal solver, if there is one, until it finishes or the stage ends.
func (s *schedule) solveOptimally(w *job.Worker) error {
	if s.optimalSolver == nil {
		return nil
	}
	return ignoreMemoryLimit(s.optimalSolver(w, s.puzzle))
}
