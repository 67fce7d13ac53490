// Package slides finds the fewest slides that solve a board of up to 16 cells, and proves it.
//
// It is IDA* (Korf, "Depth-first iterative-deepening", 1985) over slides that alternate between
// rows and columns, under the tables of package slidetable.
//
// # Outline
//
//  1. A solution ends along a row or along a column. So look at the board from two sides, as it is
//     and transposed, and from each seek only solutions that end along a row (this file).
//  2. A bound then settles the axis of the first slide. Search each side to that bound, depth-first
//     with the subtrees shared among the workers (search.go), and a batch at a time (expand.go).
//  3. Start with small tables, and move up as the work pays for larger ones (tiers.go).
//
// # Costs
//
// Each board generated costs a read of each of up to four tables, until one rules it out. On 4x4
// each iteration costs several times the last. A worker needs 40 KiB for each slide of depth.
package slides

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// MaxCells is the size of the largest board.
const MaxCells = slidetable.MaxCells

// An Engine proves boards with the tables of one store. It is safe for concurrent use.
type Engine struct{ ladders *upgrade.Registry[kind] }

// New returns an engine that keeps its tables in store.
func New(store *pdb.Store) *Engine { return &Engine{upgrade.NewRegistry(store, tiers)} }

// A goal is a shape and the blank's home.
type goal struct {
	shape     grid.Shape
	blankHome int
}

// A kind is the goal of each side, which is all that tables depend on.
type kind [2]goal

// A side is a puzzle turned so that all its mirror images use the same table.
type side struct {
	puzzle grid.Puzzle
	turn   grid.Symmetry
}

func sidesOf(p grid.Puzzle) (sides [2]side, k kind) {
	for i, first := range []grid.Symmetry{0, grid.Transpose} {
		turn := first
		for y := first; y < first+grid.Transpose; y++ {
			if y.Cell(p.Shape, p.BlankHome()) < turn.Cell(p.Shape, p.BlankHome()) {
				turn = y
			}
		}
		sides[i] = side{turn.Puzzle(p), turn}
		k[i] = goal{sides[i].puzzle.Shape, sides[i].puzzle.BlankHome()}
	}
	if k[0].shape.Rows < k[1].shape.Rows || k[0].shape == k[1].shape && k[0].blankHome > k[1].blankHome {
		slices.Reverse(sides[:])
		slices.Reverse(k[:])
	}
	return sides, k
}

// Solve searches until the job, which must count slides, has a solution that is proven shortest.
func (e *Engine) Solve(w *job.Worker, p grid.Puzzle) error {
	if p.IsSolved() {
		w.Job.Offer(nil)
		return nil
	}
	w.Job.RaiseBound(1)
	sides, k := sidesOf(p)
	climb := e.ladders.Policy(k).Start()
	defer climb.Close()
	for err := climb.UpgradeTo(w, 0); ; err = climb.Upgrade(w) {
		if err == nil {
			// The climb ends the stage when it wants other tables.
			err = w.Stage(func(w *job.Worker) error { return deepen(w, p.Shape, sides, k, climb) })
		}
		if err != nil || w.Job.Result().Optimal() {
			return err
		}
	}
}

// deepen makes iterations until the job or the climb stops it.
func deepen(w *job.Worker, shape grid.Shape, sides [2]side, k kind, climb *upgrade.Tracker) error {
	// The first half of the tables is for the first side and the rest for the second, unless they
	// have the same goal and share them all.
	all := climb.Handle.Set.Slides
	tabled := [2][]*slidetable.Table{all, all}
	if k[0] != k[1] {
		tabled = [2][]*slidetable.Table{all[:len(all)/2], all[len(all)/2:]}
	}
	var searches [2]*search
	for i := range searches {
		var views []view
		for _, of := range []int{i, 1 - i} {
			for _, table := range tabled[of] {
				views = append(views, newView(&sides[i], &sides[of], shape, table))
			}
		}
		searches[i] = newSearch(sides[i], views, climb)
	}
	for {
		bound := w.Job.Result().Bound
		// The side that has had more boards within its bounds is the likelier to have a solution.
		if searches[1].size > searches[0].size {
			slices.Reverse(searches[:])
		}
		for _, s := range searches {
			if err := s.iterate(w, bound); err != nil {
				return err
			}
		}
		w.Job.RaiseBound(bound + 1)
	}
}

// Prepare makes the highest tier that fits in memory for boards like p, and sees that the cache has it.
func (e *Engine) Prepare(w *job.Worker, p grid.Puzzle) error {
	_, k := sidesOf(p)
	return e.ladders.Policy(k).Prepare(w)
}
