// Package fringe is the optimal solver for boards of up to 16 cells, once their pattern databases are
// large enough to have only two groups of tiles.
//
// With such databases a random fifteen puzzle takes only a few thousand expansions. IDA* would spend half
// of them in its last iteration, and would start every iteration from the root. Fringe search keeps the
// nodes at which an iteration was cut off, so that the next one resumes there. Sorting those nodes with the
// most promising first, which makes the last iteration end early, is Bu and Korf's idea.
//
// # Papers
//
//   - Björnsson, Enzenberger, Holte and Schaeffer, "Fringe search: beating A* at pathfinding on game
//     maps", 2005.
//   - Bu and Korf, "A*+IDA*: a simple hybrid search algorithm", 2019.
//
// # Outline
//
//  1. The fringe starts as the root. An iteration searches depth-first below each of its nodes, up to a
//     bound on f (search.go).
//  2. The nodes that had a child beyond the bound are sorted, and become the next fringe (list.go). If
//     they do not fit in memory, the old fringe stays, and the search continues as IDA* from its nodes.
//  3. Each worker expands its nodes in batches, so that their table reads overlap (depthfirst.go,
//     expand.go).
//
// There is no closed list. As in package optimal, an automaton prunes most duplicates.
//
// # Costs
//
// A node takes 64 bytes, and a fringe at most 18 MiB. A worker needs 170 KiB besides. A generated node
// costs one or two table reads that miss the processor's cache.
package fringe

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A Report takes ownership of a shortest solution.
type Report func(w *job.Worker, path []grid.Dir) error

// Supports reports whether Solve can search with the views of set.
func Supports(set *pdb.Set) bool {
	for v := range set.Views {
		if set.Views[v].Pair == nil {
			return false
		}
	}
	// The solutions of a board that is two cells wide can be longer than a node's path.
	const maxNarrowCells = 12
	isLong := min(set.Shape.Rows, set.Shape.Cols) == 2 && set.Shape.Cells() > maxNarrowCells
	return len(set.Views) > 0 && len(set.Views) <= maxViews && !isLong
}

// Solve searches p with the views of set, and raises the job's lower bound after each iteration. It passes
// a shortest solution to report, which returns the error that ends the search. The tracker, which may
// be nil, is charged for the work.
//
// If a table's file is modified during the search, the error wraps [pdb.ErrChanged]. The bounds that were
// raised before then are still right.
func Solve(w *job.Worker, p grid.Puzzle, set *pdb.Set, tracker *upgrade.Tracker, report Report) error {
	s := &search{set: set, heuristic: newHeuristic(set), tracker: tracker, report: report}
	defer s.free(w)
	return pdb.CatchFault(func() error { return s.run(w, &p) })
}
