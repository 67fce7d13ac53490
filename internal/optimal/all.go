package optimal

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// AllShortest calls found for every shortest solution of p, in the order of a dictionary, on the
// goroutine that called it. An error from found ends the search.
//
// Once a proof has given the length, it makes that one iteration whole. To keep the order it does
// not turn the board or share the work, and its automaton prunes only what is longer than need be.
func (e *Engine) AllShortest(w *job.Worker, p grid.Puzzle, found func(path []grid.Dir) error) error {
	options := job.Options{Bound: w.Job.Result().Bound}
	shortest, err := w.RunSubjob(options, func(w *job.Worker) error { return e.Solve(w, p) })
	if err != nil {
		return err
	}
	w.Job.RaiseBound(shortest.Length)
	r := route{puzzle: p, roots: [][]grid.Dir{nil}, found: found}
	var set *pdb.Set
	if p.Cells() <= pattern.MaxCells {
		standard := newRoute(p, false)
		climb := e.ladders.Policy(standard.kind()).Start()
		defer climb.Close()
		if set, err = e.setForAll(w, p, standard, climb, shortest.Expanded); err != nil {
			return err
		}
	}
	if set == nil {
		s, h, err := newConflictSearch(w, r, nil, nil)
		if err != nil {
			return err
		}
		s.bound = shortest.Length
		return s.visit(h, 0)
	}
	s := newSearch(set, r)
	s.bound = shortest.Length
	return s.iterate(w)
}

// setForAll returns tables for p as it stands, or nil. It first pays for the iteration, which cannot
// be taken up again once it has begun to give solutions.
func (e *Engine) setForAll(
	w *job.Worker, p grid.Puzzle, standard route, climb *upgrade.Tracker, proofSize int64,
) (*pdb.Set, error) {
	const larger = 12 // is the iteration than the proof
	due := true
	err := w.Stage(func(w *job.Worker) error {
		err := climb.AddWork(w, larger*proofSize)
		due = err != nil
		return err
	})
	if err == nil && due {
		err = climb.Upgrade(w)
	}
	if err != nil || climb.Handle == nil {
		return nil, err
	}
	pruner, err := e.strictPruner(w, p.Shape)
	if err != nil {
		return nil, err
	}
	var partitions []pdb.Partition
	for _, view := range (&proof{route: standard, kind: standard.kind(), climb: climb}).chosenSet().Views {
		partition := make(pdb.Partition, len(view.Partition))
		for cell := range p.Cells() {
			turned := standard.turn.Cell(p.Shape, cell)
			group := slices.IndexFunc(view.Partition, func(c pattern.Cells) bool { return c.Has(turned) })
			if group >= 0 {
				partition[group] |= 1 << cell
			}
		}
		partitions = append(partitions, partition)
	}
	return climb.Handle.Set.Reoriented(p.Shape, p.BlankHome(), partitions, pruner), nil
}

// strictPruner returns a shape's automaton for all shortest solutions. It takes a few kilobytes,
// and is kept for good.
func (e *Engine) strictPruner(w *job.Worker, shape grid.Shape) (pruner prune.Automaton, err error) {
	const length = 9
	e.mu.Lock()
	pruner = e.strictPruners[shape]
	e.mu.Unlock()
	if pruner == nil {
		pruner, err = prune.BuildStrict(w, shape, length)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.strictPruners[shape] = pruner
	return pruner, err
}
