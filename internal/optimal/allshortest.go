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

// AllShortest calls found with every shortest solution of p, in lexicographic order, on the calling
// goroutine. If found returns an error, the search stops and returns it.
//
// It solves p to learn the optimal length, and then runs the iteration at that bound to its end. To
// preserve the order, that iteration uses one worker and leaves p in its original orientation. Its
// automaton prunes a move sequence only if a strictly shorter one has the same effect.
func (e *Engine) AllShortest(w *job.Worker, p grid.Puzzle, found func(path []grid.Dir) error) error {
	options := job.Options{Bound: w.Job.Result().Bound}
	shortest, err := w.RunSubjob(options, func(w *job.Worker) error { return e.Solve(w, p) })
	if err != nil {
		return err
	}
	w.Job.RaiseBound(shortest.Length)

	original := problem{puzzle: p, roots: allPaths(), onSolution: found}
	if p.Cells() > pattern.MaxCells {
		return enumerateWithLinearConflict(w, original, shortest.Length)
	}
	canonical := newProblem(p, forwards)
	tracker := e.policies.Policy(canonical.kind()).Start(w)
	defer tracker.Close()
	// The enumeration cannot restart with larger databases once it has reported a solution, so any
	// upgrade must come first.
	const fullIterationCost = 12 // relative to finding one solution
	if err := upgradeInAdvance(w, tracker, fullIterationCost*shortest.Expanded); err != nil {
		return err
	}
	if tracker.Handle == nil {
		return enumerateWithLinearConflict(w, original, shortest.Length)
	}
	pruner, err := e.strictPruner(w, p.Shape)
	if err != nil {
		return err
	}
	s, err := newSearch(w, reorient(tracker.Handle.Set, canonical, p, pruner), original)
	if err != nil {
		return err
	}
	s.bound = shortest.Length
	return s.iterate(w) // a new search has a single subtree, so it runs on w alone
}

// enumerateWithLinearConflict reports every solution of p that has the given length, which must be
// the optimal one.
func enumerateWithLinearConflict(w *job.Worker, p problem, length int) error {
	s, err := newConflictSearch(w, p)
	if err != nil {
		return err
	}
	s.bound = length
	return s.visit(s.heuristic.Estimate(), 0)
}

// upgradeInAdvance charges the tracker for nodes that are yet to be expanded, and upgrades the
// pattern databases if that much work justifies it.
func upgradeInAdvance(w *job.Worker, tracker *upgrade.Tracker, nodes int64) error {
	// AddWork signals that an upgrade is due by ending the stage, and Stage discards that error.
	due := true
	err := w.Stage(func(w *job.Worker) error {
		err := tracker.AddWork(w, nodes)
		due = err != nil
		return err
	})
	if err != nil || !due {
		return err
	}
	return tracker.Upgrade(w)
}

// reorient adapts a set of pattern databases for the canonical form of p to p's own orientation, and
// gives it another pruning automaton. The result shares its tables with set.
func reorient(set *pdb.Set, canonical problem, p grid.Puzzle, pruner prune.Automaton) *pdb.Set {
	views := set.Views
	if len(views) == 0 { // a catalog has no views of its own
		views = withBestTilings(set, &canonical.puzzle).Views
	}
	var partitions []pdb.Partition
	for _, view := range views {
		partition := make(pdb.Partition, len(view.Partition))
		for cell := range p.Cells() {
			image := canonical.symmetry.Cell(p.Shape, cell)
			group := slices.IndexFunc(view.Partition, func(c pattern.Cells) bool { return c.Has(image) })
			if group >= 0 {
				partition[group] |= 1 << cell
			}
		}
		partitions = append(partitions, partition)
	}
	return set.Reoriented(p.Shape, p.BlankHome(), partitions, pruner)
}

// strictPruner returns an automaton for shape that prunes no shortest solution. It takes only a few
// kilobytes, so the engine caches it permanently. Concurrent calls may each build their own.
func (e *Engine) strictPruner(w *job.Worker, shape grid.Shape) (prune.Automaton, error) {
	e.mu.Lock()
	pruner := e.strictPruners[shape]
	e.mu.Unlock()
	if pruner != nil {
		return pruner, nil
	}

	const pruneLength = 9 // the longest move sequence that the automaton recognises
	pruner, err := prune.BuildStrict(w, shape, pruneLength)
	if err != nil {
		return nil, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.strictPruners[shape] = pruner
	return pruner, nil
}
