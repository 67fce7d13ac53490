package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/slides"
)

// FewestSlides is [Solver.Solve] for the multi-tile metric, which counts [Moves.Slides]: Optimal and
// LowerBound speak of those, and Moves still has a move for each tile. It has tables of its own,
// which come as the work justifies them. With the best, a random fifteen puzzle takes milliseconds.
//
// Beyond 16 cells it returns an error that wraps [errors.ErrUnsupported].
func (s *Solver) FewestSlides(ctx context.Context, b *Board) (Solution, error) {
	options, err := s.optionsToSolve(b)
	if err == nil {
		err = checkSlides(b)
	}
	if err != nil {
		return Solution{}, err
	}
	options.Metric, options.Bound = job.Slides, 0
	return solutionOf(s.pool.Run(ctx, options, func(w *job.Worker) error { return s.slides.Solve(w, b.puzzle()) }))
}

// PrepareSlides is [Solver.Prepare] for the tables of [Solver.FewestSlides], and has that method's
// limit. For the fifteen puzzle it takes about a minute.
func (s *Solver) PrepareSlides(ctx context.Context, b *Board) error {
	options, err := s.optionsFor(b)
	if err == nil {
		err = checkSlides(b)
	}
	if err != nil {
		return err
	}
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error { return s.slides.Prepare(w, b.puzzle()) })
	return err
}

func checkSlides(b *Board) error {
	if len(b.cells) > slides.MaxCells {
		return fmt.Errorf("%w: the fewest slides are proven on up to %d cells, and %v has %d",
			errors.ErrUnsupported, slides.MaxCells, b.goal.Shape, len(b.cells))
	}
	return nil
}

// AllShortest yields every shortest solution of b once, in the order of the Move values, as it finds
// them. A solved board has one, with no moves. If there is an error it comes last, with nil moves.
//
// It takes some ten times as long as [Solver.Solve], most of that on one worker, and its memory
// does not grow with the number of solutions. It stops when the loop does. The loop may keep the
// moves, and call the Solver.
func (s *Solver) AllShortest(ctx context.Context, b *Board) iter.Seq2[Moves, error] {
	errLoopEnded := errors.New("the loop has ended")
	return func(yield func(Moves, error) bool) {
		options, err := s.optionsToSolve(b)
		if err != nil {
			yield(nil, err)
			return
		}
		_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
			return s.optimal.AllShortest(w, b.puzzle(), func(path []grid.Dir) error {
				w.Yield() // the loop may take any time
				if !yield(movesOf(path), nil) {
					return errLoopEnded
				}
				return w.Step(0, 0)
			})
		})
		if err != nil && !errors.Is(err, errLoopEnded) {
			yield(nil, err)
		}
	}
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
