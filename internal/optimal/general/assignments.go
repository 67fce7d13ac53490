package general

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/conflict"
)

// This file solves a puzzle whose tiles all cost the same and rarely repeat. There are then few ways to give
// each tile a home. The solver for plain puzzles is so much faster that it pays to run it on all of them.

// An assignment is one of those plain puzzles.
type assignment struct {
	puzzle grid.Puzzle
	bound  int // on its number of moves
}

// listAssignments returns the solvable assignments of p, most promising first. It returns nil if p has open
// cells or different costs, or if they are too many.
func listAssignments(p grid.General) (list []assignment) {
	const maxAssignments = 144 // of which half are solvable
	count := 1
	for _, copies := range p.Counts {
		for n := 2; n <= int(copies) && count <= maxAssignments; n++ {
			count *= n
		}
	}
	if count > maxAssignments || slices.Contains(p.Goal, grid.Open) || slices.Min(p.Costs[1:]) < slices.Max(p.Costs) {
		return nil
	}
	cellsOf, homesOf := p.CellsAndHomes()
	for more := true; more; {
		plain := grid.Puzzle{Shape: p.Shape, Tiles: make([]uint16, p.Cells()), Blank: p.Blank}
		for tile, cells := range cellsOf {
			for i, cell := range cells {
				plain.Tiles[cell] = uint16(homesOf[tile][i])
			}
		}
		if plain.Solvable() {
			list = append(list, assignment{plain, conflict.New(plain).Estimate()})
		}
		more = false
		for tile := 0; tile < len(homesOf) && !more; tile++ { // Count through the orders, as an odometer does.
			if more = grid.NextPermutation(homesOf[tile]); !more {
				slices.Sort(homesOf[tile])
			}
		}
	}
	slices.SortStableFunc(list, func(a, b assignment) int { return a.bound - b.bound })
	return list
}

// solveAssignments always searches the assignment with the lowest bound, until that exceeds another's.
func (e *Engine) solveAssignments(w *job.Worker, list []assignment, costPerMove int64) error {
	for {
		first := 0
		for i, a := range list {
			if a.bound < list[first].bound {
				first = i
			}
		}
		a, limit := &list[first], math.MaxInt32
		for i, other := range list {
			if i != first {
				limit = min(limit, other.bound)
			}
		}
		if best := w.Job.Result(); best.Solved {
			limit = min(limit, best.Length-1)
		}
		if w.Job.RaiseCostBound(costPerMove * int64(a.bound)); w.Err() != nil {
			return w.Err()
		}
		found, err := w.RunSubjob(job.Options{Bound: a.bound, MaxLength: limit}, func(w *job.Worker) error {
			return e.plain.Solve(w, a.puzzle)
		})
		if a.bound = found.Bound; found.Solved {
			w.Job.Offer(found.Path)
		}
		if err != nil {
			w.Job.RaiseCostBound(costPerMove * int64(min(a.bound, limit)))
			return err
		}
	}
}
