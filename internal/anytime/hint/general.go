package hint

import (
	"math"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/general"
)

// This file reuses the plan of a general puzzle. The Manhattan distance between two boards is not defined if
// tiles repeat, so it finds the plan by hashing: it lists the plan's boards that differ from the player's in
// few cells, and tries every path of up to Radius moves. That replays the whole plan for each hint.

// A GeneralPlan is a [Plan] for a general puzzle.
type GeneralPlan struct {
	start grid.General
	path  []grid.Dir
	cost  int64 // of path
	bound int64
	owed  time.Duration
}

// Solve is like [Plan.Solve]. The puzzle must be the job's, and have the rules of the plan's, if there is one.
func (plan *GeneralPlan) Solve(
	w *job.Worker, p grid.General, budget time.Duration, optimalSolver *general.Engine,
) (owed time.Duration, err error) {
	return spendBudget(w, plan.owed, budget,
		func() (bool, error) { return plan.resume(w, p) },
		func() error { return anytime.SolveGeneral(w, p, budget, optimalSolver) })
}

// Update is like [Plan.Update].
func (plan *GeneralPlan) Update(p grid.General, result job.Result, owed time.Duration) {
	*plan = GeneralPlan{p, result.Path, result.Cost, result.CostBound, owed}
}

// A stop is a board on the plan.
type stop struct {
	index     int   // the number of the plan's moves that lead to it
	remaining int64 // the cost of the others
}

// resume offers the job the cheapest solution of p that joins the plan within Radius moves, if there is one, and
// reports whether p is on the plan.
func (plan *GeneralPlan) resume(w *job.Worker, p grid.General) (onPlan bool, err error) {
	if plan.start.Rules == nil {
		return false, nil
	}
	stops, err := plan.stopsNear(w, p)
	if len(stops) == 0 || err != nil {
		return false, err
	}
	s := &joinSearch{board: p.Clone(), moveTable: p.MoveTable(), stops: stops, bestCost: math.MaxInt64}
	if here, ok := stops[0]; ok {
		// By the triangle inequality, the bound falls by at most the cost of getting here.
		w.Job.RaiseCostBound(plan.bound - (plan.cost - here.remaining))
		s.best, s.bestCost, onPlan = route{index: here.index}, here.remaining, true
	}
	if !onPlan || plan.bound < plan.cost {
		s.visit(0, 0, 0)
	}
	if s.bestCost < math.MaxInt64 {
		w.Job.Offer(slices.Concat(s.best.prefix, plan.path[s.best.index:]))
	}
	return onPlan, nil
}

// stopsNear returns the plan's boards that differ from p in few enough cells, by their hashes relative to p's.
// If the plan passes a board twice, it has the later time.
func (plan *GeneralPlan) stopsNear(w *job.Worker, p grid.General) (map[uint64]stop, error) {
	board, stops := plan.start.Clone(), map[uint64]stop{}
	var hash uint64
	differences := 0
	toggle := func(cell, sign int) {
		if tile := board.Tiles[cell]; tile != p.Tiles[cell] {
			hash ^= grid.ZobristKey(tile, cell) ^ grid.ZobristKey(p.Tiles[cell], cell)
			differences += sign
		}
	}
	for cell := range board.Tiles {
		toggle(cell, 1)
	}
	for i, remaining := 0, plan.cost; ; i++ {
		if differences <= Radius+1 {
			stops[hash] = stop{i, remaining}
		}
		if i == len(plan.path) {
			return stops, nil
		}
		to, from := board.Blank, board.Blank+board.Offset(plan.path[i])
		toggle(to, -1)
		toggle(from, -1)
		remaining -= board.Move(plan.path[i])
		toggle(to, 1)
		toggle(from, 1)
		if i%pollInterval == pollInterval-1 {
			if err := w.Step(0, 0); err != nil {
				return nil, err
			}
		}
	}
}

// A joinSearch tries every path of up to Radius moves from the player's board. It takes a few milliseconds at most.
type joinSearch struct {
	board     grid.General
	moveTable grid.MoveTable
	stops     map[uint64]stop
	path      []grid.Dir

	best     route
	bestCost int64
}

func (s *joinSearch) visit(hash uint64, cost int64, last grid.Dir) {
	if here, ok := s.stops[hash]; ok && cost+here.remaining < s.bestCost {
		s.best, s.bestCost = route{slices.Clone(s.path), here.index}, cost+here.remaining
	}
	if len(s.path) == Radius {
		return
	}
	for d := range s.moveTable.MovesAfter(s.board.Blank, last).All {
		to := s.board.Blank
		moveCost := s.board.Move(d)
		tile, from := s.board.Tiles[to], s.board.Blank
		change := grid.ZobristKey(tile, from) ^ grid.ZobristKey(tile, to) ^
			grid.ZobristKey(0, from) ^ grid.ZobristKey(0, to)
		s.path = append(s.path, d)
		s.visit(hash^change, cost+moveCost, d)
		s.path = s.path[:len(s.path)-1]
		s.board.Move(d.Opposite())
	}
}
