package npuzzle

import (
	"context"
	"errors"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pattern"
	"github.com/npuzzle/npuzzle/internal/tables"
)

// SolveWithin is [Solver.SolveWithin] with default settings.
func SolveWithin(ctx context.Context, b *Board, budget time.Duration) (Solution, error) {
	defer trimDefault()
	return defaultSolver.SolveWithin(ctx, b, budget)
}

// SolveWithin returns the shortest solution that it can find within the budget,
// for a board of any size. It returns sooner if it proves one shortest, as it does
// at once for an easy board. Progress is told of each better solution.
//
// Its first answer places rows and columns by rote, in time and memory
// proportional to the number of moves. It returns that if the budget is zero or
// already spent; otherwise it overruns by about 5% and 10 ms at most.
//
// Running out of budget is no error, and a small MaxMemory only narrows the
// search. The context's deadline ends the budget early, and is an error only
// before the first answer. Cancelling the context is always an error.
func (s *Solver) SolveWithin(ctx context.Context, b *Board, budget time.Duration) (Solution, error) {
	c, err := s.begin(b)
	if err == nil {
		err = c.shorten(ctx, budget)
	}
	return c.end(err)
}

// shorten gives the call a solution, and then the best that the budget allows.
func (c *call) shorten(ctx context.Context, budget time.Duration) error {
	improver := &anytime.Improver{
		Pool: c.solver.pool, Budget: c.solver.budget,
		Offer: func(opening, ending []grid.Dir) { c.announce(movesOf(opening, ending)) },
		Tally: func(expanded, generated int64) error {
			c.count(expanded, generated)
			c.heartbeat()
			return c.checkProven()
		},
	}
	err := improver.Start(ctx, c.board.puzzle())
	if err == nil {
		limited, cancel := context.WithDeadline(ctx, c.began.Add(budget))
		defer cancel()
		err = c.alternate(limited, improver)
	}
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case c.sofar().Moves != nil && (errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errProven)):
		return nil
	}
	return err
}

// announce offers a solution, and reports it if it is the best so far.
func (c *call) announce(moves Moves) {
	if c.offer(moves) {
		c.report(tables.Status{})
	}
}

// alternate shares the time until ctx's deadline between shortening the solution
// and proving it shortest. It works in rounds that grow so fast that an easy board
// is settled in the first few, and yet the last has nearly all the time.
func (c *call) alternate(ctx context.Context, improver *anytime.Improver) error {
	const growth, firstRound = 10, 300 * time.Microsecond
	deadline, _ := ctx.Deadline()
	parts := time.Duration(1)
	for time.Until(deadline)/parts/growth >= firstRound {
		parts *= growth
	}
	for ; parts > 0 && c.checkProven() == nil && time.Now().Before(deadline); parts /= growth {
		round := time.Until(deadline) / parts
		proving := time.Duration(c.proofShare(round, parts == 1) * float64(round))
		if err := improver.Improve(ctx, time.Now().Add(round-proving)); err != nil {
			return err
		}
		if parts == 1 {
			proving = time.Until(deadline) // with whatever the improver could not use
		}
		if err := c.tryToProve(ctx, proving); err != nil {
			return err
		}
	}
	return nil
}

// proofShare returns the part of a round that a proof deserves.
func (c *call) proofShare(round time.Duration, isLast bool) float64 {
	const (
		smallBoard = 16              // cells; a proof takes milliseconds
		smallGap   = 6               // moves between the bound and the best; a few iterations close it
		longRound  = 2 * time.Second // the beam has little more to gain on a board that can have tables
	)
	switch best, cells := c.sofar(), len(c.board.cells); {
	case cells <= smallBoard:
		return 0.8
	case len(best.Moves)-best.LowerBound <= smallGap, cells <= pattern.MaxCells && round >= longRound:
		return 0.6
	case !isLast:
		return 0.2
	}
	return 0
}

// tryToProve runs the search of Solve for a time. Falling short is no error.
func (c *call) tryToProve(ctx context.Context, limit time.Duration) error {
	if c.checkProven() != nil {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	before := len(c.sofar().Moves)
	err := c.findShortest(limited)
	if len(c.sofar().Moves) < before {
		c.report(tables.Status{})
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, ErrMemoryLimit) {
		return nil
	}
	return err
}
