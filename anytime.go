package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/anytime/hint"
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

// Shorten is [Solver.SolveWithin] with a head start: it never returns more moves than it was given.
// It cuts their loops, solves stretches of them again, and also does what SolveWithin does. That
// pays most on a huge board whose moves are already fair, as the inverse of a scramble is.
//
// Moves that do not solve b are an error. If one of them is illegal, it wraps [ErrIllegalMove].
func (s *Solver) Shorten(ctx context.Context, b *Board, moves Moves, budget time.Duration) (Solution, error) {
	return solutionOf(s.runAnytime(ctx, b, func(w *job.Worker) error {
		if err := checkSolves(ctx, b, moves); err != nil {
			return err
		}
		return anytime.Shorten(w, b.puzzle(), pathOf(moves), budget, s.optimal)
	}))
}

// checkSolves returns an error unless some moves solve b. A deadline does not stop it, since they
// are then the answer.
func checkSolves(ctx context.Context, b *Board, moves Moves) error {
	const askEvery = 1 << 16 // moves
	end := b.Clone()
	for i, m := range moves {
		if !end.Move(m) {
			return illegalMove(i, m)
		}
		if i%askEvery == 0 && errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
	}
	if !end.IsWinner() {
		return fmt.Errorf("the moves do not solve the board: they leave %d tiles misplaced", Misplaced.Estimate(end))
	}
	return nil
}

// A Guide is a game's hint button. It keeps one plan from hint to hint, so that a
// player who obeys always reaches the goal; asking a solver afresh at each move
// could lead in circles. It is not for concurrent use.
//
// The zero Guide has default settings and a budget of zero.
type Guide struct {
	solver *Solver
	budget time.Duration
	plan   hint.Plan  // from the board of the last hint
	goal   *goalState // of the plan; nil before the first
}

// NewGuide returns a guide for one game, which takes up to budget whenever it
// must make or mend its plan.
func (s *Solver) NewGuide(budget time.Duration) *Guide {
	return &Guide{solver: s, budget: budget}
}

// Hint returns a plan for b, whose first move is the hint. A solved board gets no moves.
//
// While b is on the plan, Hint returns the rest of it at once, so each obeyed hint
// leaves a shorter plan. When the player has strayed a few moves from any point of the
// plan, the new one is no longer than going back would be. Budget, context and errors are as for
// [Solver.SolveWithin].
func (g *Guide) Hint(ctx context.Context, b *Board) (Solution, error) {
	s := g.solver
	if s == nil {
		s = &defaultSolver
		defer trimDefault()
	}
	result, err := s.runAnytime(ctx, b, func(w *job.Worker) error {
		p := b.puzzle()
		if g.goal.equal(b.goal) {
			if onPlan, err := g.plan.Resume(w, p); onPlan || err != nil {
				return err
			}
		}
		return anytime.Solve(w, p, g.budget, s.optimal)
	})
	if err == nil {
		g.plan = hint.Plan{Start: b.puzzle(), Path: result.Path, Bound: result.Bound}
		g.goal = b.goal
	}
	return solutionOf(result, err)
}
