package npuzzle

import (
	"context"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/anytime/hint"
	"github.com/npuzzle/npuzzle/internal/job"
)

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
