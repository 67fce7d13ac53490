package optimal

import (
	"errors"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// boundaryLimit is an exclusive upper limit on the number of moves in a boundary of a Range.
const boundaryLimit = 200

// A Range is one part of a split proof. It consists of the paths that lie between two boundaries in
// lexicographic order.
//
// Adjacent ranges that cover all paths find the optimal length between them, even if each is searched
// with different pattern databases and a different automaton. Consider the lexicographically first of
// the shortest solutions. No admissible heuristic rules it out, and no automaton prunes it (see
// package prune), so the range that contains it finds it or another of the same length.
//
// That argument requires all ranges to use the same order. Ranges are stored in files, so the order
// must never change: paths are moves on the puzzle in the orientation given by
// [grid.Shape.Canonical], and moves compare by their numeric values.
type Range struct {
	// Backwards is true if the paths start from the goal.
	Backwards bool

	// From is the inclusive lower boundary, and To the exclusive upper one. An empty To means that
	// there is no upper boundary.
	From, To []grid.Dir

	// Views are the partitions that were selected for the search before it was split. They are only a
	// hint, and do not affect correctness.
	Views []pdb.Partition
}

// Check returns an error unless r is a valid range for p, given that no solution of p is shorter than
// bound. The message is worded to follow a mention of the part that r belongs to.
func (r Range) Check(p grid.Puzzle, bound int) error {
	if len(r.To) > 0 && slices.Compare(r.From, r.To) >= 0 {
		return errors.New("its range ends before it begins")
	}
	start := newProblem(p, direction(r.Backwards)).puzzle
	for _, boundary := range [][]grid.Dir{r.From, r.To} {
		// A boundary must be shorter than every solution, so that no solution is a prefix of it.
		if len(boundary) > 0 && len(boundary) >= min(bound, boundaryLimit) {
			return errors.New("a boundary of its range is too long")
		}
		blank, last := start.Blank, grid.Dir(0)
		for _, move := range boundary {
			next, ok := start.Step(blank, move)
			if !ok || move == last.Opposite() {
				return errors.New("a boundary of its range is not a valid path")
			}
			blank, last = next, move
		}
	}
	return nil
}

// SolveRange searches until it has proved that r contains no solution shorter than the job's best.
// The job must already have a solution. The lower bound that it leaves in the job holds only for the
// paths in r, not for the puzzle.
func (e *Engine) SolveRange(w *job.Worker, p grid.Puzzle, r Range) error {
	s := &solver{engine: e, puzzle: p, problem: r.problem(p), views: r.Views, isRange: true}
	return s.run(w)
}

// problem returns the problem of searching only those paths of p that are in r.
func (r Range) problem(p grid.Puzzle) problem {
	restricted := newProblem(p, direction(r.Backwards))
	restricted.roots = r.roots(restricted.puzzle)
	return restricted
}

// roots returns the smallest set of prefixes whose subtrees together make up r. The paths start from
// p, which must already be in the range's direction and orientation.
func (r Range) roots(p grid.Puzzle) (roots [][]grid.Dir) {
	moveTable := p.MoveTable()
	var visit func(path []grid.Dir, blank int, last grid.Dir)
	visit = func(path []grid.Dir, blank int, last grid.Dir) {
		switch {
		case isProperPrefix(path, r.From) || isProperPrefix(path, r.To):
			// A boundary passes through this subtree, so consider each child separately.
			for move := range moveTable.MovesAfter(blank, last).All {
				visit(append(slices.Clip(path), move), moveTable.To(blank, move), move)
			}
		case r.contains(path):
			roots = append(roots, path)
		}
	}
	visit(nil, p.Blank, 0)
	return roots
}

func (r Range) contains(path []grid.Dir) bool {
	return slices.Compare(path, r.From) >= 0 && (len(r.To) == 0 || slices.Compare(path, r.To) < 0)
}

func isProperPrefix(prefix, path []grid.Dir) bool {
	return len(prefix) < len(path) && slices.Equal(prefix, path[:len(prefix)])
}
