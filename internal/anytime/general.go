package anytime

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/shorten"
	"github.com/npuzzle/npuzzle/internal/beam"
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/general"
)

// This file runs the same schedule on a general puzzle. Its tiles are given one home each, which makes a plain
// puzzle for all the usual methods. The job compares their solutions by cost, and cuts each at the first board
// that wins. If several boards win, some attempts run a beam search for the goal itself instead.

// SolveGeneral is [Solve] for a general puzzle, which must be the job's.
func SolveGeneral(w *job.Worker, p grid.General, budget time.Duration, optimalSolver *general.Engine) error {
	return newGeneralSchedule(p, optimalSolver).solve(w, budget)
}

// ShortenGeneral is [Shorten] for a general puzzle, which must be the job's.
func ShortenGeneral(
	w *job.Worker, p grid.General, path []grid.Dir, budget time.Duration, optimalSolver *general.Engine,
) error {
	w.Job.Offer(path)
	s := newGeneralSchedule(p, optimalSolver)
	return s.shorten(w, budget, func(w *job.Worker) error { return shorten.RemoveGeneralLoops(w, p) })
}

func newGeneralSchedule(p grid.General, optimalSolver *general.Engine) *schedule {
	plain := p.Assign()
	s := &schedule{puzzle: plain, improver: &improver{puzzle: plain.Crop(1), general: &p}}
	s.optimalSolver = func(w *job.Worker, _ grid.Puzzle) error { return optimalSolver.Solve(w, p) }
	return s
}

// searchesGoalSet reports whether the attempt should run a beam search for the set of goals. That is far better
// than giving each tile a home if the goal leaves much open, and worse if it leaves little. In between the two
// take turns, and the one that usually wins at that size goes first, in case there is only one worker.
func (a *attempt) searchesGoalSet() bool {
	const smallBoard = 64
	p := a.general
	if p == nil || p.Cells() > beam.MaxCells {
		return false
	}
	var homes, namedTiles int
	for _, named := range p.Named {
		homes, namedTiles = homes+int(named), namedTiles+min(int(named), 1)
	}
	switch {
	case 5*homes <= 2*p.Cells():
		return true
	case 3*namedTiles > 2*p.Cells():
		return false
	}
	return a.number%2 == 0 == (p.Cells() <= smallBoard)
}

// runForGoalSet is attempt.run with a beam search for the set of goals.
func (a *attempt) runForGoalSet(w *job.Worker) error {
	p := *a.general
	s := beam.Search{Network: network.Trained(), Limit: math.MaxInt32, Deadline: a.deadline, Seed: rand.Uint64()}
	if best := w.Job.Result(); p.HasCosts() {
		s.CostLimit = best.Cost - 1
	} else {
		s.Limit = best.Length - 1
	}
	a.searched = w.TimeUntil(a.deadline) > a.rowByRowTime
	if !a.searched {
		return nil
	}
	moves, err := s.SolveGeneral(w, p)
	if moves != nil {
		w.Job.Offer(moves)
	}
	return err
}
