package npuzzle

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// This file translates between the API and package job, where every call runs.

// optionsFor checks the solver and that there is a board, and describes a call about it.
func (s *Solver) optionsFor(b *Board) (job.Options, error) {
	var options job.Options
	if err := s.init(); err != nil {
		return options, err
	}
	if !b.exists() {
		return options, errNoBoard
	}
	if s.Progress != nil {
		options.OnReport = func(r job.Report) {
			best, _ := solutionOf(r.Best, nil)
			s.Progress(Progress{Board: b, Best: best, Done: r.Done, Total: r.Total, Warning: r.Warning})
		}
	}
	return options, nil
}

// optionsToSolve is optionsFor a call that is to solve b.
func (s *Solver) optionsToSolve(b *Board) (job.Options, error) {
	options, err := s.optionsFor(b)
	if err == nil {
		err = b.checkSolvable()
	}
	if err == nil {
		options.Bound = LinearConflict.Estimate(b)
	}
	return options, err
}

// solutionOf converts the outcome of a job.
func solutionOf(r job.Result, err error) (Solution, error) {
	solution := Solution{
		LowerBound: r.Bound,
		Stats:      Stats{Expanded: r.Expanded, Generated: r.Generated, Elapsed: r.Elapsed, MaxFrontier: r.MaxFrontier},
	}
	if err == nil && r.Solved {
		solution.Moves = movesOf(r.Path)
		solution.Optimal = r.Optimal()
	}
	return solution, err
}

// movesOf converts an engine's path. It never returns nil.
func movesOf(path []grid.Dir) Moves {
	moves := make(Moves, len(path))
	for i, d := range path {
		moves[i] = Move(d)
	}
	return moves
}

// pathOf converts moves for an engine.
func pathOf(moves Moves) []grid.Dir {
	path := make([]grid.Dir, len(moves))
	for i, m := range moves {
		path[i] = grid.Dir(m)
	}
	return path
}
