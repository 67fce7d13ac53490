package npuzzle

import (
	"context"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/job"
)

// SolveWithin is [Solver.SolveWithin] with default settings.
func SolveWithin(ctx context.Context, b *Board, budget time.Duration) (Solution, error) {
	defer trimDefault()
	return defaultSolver.SolveWithin(ctx, b, budget)
}

// SolveWithin returns the shortest solution that it can find within the budget,
// for a board of any size. It returns sooner if it proves one shortest, as it does
// at once for an easy board. Progress is told of each better solution, if it keeps up.
//
// Its first answer places rows and columns by rote, in time and memory
// proportional to the number of moves. It returns that if the budget is zero or
// already spent; otherwise it overruns by about 5% and 10 ms at most.
//
// Running out of budget is no error, and a small MaxMemory only narrows the
// search. The context's deadline ends the budget early, and is an error only
// before the first answer. Cancelling the context is always an error.
func (s *Solver) SolveWithin(ctx context.Context, b *Board, budget time.Duration) (Solution, error) {
	return solutionOf(s.runAnytime(ctx, b, func(w *job.Worker) error {
		return anytime.Solve(w, b.puzzle(), budget, s.optimal)
	}))
}

// runAnytime runs an engine whose best solution so far is an answer.
func (s *Solver) runAnytime(ctx context.Context, b *Board, engine job.Engine) (job.Result, error) {
	options, err := s.optionsToSolve(b)
	if err != nil {
		return job.Result{}, err
	}
	options.Anytime = true
	return s.pool.Run(ctx, options, engine)
}
