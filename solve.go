package npuzzle

import (
	"context"

	"github.com/npuzzle/npuzzle/internal/job"
)

// Solve is [Solver.Solve] with default settings. The package-level functions share
// one Solver. It keeps its tables from one call to the next, and drops all but 32 MiB
// of them a minute after the last.
func Solve(ctx context.Context, b *Board) (Solution, error) {
	defer trimDefault()
	return defaultSolver.Solve(ctx, b)
}

// Solve returns a proven shortest solution. Its length is the same on every run;
// its moves and counts need not be.
//
// On boards of up to 25 cells it runs IDA* on every worker, with pattern tables.
// It starts with none, so an easy board is instant, and moves up to larger ones
// as the work done justifies them and MaxMemory allows. For a hard board it chooses
// the direction and the tables that suit it. A random fifteen puzzle takes
// milliseconds, and a random twenty-four puzzle from seconds to an hour or so.
// [Solver.Split] cuts such a proof into parts that can be kept, or done elsewhere.
//
// On larger boards it runs IDA* with [LinearConflict] on one worker, which ends
// only if the board is near its goal. Give it a context with a deadline, or use
// [Solver.SolveWithin].
func (s *Solver) Solve(ctx context.Context, b *Board) (Solution, error) {
	options, err := s.optionsToSolve(b)
	if err != nil {
		return Solution{}, err
	}
	return solutionOf(s.pool.Run(ctx, options, func(w *job.Worker) error {
		return s.optimal.Solve(w, b.puzzle())
	}))
}

// Prepare builds, or loads from CacheDir, the best tables that fit MaxMemory for
// boards with the size and goal of b, so that no later call need wait for them.
// That takes seconds, or on 5x5 a minute or two and 1 GiB. Boards of more than 25
// cells have no tables, and for them it does nothing.
//
// It returns [ErrMemoryLimit] if not even the smallest tables fit. If it cannot save
// the tables it returns that error, and the Solver has them all the same.
func (s *Solver) Prepare(ctx context.Context, b *Board) error {
	options, err := s.optionsFor(b)
	if err != nil {
		return err
	}
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
		return s.optimal.Prepare(w, b.puzzle())
	})
	return err
}
