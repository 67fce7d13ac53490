package npuzzle

import (
	"context"
	"errors"
	"slices"
	"time"
)

// A Guide is a game's hint button. It keeps one plan from hint to hint, so that a
// player who obeys always reaches the goal; asking a solver afresh at each move
// could lead in circles. It is not for concurrent use.
//
// The zero Guide has default settings and a budget of zero.
type Guide struct {
	solver *Solver
	budget time.Duration
	board  *Board   // at the last hint
	plan   Solution // for board
}

// NewGuide returns a guide for one game, which takes up to budget whenever it
// must make or mend its plan.
func (s *Solver) NewGuide(budget time.Duration) *Guide { return &Guide{solver: s, budget: budget} }

// Hint returns a plan for b, whose first move is the hint. A solved board gets no moves.
//
// While b is on the plan, Hint returns the rest of it at once, so each obeyed hint
// leaves a shorter plan. When the player has strayed a few moves, the new plan is
// no longer than going back would be. Budget, context and errors are as for
// [Solver.SolveWithin].
func (g *Guide) Hint(ctx context.Context, b *Board) (Solution, error) {
	s := g.solver
	if s == nil {
		s = &defaultSolver
		defer trimDefault()
	}
	c, err := s.begin(b)
	if err == nil {
		err = g.replan(ctx, c)
	}
	hint, err := c.end(err)
	if err == nil {
		g.board, g.plan = b.Clone(), hint
		hint.Moves = slices.Clone(hint.Moves)
	}
	return hint, err
}

func (g *Guide) replan(ctx context.Context, c *call) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return ctx.Err()
	}
	if g.board != nil && g.board.goal.equal(c.board.goal) {
		if made, ok := g.movesMade(c.board); ok {
			c.offer(g.plan.Moves[made:])
			c.prove(g.plan.LowerBound - made)
			return nil
		}
		if back, ok := g.wayBack(ctx, c); ok {
			c.offer(joined(back, g.plan.Moves))
			c.prove(g.plan.LowerBound - len(back))
		}
	}
	if c.sofar().Optimal {
		return nil
	}
	return c.shorten(ctx, g.budget)
}

// movesMade returns how far along the plan b is, if it is on it.
func (g *Guide) movesMade(b *Board) (made int, ok bool) {
	if b.IsWinner() {
		return len(g.plan.Moves), true
	}
	walker := g.board.Clone()
	for ; made < len(g.plan.Moves); made++ {
		if walker.blank == b.blank && slices.Equal(walker.cells, b.cells) {
			return made, true
		}
		walker.Move(g.plan.Moves[made])
	}
	return 0, false
}

// wayBack looks briefly for a way from the call's board to the last hint's.
func (g *Guide) wayBack(ctx context.Context, c *call) (Moves, bool) {
	from := c.board.Clone()
	if from.SetGoal(g.board) != nil {
		return nil, false
	}
	errand, err := c.solver.begin(from)
	if err != nil {
		return nil, false
	}
	errand.silent = true
	allowance := int64(5000) // expansions: about a millisecond, and enough for a dozen moves
	err = errand.search(ctx, LinearConflict, idaStar, func(expanded int64) error {
		if allowance -= expanded; allowance < 0 {
			return errors.New("too far")
		}
		return nil
	})
	return errand.sofar().Moves, err == nil
}

// joined returns one list after another, less the moves that undo each other where they meet.
func joined(first, second Moves) Moves {
	for len(first) > 0 && len(second) > 0 && first[len(first)-1] == second[0].Opposite() {
		first, second = first[:len(first)-1], second[1:]
	}
	return append(slices.Clip(first), second...)
}
