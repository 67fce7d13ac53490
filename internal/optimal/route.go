package optimal

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A route is a way to search a board: forwards or from the goal backwards, turned so that all its
// mirror images use the same tables.
type route struct {
	puzzle    grid.Puzzle
	backwards bool
	turn      grid.Symmetry
	roots     [][]grid.Dir // every path to try starts with one of these

	// found, if not nil, is given every solution, and the job none.
	found func(path []grid.Dir) error
}

// newRoute returns a route for the whole search of a puzzle.
func newRoute(p grid.Puzzle, backwards bool) route {
	if backwards {
		p = p.Inverse()
	}
	turn := p.Canonical(p.BlankHome())
	return route{puzzle: turn.Puzzle(p), backwards: backwards, turn: turn, roots: [][]grid.Dir{nil}}
}

func (r *route) kind() kind { return kind{r.puzzle.Shape, r.puzzle.BlankHome()} }

// offer gives the job a solution of the route's puzzle that meets its bound, and returns the
// error with which the job then stops.
func (r *route) offer(w *job.Worker, path []grid.Dir) error {
	if r.found != nil {
		return r.found(path)
	}
	r.turn.Restore(path)
	if r.backwards {
		grid.Reverse(path)
	}
	w.Job.Offer(path)
	return w.Step(0, 0)
}
