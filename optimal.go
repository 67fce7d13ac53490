package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/slides"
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
