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

// Solve returns an optimal solution of b. It calls [Solver.Solve] on a Solver with default settings.
//
// All the package-level functions share that Solver. It keeps its pattern databases between calls,
// and frees all but 32 MiB of them one minute after the last call.
func Solve(ctx context.Context, b *Board) (Solution, error) {
	defer trimDefaultSolver()
	return defaultSolver.Solve(ctx, b)
}

// Solve returns an optimal solution of b, that is, one with the fewest moves or, if the tiles have costs,
// the lowest cost. The Cost is the same on every run, but the moves themselves and the counts in Stats may differ.
//
// On up to 25 cells, Solve searches on all the workers, and builds pattern databases once the work done
// justifies them, so an easy board is solved at once. A random fifteen puzzle takes milliseconds, and a
// random twenty-four puzzle from seconds to about an hour; [Solver.Split] divides such a search.
//
// On a larger board, Solve finishes only if the goal is near. Pass a context with a deadline, or use
// [Solver.SolveWithin].
func (s *Solver) Solve(ctx context.Context, b *Board) (Solution, error) {
	options, err := s.optionsToSolve(b)
	if err != nil {
		return Solution{}, err
	}
	return solutionOf(s.pool.Run(ctx, options, func(w *job.Worker) error {
		if p := options.General; p != nil {
			return s.general.Solve(w, *p)
		}
		return s.optimal.Solve(w, b.puzzle())
	}))
}

// Prepare builds the best pattern databases that fit in MaxMemory for boards with the size and goal
// of b, or loads them from CacheDir, so that later calls do not have to wait for them. Building takes
// seconds, except on 5x5, where it takes a minute or two and 1 GiB. On 4x4, a MaxMemory of 2 GiB allows
// larger databases, which take half a minute and suit large batches. Boards of more than 25 cells do not
// use pattern databases, and for them Prepare does nothing.
//
// If even the smallest databases do not fit, the error wraps [ErrMemoryLimit]. If they cannot be
// saved to CacheDir, Prepare returns that error, but the Solver still keeps and uses them.
func (s *Solver) Prepare(ctx context.Context, b *Board) error {
	options, err := s.optionsFor(b)
	if err != nil {
		return err
	}
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
		if p := b.general(); p != nil {
			return s.general.Prepare(w, *p)
		}
		return s.optimal.Prepare(w, b.puzzle())
	})
	return err
}

// AllShortest yields every optimal solution of b exactly once, as it finds them. They come in
// dictionary order, with moves ordered by their values: up, left, right, down. A solved board has one
// solution, with no moves. If an error occurs, it is yielded last, with nil moves. The board must be plain.
//
// A complete iteration takes about ten times as long as [Solver.Solve], and mostly runs on one worker.
// Its memory use does not grow with the number of solutions, and breaking out of the loop stops the
// search. The body of the loop may keep the moves, and may call the Solver's methods. The search
// keeps its memory while the body runs, and a call that needs that memory returns [ErrMemoryLimit]
// instead of waiting for it.
func (s *Solver) AllShortest(ctx context.Context, b *Board) iter.Seq2[Moves, error] {
	errLoopEnded := errors.New("the caller's loop has ended")
	return func(yield func(Moves, error) bool) {
		options, err := s.optionsToSolvePlain(b, "listing every shortest solution")
		if err != nil {
			yield(nil, err)
			return
		}
		_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
			return s.optimal.AllShortest(w, b.puzzle(), func(path []grid.Dir) error {
				var more bool
				w.Pause(func() { more = yield(movesOf(path), nil) })
				if !more {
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

// FewestSlides is like [Solver.Solve], but returns a solution that is optimal in the multi-tile
// metric, where sliding several tiles in a line counts as one. The solution's Optimal and LowerBound
// refer to [Moves.Slides], while its Moves still has one move for each tile that slides.
//
// FewestSlides has its own pattern databases, which it builds when the work done so far justifies
// them. With the largest, a random fifteen puzzle takes milliseconds.
//
// For a board that is not plain or has more than 16 cells, it returns an error that wraps [errors.ErrUnsupported]. Use
// [Solver.SlidesWithin] on a larger board.
func (s *Solver) FewestSlides(ctx context.Context, b *Board) (Solution, error) {
	options, err := s.optionsToSolve(b)
	if err != nil {
		return Solution{}, err
	}
	if err := checkSlidesSupported(b); err != nil {
		return Solution{}, err
	}
	return solutionOf(s.pool.Run(ctx, inSlides(options, b), func(w *job.Worker) error {
		return s.slides.Solve(w, b.puzzle())
	}))
}

// inSlides converts the options for solving b to the multi-tile metric.
func inSlides(options job.Options, b *Board) job.Options {
	options.Metric, options.Bound = job.Slides, slides.LowerBound(b.puzzle())
	return options
}

// PrepareSlides is like [Solver.Prepare], but for the pattern databases of [Solver.FewestSlides]. It
// has the same limit of 16 cells. For the fifteen puzzle it takes about a minute.
func (s *Solver) PrepareSlides(ctx context.Context, b *Board) error {
	options, err := s.optionsFor(b)
	if err != nil {
		return err
	}
	if err := checkSlidesSupported(b); err != nil {
		return err
	}
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
		return s.slides.Prepare(w, b.puzzle())
	})
	return err
}

const multiTileMetric = "the multi-tile metric"

// checkSlidesSupported returns an error if the multi-tile solver cannot take b.
func checkSlidesSupported(b *Board) error {
	if err := b.goal.checkPlain(multiTileMetric); err != nil {
		return err
	}
	if len(b.cells) > slides.MaxCells {
		return fmt.Errorf("%w: the fewest slides can be found only on up to %d cells, and %v has %d",
			errors.ErrUnsupported, slides.MaxCells, b.goal.Shape, len(b.cells))
	}
	return nil
}
