package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/anytime/hint"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// SolveWithin returns the shortest solution of b that it can find within the time budget. It calls
// [Solver.SolveWithin] on the same default Solver as [Solve].
func SolveWithin(ctx context.Context, b *Board, budget time.Duration) (Solution, error) {
	defer trimDefaultSolver()
	return defaultSolver.SolveWithin(ctx, b, budget)
}

// SolveWithin returns the shortest solution of b that it can find within the time budget. It works on
// boards of any size, and if the tiles have costs, it looks for the cheapest. It returns early if it proves
// a solution optimal, which happens at once for an easy board. Each improved solution is reported to
// Progress, unless Progress is too slow to keep up.
//
// The first solution is found by solving the board row by row and column by column, in time and
// memory proportional to the number of moves. SolveWithin always completes that step, and returns its
// result if the budget is zero or already spent. Otherwise it exceeds the budget by at most about 5%
// plus 10 ms.
//
// Running out of time is not an error, and a small MaxMemory only narrows the search. If the context's
// deadline passes, the budget ends early; that is an error only if there is no solution yet.
// Cancelling the context is always an error.
func (s *Solver) SolveWithin(ctx context.Context, b *Board, budget time.Duration) (Solution, error) {
	return solutionOf(s.runAnytime(ctx, b, func(w *job.Worker) error {
		if p := w.Job.General(); p != nil {
			return anytime.SolveGeneral(w, *p, budget, s.general)
		}
		return anytime.Solve(w, b.puzzle(), budget, s.optimal)
	}))
}

// SlidesWithin is [Solver.SolveWithin] for the multi-tile metric, where sliding several tiles in a line
// counts as one. It returns the solution of b with the fewest slides that it can find within the time
// budget, on a board of any size. The solution's Optimal and LowerBound refer to [Moves.Slides], while its
// Moves still has one move for each tile that slides.
//
// It returns early if it proves a solution optimal. On up to 16 cells, it uses the pattern databases of
// [Solver.FewestSlides] for that. On larger boards, it can do so only within about twenty slides of the
// goal, and the lower bound is otherwise far below the solution's length.
//
// The board must be plain. The first solution, the budget, the context and errors are as for SolveWithin.
func (s *Solver) SlidesWithin(ctx context.Context, b *Board, budget time.Duration) (Solution, error) {
	options, err := s.optionsToSolvePlain(b, multiTileMetric)
	if err != nil {
		return Solution{}, err
	}
	options.Anytime = true
	return solutionOf(s.pool.Run(ctx, inSlides(options, b), func(w *job.Worker) error {
		return anytime.SolveSlides(w, b.puzzle(), budget, s.slides)
	}))
}

// Shorten is like [Solver.SolveWithin], but starts from a known solution and never returns a longer or,
// with tile costs, a dearer one. In addition to SolveWithin's own search, it removes loops from the given
// moves and solves segments of them again. It helps most on a very large board when the moves are already
// fairly good, such as the inverse of a scramble.
//
// If one of the moves is illegal, or if they do not solve b, Shorten returns an error that wraps
// [ErrIllegalMove] and says which is the case. That check takes about 10 ms for each million moves.
// Like SolveWithin's first solution, it is completed even if the budget or a deadline passes.
func (s *Solver) Shorten(ctx context.Context, b *Board, moves Moves, budget time.Duration) (Solution, error) {
	return solutionOf(s.runAnytime(ctx, b, func(w *job.Worker) error {
		if err := checkSolves(ctx, b, moves); err != nil {
			return err
		}
		if p := w.Job.General(); p != nil {
			return anytime.ShortenGeneral(w, *p, pathOf(moves), budget, s.general)
		}
		return anytime.Shorten(w, b.puzzle(), pathOf(moves), budget, s.optimal)
	}))
}

// A Guide provides the hints for one game. It keeps its planned solution from one hint to the next, so
// a player who follows the hints always reaches the goal. Solving the board from scratch for every
// hint could instead lead the player in circles.
//
// The zero Guide uses the default Solver and a budget of zero. A Guide is not safe for concurrent use.
type Guide struct {
	solver *Solver // nil means defaultSolver
	budget time.Duration
	goal   *goalState // the goal that plans reach; nil before the first hint
	plans  plans
}

// plans holds the solution that the last hint returned, in the field that suits its board.
type plans struct {
	plain   hint.Plan
	general hint.GeneralPlan
}

// NewGuide returns a Guide for one game. The Guide spends up to budget on each hint for which it has
// to make, repair or improve its plan.
func (s *Solver) NewGuide(budget time.Duration) *Guide {
	return &Guide{solver: s, budget: budget}
}

// Hint returns a solution of b, whose first move is the hint. For a solved board it has no moves.
//
// The plan is the solution that Hint last returned. If b lies on it, the new solution is no longer than
// the rest of the plan, and Hint normally returns at once. Otherwise it spends the budget. Unless a deadline
// interrupts it, a board within 10 moves of the plan gets a solution no longer than going back to the plan.
//
// With tile costs, read "no dearer" for "no longer". If the goal or the costs change, Hint starts a new plan.
// The budget, the context and errors are as for [Solver.SolveWithin]. An error leaves the plan unchanged.
func (g *Guide) Hint(ctx context.Context, b *Board) (Solution, error) {
	s := g.solver
	if s == nil {
		s = &defaultSolver
		defer trimDefaultSolver()
	}
	var next plans
	var general *grid.General
	var owed time.Duration
	result, err := s.runAnytime(ctx, b, func(w *job.Worker) (err error) {
		if g.goal.equal(b.goal) {
			next = g.plans
		}
		if general = w.Job.General(); general != nil {
			owed, err = next.general.Solve(w, *general, g.budget, s.general)
		} else {
			owed, err = next.plain.Solve(w, b.puzzle(), g.budget, s.optimal)
		}
		return err
	})
	if err != nil {
		return solutionOf(result, err)
	}
	g.plans, g.goal = next, b.goal
	if general != nil {
		g.plans.general.Update(*general, result, owed)
	} else {
		g.plans.plain.Update(b.puzzle(), result, owed)
	}
	return solutionOf(result, err)
}

// runAnytime runs an anytime search on b. If the context's deadline passes, the result is the best
// solution found so far.
func (s *Solver) runAnytime(ctx context.Context, b *Board, engine job.Engine) (job.Result, error) {
	options, err := s.optionsToSolve(b)
	if err != nil {
		return job.Result{}, err
	}
	options.Anytime = true
	return s.pool.Run(ctx, options, engine)
}

// checkSolves returns an error unless the moves solve b. It stops if ctx is cancelled, but not if its
// deadline passes, because Shorten must then return these moves as its solution.
func checkSolves(ctx context.Context, b *Board, moves Moves) error {
	const movesPerPoll = 1 << 16
	replay := b.Clone()
	for i, m := range moves {
		if !replay.Move(m) {
			return illegalMove(i, m)
		}
		if i%movesPerPoll == 0 && errors.Is(ctx.Err(), context.Canceled) {
			return ctx.Err()
		}
	}
	if !replay.IsWinner() {
		misplaced := 0
		for cell, tile := range replay.goal.wanted() {
			if tile > 0 && int32(replay.cells[cell]) != tile {
				misplaced++
			}
		}
		return fmt.Errorf("%w: the moves do not solve the board: they leave %d tiles misplaced",
			ErrIllegalMove, misplaced)
	}
	return nil
}
