// Package general is the optimal solver for puzzles with tile costs, repeated tiles or a partial goal.
//
// The solver for plain puzzles does not suit them. Its automaton prunes move sequences that reach the same
// board, but those move different tiles and so differ in cost. Depth-first search also wastes its time on
// cycles of cheap tiles. This solver therefore detects duplicates for as long as its memory lasts.
//
// # Papers
//
//   - Kishimoto, Fukunaga and Botea, "Scalable, parallel best-first search for optimal sequential planning", 2009.
//   - Felner, Kraus and Korf, "KBFS: K-best-first search", 2003.
//   - Bu and Korf, "A*+IDA*: a simple hybrid search algorithm", 2019.
//   - Sarkar, Chakrabarti, Ghose and De Sarkar, "Reducing reexpansions in iterative-deepening search by
//     controlling cutoff bounds", 1991.
//
// # Outline
//
//  1. Choose levels of pattern databases from the goal and the costs (levels.go). Search with the best level
//     in memory, or with the weighted Manhattan distance if there is none. Start again with a higher level
//     when package upgrade finds that it is due.
//  2. Run A* (bestfirst.go). The boards are divided among shards by their hashes, and each shard has its own
//     frontier (frontier.go) and closed list (closed.go). In one round, the shards expand their best nodes in
//     parallel, and pass each child to its shard. A round is a small fraction of the work so far, so
//     few nodes are expanded that A* would not have expanded.
//  3. If memory runs short, keep the frontier, and run IDA* from its nodes (depthfirst.go).
//
// Both searches expand nodes in batches, so that the cache misses of their lookups overlap (expand.go).
//
// A puzzle with equal costs and only a few repeated tiles goes to the solver for plain ones (assignments.go).
//
// # Costs
//
// On 4x4, an expansion takes about 500 ns, and A* needs about 100 bytes for each.
package general

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/costtable"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// An Engine solves general puzzles optimally, using the pattern databases of one store. It is safe for
// concurrent use.
type Engine struct {
	plain    *optimal.Engine
	policies *upgrade.Registry[costtable.Kind]
}

// New returns an engine that keeps its pattern databases in store, and gives nearly plain puzzles to plain.
func New(store *pdb.Store, plain *optimal.Engine) *Engine {
	return &Engine{plain, upgrade.NewRegistry(store, levels)}
}

// Solve searches until the job's best solution is known to be optimal. The job must be for p, which must be
// solvable, and should come from [grid.General.Merged].
func (e *Engine) Solve(w *job.Worker, p grid.General) error {
	if p.IsSolved() {
		w.Job.Offer([]grid.Dir{})
		return nil
	}
	if list := listAssignments(p); list != nil {
		return e.solveAssignments(w, list, int64(p.Costs[1]))
	}
	if p.Cells() > costtable.MaxCells {
		return w.Stage(func(w *job.Worker) error { return solve(w, newProblem(w, p, nil), nil) })
	}
	tracker := e.policies.Policy(costtable.KindOf(p.Rules)).Start(w)
	defer tracker.Close()
	for {
		var tables *costtable.Set
		if tracker.Handle != nil {
			tables = tracker.Handle.Set.General
		}
		// The tracker ends the stage when it is time to upgrade the pattern databases.
		err := w.Stage(func(w *job.Worker) error { return solve(w, newProblem(w, p, tables), tracker) })
		if err != nil || w.Job.Result().Optimal() {
			return err
		}
		if err := tracker.Upgrade(w); err != nil {
			return err
		}
	}
}

// Prepare builds the highest level of pattern databases that fits in memory, for merged puzzles with the rules of
// p. It does nothing if they are too large for pattern databases.
func (e *Engine) Prepare(w *job.Worker, p grid.General) error {
	if list := listAssignments(p); list != nil {
		return e.plain.Prepare(w, list[0].puzzle)
	}
	if p.Cells() > costtable.MaxCells {
		return nil
	}
	return e.policies.Policy(costtable.KindOf(p.Rules)).Prepare(w)
}
