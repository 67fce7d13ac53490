package optimal

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/beam"
	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// This file spends a small part of an iteration's cost on making it cheaper. Each iteration costs
// several times the last, so these parts add up to about the same part of the whole, and a board
// that is soon proven pays nothing.

const (
	growth = 6 // of an iteration over the one before, about

	leastSurveyed = 1_000_000 // boards in an iteration
	choosingPart  = 16        // of an iteration's cost
	mostChoosing  = 60e6      // boards; more would not choose better

	// A beam spares only the last iteration, which usually ends early anyway.
	beamPart = 64

	// Comparing the directions needs the lowest tier for each, which must cost little beside the search.
	leastCompared = 2 * time.Second
)

// A survey is what a proof has done to make its iterations cheaper.
type survey struct {
	beamWidth int
	chosenIn  *pdb.Set
	chosenBy  float64 // so many boards
	backwards float64 // its cost, as a share of the cost forwards; 0 until they are compared
}

// prepare readies the iteration at the job's bound, which follows the last of a search. It reports
// whether it has changed the route or the views. What does not fit in memory is left out.
func (p *proof) prepare(w *job.Worker, s *search) (changed bool, err error) {
	ahead := min(w.Job.Result().Bound-s.bound, 4)
	if p.sampler != nil { // the shares have the whole proof to do, and cannot choose together later
		ahead = p.lastBound(w) - s.bound
	}
	boards := totalSize(s.tasks) * math.Pow(growth, float64(ahead/2))
	if boards < leastSurveyed {
		return false, w.Step(0, 0)
	}
	cost := time.Duration(min(boards, 1e15)) * upgrade.ExpansionCost
	if p.sampler == nil { // a split has had its beam
		err = p.runBeams(w, cost/beamPart)
	}
	if err == nil {
		changed, err = p.turnRound(w, cost)
	}
	if err == nil && !changed {
		err = p.climb.Anticipate(w, cost/2) // half, in case it is the last
	}
	if err == nil && !changed {
		changed, err = p.chooseViews(w, s, min(boards/choosingPart, mostChoosing))
	}
	if errors.Is(err, job.ErrMemoryLimit) {
		return false, nil
	}
	return changed, err
}

// runBeams offers the job what a beam finds in each direction, in about so much time.
func (p *proof) runBeams(w *job.Worker, budget time.Duration) error {
	const narrowest, widest = 50, 100_000
	best := w.Job.Result()
	search := beam.Search{Limit: best.Bound + 20}
	search.Width = int(min(search.AffordableWidth(p.puzzle.Shape, best.Bound, budget/2), widest))
	if search.Width < max(narrowest, 2*p.survey.beamWidth) {
		return nil
	}
	p.survey.beamWidth = search.Width
	search.Network = network.Trained()
	if best.Solved {
		search.Limit = best.Length - 2
	}
	return w.ForEach(2, 2, func(w *job.Worker, direction int) error {
		puzzle := p.puzzle
		if direction == 1 {
			puzzle = puzzle.Inverse()
		}
		path, err := search.Solve(w, puzzle)
		if path != nil {
			if direction == 1 {
				grid.Reverse(path)
			}
			w.Job.Offer(path)
		}
		return err
	})
}

// lastBound returns the bound to plan for: that of the last iteration, if that seems near.
func (p *proof) lastBound(w *job.Worker) int {
	farthest := 6
	if p.sampler != nil {
		farthest = 20 // its beam was wide
	}
	best := w.Job.Result()
	if !best.Solved {
		return best.Bound
	}
	return max(min(best.Length-2, best.Bound+farthest), best.Bound)
}

// chooseViews looks among the tables at hand for a cheaper way to search, by expanding so many boards.
func (p *proof) chooseViews(w *job.Worker, s *search, boards float64) (changed bool, err error) {
	if !w.Deadline().IsZero() {
		const part = 2 // of the time left
		boards = min(boards, float64(w.TimeUntil(w.Deadline())/part/upgrade.ExpansionCost)*float64(w.Pool().Workers()))
	}
	const leastToOverrule = 2e6 // the advice that came with a share
	if p.isShare && p.views != nil && boards < leastToOverrule {
		return false, nil
	}
	set := p.climb.Handle.Set
	if p.survey.chosenIn == set && boards < 4*p.survey.chosenBy {
		return false, nil
	}
	p.survey.chosenIn, p.survey.chosenBy = set, boards
	present := candidate{route: &p.route}
	for _, view := range s.set.Views {
		present.views = append(present.views, view.Partition)
	}
	routes := []*route{&p.route}
	if !p.isShare {
		other := newRoute(p.puzzle, !p.route.backwards)
		routes = append(routes, &other)
	}
	best, err := (&chooser{set: set, bound: p.lastBound(w)}).choose(w, present, routes, boards)
	if err != nil || best.route == present.route && slices.EqualFunc(best.views, present.views, slices.Equal) {
		return false, err
	}
	p.route, p.views = *best.route, best.views
	return true, nil
}

// turnRound starts again from the goal backwards if that would save more than its tables cost. It
// is for tables that serve only one home of the blank; chooseViews turns round with the others.
func (p *proof) turnRound(w *job.Worker, cost time.Duration) (changed bool, err error) {
	back := newRoute(p.puzzle, true)
	if p.isShare || p.route.backwards || cost < leastCompared || p.hasTablesFor(back) {
		return false, nil
	}
	if p.survey.backwards == 0 {
		forwards, err := p.roughSize(w, p.route)
		if err != nil {
			return false, err
		}
		backwards, err := p.roughSize(w, back)
		if err != nil {
			return false, err
		}
		p.survey.backwards = (backwards + 1) / (forwards + 1)
	}
	const doubt = 1.5 // since larger tables may judge otherwise
	saving := float64(cost) * (1 - doubt*p.survey.backwards)
	other := p.engine.ladders.Policy(back.kind()).Start()
	level := min(p.climb.Level, len(other.Policy.Levels)-1)
	if saving <= 0 || !other.IsWorthBuilding(w, level, time.Duration(saving)) {
		other.Close()
		return false, nil
	}
	if err := other.UpgradeTo(w, level); err != nil {
		other.Close()
		p.survey.backwards = 1 // so as not to try again
		return false, err
	}
	p.climb.Close()
	p.climb, p.kind, p.route, p.views = other, back.kind(), back, nil
	return true, nil
}

// roughSize estimates a route's last iteration under its lowest tier.
func (p *proof) roughSize(w *job.Worker, r route) (size float64, err error) {
	const sample = 2048
	hold, err := p.engine.store.Get(w, p.engine.ladders.Policy(r.kind()).Levels[0])
	if err != nil {
		return 0, err
	}
	defer hold.Release()
	err = w.Stage(func(w *job.Worker) error {
		e, err := newEstimator(w, sample, 0)
		if err == nil {
			size, err = e.estimate(w, newSearch(hold.Set, r), p.lastBound(w), sample)
		}
		return err
	})
	return size, err
}
