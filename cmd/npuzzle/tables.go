package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/notation"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

var tablesCommand = command{
	name:      "tables",
	arguments: "build|list|clear",
	summary:   "Build, list or remove the cached pattern databases",
	details: `build creates the strongest tables for --size, --goal and --metric that fit in --memory.
It is optional: solve builds tables itself once a search is long enough to justify them.`,
	example: "npuzzle tables build --size 4",
	define: func(a *app, flags *flag.FlagSet) runFunc {
		t := &tablesRunner{app: a}
		t.boards.defineForCreating(flags)
		t.solverFlags.define(flags)
		defineMetric(flags, &t.metric)
		return t.run
	},
}

// A tablesRunner runs the tables command.
type tablesRunner struct {
	*app
	boards      boardFlags
	solverFlags solverFlags
	metric      notation.Metric
	dir         tablefile.Dir
}

func (t *tablesRunner) run(ctx context.Context, args []string) error {
	if len(args) != 1 || !slices.Contains([]string{"build", "list", "clear"}, args[0]) {
		return errors.New("tables takes one of build, list and clear")
	}
	if t.dir = tablefile.Dir(t.solverFlags.cacheDir()); t.dir == "" {
		return errors.New("there is no cache directory; use --cache DIR")
	}
	switch args[0] {
	case "build":
		return t.build(ctx)
	case "clear":
		return t.clear()
	}
	return t.list(ctx)
}

func (t *tablesRunner) build(ctx context.Context) error {
	if err := t.boards.parseGoal(ctx); err != nil {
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
	solver := t.newSolver(t.solverFlags)
	prepare := solver.Prepare
	if t.metric == notation.MultiTile {
		prepare = solver.PrepareSlides
	}
	switch err := prepare(ctx, b); {
	case errors.Is(err, npuzzle.ErrMemoryLimit):
		t.reportError(statusUnsolved, err)
		return nil
	case err != nil:
		return err
	}
	return t.list(ctx)
}

// list prints each file as soon as it is verified, because that takes a while for a large one.
func (t *tablesRunner) list(ctx context.Context) error {
	entries, err := t.dir.List()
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

func (t *tablesRunner) clear() error {
	entries, err := t.dir.List()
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
		message.Count(len(entries), "file"), mebibytes(size), message.Escape(string(t.dir)))
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }
