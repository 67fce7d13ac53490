package npuzzle

import (
	"context"
	"errors"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/pattern"
	"github.com/npuzzle/npuzzle/internal/tables"
)

// Solve is [Solver.Solve] with default settings. The package-level functions share
// one Solver, which keeps at most 32 MiB of tables between calls; for many hard
// boards, keep a Solver of your own.
func Solve(ctx context.Context, b *Board) (Solution, error) {
	defer trimDefault()
	return defaultSolver.Solve(ctx, b)
}

// Solve returns a proven shortest solution. Its length is the same on every run;
// its moves and counts need not be.
//
// On boards of up to 25 cells it runs IDA* on every worker, with pattern tables.
// It starts with none, so an easy board is instant, and moves up to larger ones
// as the work done justifies them and MaxMemory allows. A random fifteen puzzle
// takes milliseconds, and a random twenty-four puzzle from seconds to hours.
//
// On larger boards it runs IDA* with [LinearConflict] on one worker, which ends
// only if the board is near its goal. Give it a context with a deadline, or use
// [Solver.SolveWithin].
func (s *Solver) Solve(ctx context.Context, b *Board) (Solution, error) {
	c, err := s.begin(b)
	if err == nil {
		err = c.findShortest(ctx)
	}
	return c.end(err)
}

// Prepare builds, or loads from CacheDir, the best tables that fit MaxMemory for
// boards with the size and goal of b, so that no later call need wait for them.
// That takes seconds. Boards of more than 25 cells have no tables, and for them it
// does nothing.
//
// It returns [ErrMemoryLimit] if not even the smallest tables fit. If it cannot save
// the tables it returns that error, and the Solver has them all the same.
func (s *Solver) Prepare(ctx context.Context, b *Board) error {
	c, err := s.newCall(b)
	if err != nil || len(b.cells) > pattern.MaxCells {
		return err
	}
	p, _ := b.standardPuzzle()
	return s.tables.Prepare(ctx, p.Shape, p.BlankHome(), c.watch)
}

// errProven ends a search whose bound has met a solution that the call already had.
var errProven = errors.New("the best solution is proven shortest")

func (c *call) checkProven() error {
	if c.sofar().Optimal {
		return errProven
	}
	return nil
}

// findShortest searches until the call's best solution is proven shortest.
func (c *call) findShortest(ctx context.Context) (err error) {
	if len(c.board.cells) > pattern.MaxCells {
		err = c.search(ctx, LinearConflict, idaStar, func(int64) error { return c.checkProven() })
	} else {
		err = c.climb(ctx)
	}
	if errors.Is(err, errProven) {
		return nil
	}
	return err
}

// climb searches with ever larger tables, each time from the bound already proven.
func (c *call) climb(ctx context.Context) error {
	p, turn := c.board.standardPuzzle()
	climb := c.solver.tables.Climb(ctx, p.Shape, p.BlankHome())
	defer climb.End()
	check := func(expanded int64) error {
		if err := c.checkProven(); err != nil {
			return err
		}
		return climb.Spend(expanded)
	}
	for {
		var err error
		if set := climb.Set(); set == nil {
			err = c.search(ctx, LinearConflict, idaStar, check)
		} else {
			err = c.searchTables(ctx, set, p, turn, check)
		}
		if !errors.Is(err, tables.ErrOutgrown) {
			return err
		}
		if err := climb.Up(ctx, c.watch); err != nil {
			return err
		}
	}
}

// standardPuzzle returns b turned the way that tables are made for, and the turn.
func (b *Board) standardPuzzle() (grid.Puzzle, grid.Symmetry) {
	p := b.puzzle()
	turn := p.Standard(p.BlankHome())
	return turn.Puzzle(p), turn
}

func (c *call) searchTables(ctx context.Context, set *tables.Set, p grid.Puzzle, turn grid.Symmetry, check func(int64) error) error {
	search := optimal.Search{
		Set: set, Pool: c.solver.pool, Budget: c.solver.budget,
		Prove: func(bound int) error {
			c.prove(bound)
			return c.checkProven()
		},
		Tally: func(expanded, generated int64) error {
			c.count(expanded, generated)
			c.heartbeat()
			return check(expanded)
		},
	}
	path, err := search.Run(ctx, p, c.sofar().LowerBound)
	if err == nil {
		turn.Restore(path)
		c.offer(movesOf(path))
	}
	return err
}
