package optimal

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A proof is one call's work on a board, through every change of tables and of route.
type proof struct {
	engine  *Engine
	puzzle  grid.Puzzle // as the job has it
	route   route
	views   []pdb.Partition // that were last chosen for the route, if any
	isShare bool            // so the route must not change
	sampler *sampler        // nil unless the proof is to be split

	climb  *upgrade.Tracker
	kind   kind // of the climb
	survey survey
}

func (p *proof) run(w *job.Worker) error {
	if p.puzzle.Cells() > pattern.MaxCells {
		return searchByConflict(w, p.route, nil, p.sampler)
	}
	p.kind = p.route.kind()
	p.climb = p.engine.ladders.Policy(p.kind).Start()
	defer func() { p.climb.Close() }()
	for {
		// The climb ends the stage when it wants other tables.
		err := w.Stage(func(w *job.Worker) error {
			if p.climb.Handle == nil {
				return searchByConflict(w, p.route, p.climb, p.sampler)
			}
			return p.deepen(w)
		})
		if err != nil || w.Job.Result().Optimal() {
			return err
		}
		if err := p.climb.Upgrade(w); err != nil {
			return err
		}
		if p.route.kind() != p.kind && !p.hasTablesFor(p.route) {
			// the last tables served both directions, but these do not
			p.route, p.views = newRoute(p.puzzle, !p.route.backwards), nil
		}
	}
}

// deepen makes iterations until the job or the climb stops it.
func (p *proof) deepen(w *job.Worker) error {
	var s *search
	for {
		if s == nil {
			s = newSearch(p.chosenSet(), p.route)
			s.climb, s.sampler = p.climb, p.sampler
			w.Job.RaiseBound(s.leastBound())
			if err := s.rehearse(w, w.Job.Result().Bound); err != nil {
				return err
			}
		}
		changed, err := p.prepare(w, s)
		if err != nil {
			return err
		}
		if changed {
			s = nil
			continue
		}
		s.bound = w.Job.Result().Bound
		if err := s.iterate(w); err != nil {
			return err
		}
		w.Job.RaiseBound(s.bound + 2)
		if err := s.plan(w); err != nil {
			return err
		}
	}
}

// hasTablesFor reports whether the climb's tables can search a route.
func (p *proof) hasTablesFor(r route) bool {
	return len(p.climb.Handle.Set.Tilings(r.puzzle.BlankHome()).All) > 0
}

// chosenSet returns the climb's tables, with the views that were chosen if they have those.
func (p *proof) chosenSet() *pdb.Set {
	set := p.climb.Handle.Set
	ownViews := len(set.Views) > 0 && p.route.kind() == p.kind
	if p.views == nil && ownViews {
		return set
	}
	tilings := set.Tilings(p.route.puzzle.BlankHome())
	lacks := func(view pdb.Partition) bool { return !view.In(tilings.All) }
	switch {
	case len(p.views) > 0 && fitsANode(p.views) && !slices.ContainsFunc(p.views, lacks):
		return tilings.Set(p.views)
	case ownViews:
		return set
	}
	likeliest := byEstimate(tilings, &p.route.puzzle)
	return tilings.Set(likeliest[:min(len(likeliest), 2)])
}

func fitsANode(views []pdb.Partition) bool {
	return len(views) <= pdb.MaxViews && len(slices.Concat(views...)) <= pdb.MaxLookups
}
