// Package anytime spends the time that it is given on making a solution shorter, and
// on proving it shortest. It has the whole schedule of SolveWithin.
//
// # Outline
//
//  1. Make a first answer by rote (package reduce), on only those cells that need it.
//  2. Work in rounds, each ten times as long as the last. An easy board is then
//     settled in the first few, and yet the last has nearly all the time.
//  3. Give part of each round to shorter solutions (improve.go), and the rest to the
//     proof (package optimal). When the two meet, the job stops.
//
// # Costs
//
// The first answer takes time and memory in proportion to its moves. The rest takes
// what there is: the time up to the deadline, and the memory that is spare.
package anytime

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/shorten"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// Solve offers the job a solution of p, and then better ones until the budget, counted
// from the job's beginning, is spent. Only the first needs no budget. With a nil prover it
// gives all the time to shorter solutions.
func Solve(w *job.Worker, p grid.Puzzle, budget time.Duration, prover *optimal.Engine) error {
	m := &improver{puzzle: p.Crop(1)}
	if err := m.start(w); err != nil {
		return err
	}
	return schedule{puzzle: p, improver: m, prover: prover}.runWithin(w, budget)
}

// Shorten is Solve with a solution at hand, in place of the first answer. The path must solve p.
func Shorten(w *job.Worker, p grid.Puzzle, path []grid.Dir, budget time.Duration, prover *optimal.Engine) error {
	w.Job.Offer(path)
	err := w.Stage(func(w *job.Worker) error { return unlessShortOfMemory(shorten.RemoveLoops(w, p)) })
	if err != nil {
		return err
	}
	// Rote may well do better, but here it has no claim beyond the budget.
	m := &improver{puzzle: p.Crop(1), roteTime: MaxBudget / 4}
	stretching := 0.75
	given := w.Job.Result().Length
	err = w.StageUntil(w.Job.StartTime().Add(min(budget/2, MaxBudget)), m.start)
	if err != nil {
		return err
	}
	if w.Job.Result().Length < given {
		stretching = 0
	}
	return schedule{puzzle: p, improver: m, prover: prover, stretching: stretching}.runWithin(w, budget)
}

func (s schedule) runWithin(w *job.Worker, budget time.Duration) error {
	// A beam aims at the end, but may finish a little late rather than lose its work.
	const grace, leastGrace = 32, 5 * time.Millisecond
	budget = min(budget, MaxBudget)
	end := w.Job.StartTime().Add(budget)
	if !time.Now().Before(end) {
		return nil
	}
	latest := end.Add(budget/grace + leastGrace)
	if deadline := w.Deadline(); !deadline.IsZero() && deadline.Before(latest) {
		left := time.Until(deadline)
		if early := deadline.Add(-left/grace - min(left/8, leastGrace)); early.Before(end) {
			end = early
		}
	}
	s.end = end
	return w.StageUntil(latest, s.run)
}

// LongestBudget keeps sums of times from overflowing.
const MaxBudget = 100 * 365 * 24 * time.Hour

// A schedule shares the time between two engines.
type schedule struct {
	puzzle   grid.Puzzle
	improver *improver
	prover   *optimal.Engine
	end      time.Time

	// stretching is the share of the improver's time that goes instead to stretches of the best solution.
	stretching float64
}

func (s schedule) run(w *job.Worker) error {
	const growth = 10
	// A round must have time for a narrow beam, or it would only take time from the next.
	firstRound := max(300*time.Microsecond, 2*s.improver.roteTime)
	parts := time.Duration(1)
	for w.TimeUntil(s.end)/parts/growth >= firstRound {
		parts *= growth
	}
	for ; parts > 0; parts /= growth {
		round := time.Until(s.end) / parts
		proving := time.Duration(s.proofShare(w.Job.Result(), round, parts == 1) * float64(round))
		if err := s.improve(w, round-proving); err != nil {
			return err
		}
		if parts == 1 {
			proving = time.Until(s.end) // with whatever the improver could not use
		}
		if err := w.StageUntil(time.Now().Add(proving), s.prove); err != nil {
			return err
		}
	}
	return nil
}

// improve looks for shorter solutions for so long.
func (s *schedule) improve(w *job.Worker, length time.Duration) error {
	const leastStretching = 0.1 // once a solution made afresh has beaten the one that was given
	until := time.Now().Add(length)
	stretched := time.Now().Add(time.Duration(s.stretching * float64(length)))
	random := rand.New(rand.NewPCG(uint64(w.Job.Result().Length), 0))
	if err := unlessShortOfMemory(shorten.ImproveSegments(w, s.puzzle, stretched, random)); err != nil {
		return err
	}
	before := w.Job.Result().Length
	err := s.improver.improve(w, until)
	if w.Job.Result().Length < before {
		s.stretching = min(s.stretching, leastStretching)
	}
	return err
}

// proofShare returns the part of a round that a proof deserves.
func (s schedule) proofShare(best job.Result, round time.Duration, isLast bool) float64 {
	const (
		smallBoard = 16              // cells; a proof takes milliseconds
		smallGap   = 6               // moves from the bound to the best; a few iterations close it
		longRound  = 2 * time.Second // the beam has little more to gain on a board with tables
	)
	switch cells := s.puzzle.Cells(); {
	case s.prover == nil:
		return 0
	case cells <= smallBoard:
		return 0.8
	case best.Length-best.Bound <= smallGap, cells <= pattern.MaxCells && round >= longRound:
		return 0.6
	case !isLast:
		return 0.2
	}
	return 0
}

func (s schedule) prove(w *job.Worker) error {
	if s.prover == nil {
		return nil
	}
	return unlessShortOfMemory(s.prover.Solve(w, s.puzzle))
}

// unlessShortOfMemory returns err, unless it only says that some work did not fit.
// There is an answer all the same.
func unlessShortOfMemory(err error) error {
	if errors.Is(err, job.ErrMemoryLimit) {
		return nil
	}
	return err
}
