package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

var tablesCommand = command{
	name:    "tables",
	summary: "Build, list or remove the cached pattern databases",
	example: "npuzzle tables build --size 4",
	subcommands: []command{{
		name:    "build",
		summary: "Build the strongest tables for --size, --goal and --metric that fit in --memory",
		details: "This is optional: solve builds tables itself once a search is long enough to justify them.",
		example: "npuzzle tables build --size 4",
		define: func(a *app, flags *pflag.FlagSet) runFunc {
			t := &tablesRunner{app: a}
			t.boards.defineForCreating(flags)
			t.solverFlags.define(flags)
			defineMetric(flags, &t.metric)
			return t.inCache(t.build)
		},
	}, {
		name:    "list",
		summary: "List the table files, and mark those that are damaged",
		example: "npuzzle tables list",
		define: func(a *app, flags *pflag.FlagSet) runFunc {
			t := newFileRunner(a, flags)
			return t.inCache(t.list)
		},
	}, {
		name:    "clear",
		summary: "Remove the table files",
		example: "npuzzle tables clear --size 5",
		define: func(a *app, flags *pflag.FlagSet) runFunc {
			t := newFileRunner(a, flags)
			return t.inCache(t.clear)
		},
	}},
}

// A tablesRunner runs the subcommands of tables.
type tablesRunner struct {
	*app
	boards      boardFlags
	solverFlags solverFlags
	metric      format.Metric
	dir         tablefile.Dir
}

// newFileRunner declares the flags of the subcommands that only look at files.
func newFileRunner(a *app, flags *pflag.FlagSet) *tablesRunner {
	t := &tablesRunner{app: a}
	flags.Func("size", "only the tables for boards of this `SIZE`: N or ROWSxCOLS", t.boards.parseSize)
	t.solverFlags.defineCache(flags)
	return t
}

// inCache returns a function that finds the cache directory, and then calls run.
func (t *tablesRunner) inCache(run func(context.Context) error) runFunc {
	return func(ctx context.Context, _ []string) error {
		if t.dir = tablefile.Dir(t.solverFlags.cacheDir()); t.dir == "" {
			return errors.New("there is no cache directory; use --cache DIR")
		}
		return run(ctx)
	}
}

// entries returns the files in the cache, or only those for --size if it was given.
func (t *tablesRunner) entries() ([]tablefile.Entry, error) {
	size := grid.Shape{Rows: t.boards.Rows, Cols: t.boards.Cols}
	entries, err := t.dir.List()
	return slices.DeleteFunc(entries, func(e tablefile.Entry) bool { return size.Rows > 0 && !e.HasShape(size) }), err
}

func (t *tablesRunner) build(ctx context.Context) error {
	if err := t.boards.parseGoal(); err != nil {
		return err
	}
	b, err := t.boards.solvedBoard()
	if err != nil {
		return err
	}
	if rows, cols := b.Size(); rows*cols > search.MaxPatternCells {
		return fmt.Errorf("tables exist only for boards of up to %d cells, and %dx%d has %d",
			search.MaxPatternCells, rows, cols, rows*cols)
	}
	if !format.IsPlain(b) {
		return errors.New("tables for tile costs, repeated tiles or partial goals are never saved")
	}
	solver := t.newSolver(t.solverFlags)
	prepare := solver.Prepare
	if t.metric == format.MultiTile {
		prepare = solver.PrepareSlides
	}
	switch err := prepare(ctx, b); {
	case errors.Is(err, npuzzle.ErrMemoryLimit):
		t.reportError(statusUnsolved, err)
		return nil
	case err != nil:
		return err
	}
	t.boards = boardFlags{} // List the whole cache.
	return t.list(ctx)
}

// list prints each file as soon as it is verified, because that takes a while for a large one.
func (t *tablesRunner) list(ctx context.Context) error {
	entries, err := t.entries()
	if err != nil {
		return err
	}
	for _, e := range entries {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		problem := ""
		if e.Unfinished {
			problem = "  (unfinished)"
		} else if !t.dir.Verify(e.Subject) {
			problem = "  (damaged)"
		}
		if err := t.print(fmt.Sprintf("%10s  %s%s\n", mebibytes(e.Size), e.Name, problem)); err != nil {
			return err
		}
	}
	return t.print(t.totals(entries) + "\n")
}

func (t *tablesRunner) clear(context.Context) error {
	entries, err := t.entries()
	for _, e := range entries {
		err = errors.Join(err, t.dir.Remove(e))
	}
	if err != nil {
		return err
	}
	return t.print("Removed " + t.totals(entries) + "\n")
}

// totals returns the number of files, their combined size and their directory.
func (t *tablesRunner) totals(entries []tablefile.Entry) string {
	var size int64
	for _, e := range entries {
		size += e.Size
	}
	return fmt.Sprintf("%s, %s, in %s",
		format.Count(len(entries), "file"), mebibytes(size), format.Escape(string(t.dir)))
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }
