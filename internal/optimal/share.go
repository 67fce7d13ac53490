package optimal

import (
	"errors"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// A Range is a part of a proof: the paths from one up to another, in the order of a dictionary.
//
// Shares that meet end to end prove a board whatever tables and automata each is searched with.
// No lower bound rules out the first of the shortest solutions in that order, and no automaton
// prunes it (see package prune). So the share that has it finds it, or one as short. That needs
// every share to go by the same order. Shares are stored, so the order must never change: its
// paths are those of the puzzle as [grid.Shape.Standard] turns it, and moves sort by their values.
type Range struct {
	Backwards bool       // the paths start from the goal
	From, To  []grid.Dir // From is in the share, and To is not; an empty To means the end

	// Views are those that the whole proof did best with. They are only advice.
	Views []pdb.Partition
}

// Check returns an error unless the share is one of a puzzle that has no solution below a bound.
func (s Range) Check(p grid.Puzzle, bound int) error {
	if len(s.To) > 0 && slices.Compare(s.From, s.To) >= 0 {
		return errors.New("its share ends before it begins")
	}
	r := newRoute(p, s.Backwards)
	for _, path := range [][]grid.Dir{s.From, s.To} {
		// A solution cannot then be the mere beginning of an end.
		if len(path) > 0 && len(path) >= min(bound, longestEnd) {
			return errors.New("an end of its share is too long")
		}
		blank, last := r.puzzle.Blank, grid.Dir(0)
		for _, d := range path {
			next, ok := r.puzzle.Step(blank, d)
			if !ok || d == last.Opposite() {
				return errors.New("an end of its share is no path")
			}
			blank, last = next, d
		}
	}
	return nil
}

// longestEnd is more moves than an end of a share may have.
const longestEnd = 200

// SolveRange searches until it has proven that the share has no solution shorter than the job's
// best. The job must have one, and its bound comes to speak of the share alone.
func (e *Engine) SolveRange(w *job.Worker, p grid.Puzzle, s Range) error {
	r := newRoute(p, s.Backwards)
	r.roots = s.roots(r.puzzle)
	return (&proof{engine: e, puzzle: p, route: r, views: s.Views, isShare: true}).run(w)
}

// roots returns the fewest paths with which all those of the share begin.
func (s Range) roots(p grid.Puzzle) (roots [][]grid.Dir) {
	exits := p.MoveTable()
	// A path is on an end if it is a proper beginning of it, and so has paths on both sides below it.
	var visit func(path []grid.Dir, blank int, last grid.Dir)
	visit = func(path []grid.Dir, blank int, last grid.Dir) {
		isOn := func(end []grid.Dir) bool { return len(path) < len(end) && slices.Equal(path, end[:len(path)]) }
		switch {
		case isOn(s.From) || isOn(s.To):
			for d := range exits.MovesAfter(blank, last).All {
				visit(append(slices.Clip(path), d), exits.To(blank, d), d)
			}
		case slices.Compare(path, s.From) >= 0 && (len(s.To) == 0 || slices.Compare(path, s.To) < 0):
			roots = append(roots, path)
		}
	}
	visit(nil, p.Blank, 0)
	return roots
}
