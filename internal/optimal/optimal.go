// Package optimal finds a shortest solution, and proves it, as fast as it can.
//
// It is IDA* (Korf, "Depth-first iterative-deepening", 1985) under additive pattern
// tables (Korf and Felner, "Disjoint pattern database heuristics", 2002; see package
// pattern), with an automaton that prunes redundant moves (Taylor and Korf, "Pruning
// duplicate nodes in depth-first search", 1993; see package prune).
//
// # Outline
//
//  1. Turn the board so that all its mirror images use the same tables.
//  2. Search with the best tables in memory, or with linear conflict if there are none
//     (conflict.go). A board of more than 25 cells never has any.
//  3. Each shape has a few tiers of tables (tiers.go). Once the work done would have
//     paid for a higher one, stop, get it, and go on from the bound already proven
//     (package ladder).
//  4. Before a costly iteration, spend a small part of its cost on avoiding it (survey.go).
//     A beam may find a solution of just that length. The search may be far cheaper from the
//     goal backwards, or under other partitions; sampling tells (estimate.go, choose.go).
//
// A proof can also be cut into shares, which need never speak to each other (share.go, split.go).
// Its last iteration, made whole, gives every shortest solution (all.go).
//
// A search with tables is a series of iterations, each with a bound two greater than
// the last (search.go). An iteration is cut into subtrees, which the workers share out,
// taking first those that came nearest the goal last time (tasks.go). A worker goes
// down its subtree depth-first (descend.go), but 64 boards at a time (expand.go).
//
// # Costs
//
// The pace is set by table reads that miss the cache, one or two for each board
// generated. That is the reason for the batches: the reads of a whole batch are under
// way at once. Each iteration costs some six times the one before on 4x4, and ten
// times on 5x5. Beside the tables, a worker needs about 10 KiB for each move of depth.
// docs/performance.md has measurements.
package optimal

import (
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// An Engine proves boards with the tables of one store. It remembers what each kind
// of board has cost, and is safe for concurrent use.
type Engine struct {
	store   *pdb.Store
	ladders *upgrade.Registry[kind]

	mu            sync.Mutex
	strictPruners map[grid.Shape]prune.Automaton
}

// A kind is what tables depend on, for a board in standard position.
type kind struct {
	shape     grid.Shape
	blankHome int
}

// New returns an engine that keeps its tables in store.
func New(store *pdb.Store) *Engine {
	return &Engine{
		store:         store,
		ladders:       upgrade.NewRegistry(store, func(k kind) []pdb.Spec { return tiers(k.shape, k.blankHome) }),
		strictPruners: map[grid.Shape]prune.Automaton{},
	}
}

// Solve searches until the job's best solution is proven shortest. It starts from the
// job's bound, and a solution that the job already has spares it the last iteration.
func (e *Engine) Solve(w *job.Worker, p grid.Puzzle) error {
	return (&proof{engine: e, puzzle: p, route: newRoute(p, false)}).run(w)
}

// Prepare makes the highest tier that fits in memory for boards like p, and sees that
// the cache has it.
func (e *Engine) Prepare(w *job.Worker, p grid.Puzzle) error {
	if p.Cells() > pattern.MaxCells {
		return nil
	}
	r := newRoute(p, false)
	return e.ladders.Policy(r.kind()).Prepare(w)
}
