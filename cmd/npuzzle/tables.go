package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
)

var tablesCommand = command{
	name:      "tables",
	arguments: "build|list|clear",
	summary:   "Build, list or remove the pattern tables in the cache",
	details: `build makes the best tables for --size, --goal and --metric that fit --memory. It is never
required: solve builds tables when the work justifies them.`,
	example: "npuzzle tables build --size 4",
	define: func(a *app, flags *flag.FlagSet) action {
		k := &keeping{app: a}
		k.boards.define(flags)
		k.boards.defineSize(flags, madeSize)
		k.limits.define(flags)
		k.metric.define(flags)
		return k.run
	},
}

// mostTableCells is the largest board that has pattern tables.
const mostTableCells = 25

// keeping is a run of the tables command.
type keeping struct {
	*app
	boards boardFlags
	limits solverFlags
	metric metric
	dir    tablefile.Dir
}

func (k *keeping) run(ctx context.Context, args []string) error {
	if len(args) != 1 || !slices.Contains([]string{"build", "list", "clear"}, args[0]) {
		return errors.New("tables takes one of build, list and clear")
	}
	if k.dir = tablefile.Dir(k.limits.cacheDir()); k.dir == "" {
		return errors.New("there is no cache: give --cache DIR")
	}
	switch args[0] {
	case "build":
		return k.build(ctx)
	case "clear":
		return k.clear()
	}
	return k.list()
}

func (k *keeping) build(ctx context.Context) error {
	if err := k.boards.settle(ctx); err != nil {
		return err
	}
	b, err := k.boards.solved()
	if err != nil {
		return err
	}
	if rows, cols := b.Size(); rows*cols > mostTableCells {
		return fmt.Errorf("tables are for boards of up to %d cells, and %dx%d has %d",
			mostTableCells, rows, cols, rows*cols)
	}
	solver := k.limits.solver(k.app)
	prepare := solver.Prepare
	if k.metric == multiTile {
		prepare = solver.PrepareSlides
	}
	switch err := prepare(ctx, b); {
	case errors.Is(err, npuzzle.ErrMemoryLimit):
		k.fail(statusUnsolved, err)
		return nil
	case err != nil:
		return err
	}
	return k.list()
}

func (k *keeping) list() error {
	entries, err := k.dir.List()
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, e := range entries {
		remark := ""
		if e.Unfinished {
			remark = "  (unfinished)"
		} else if !k.dir.Verify(e.Subject) {
			remark = "  (damaged)"
		}
		fmt.Fprintf(&text, "%10s  %s%s\n", mebibytes(e.Size), e.Name, remark)
	}
	return k.print(text.String() + k.total(entries) + "\n")
}

func (k *keeping) clear() error {
	entries, err := k.dir.List()
	for _, e := range entries {
		err = errors.Join(err, k.dir.Remove(e))
	}
	if err != nil {
		return err
	}
	return k.print("Removed " + k.total(entries) + "\n")
}

func (k *keeping) total(entries []tablefile.Entry) string {
	var bytes int64
	for _, e := range entries {
		bytes += e.Size
	}
	return fmt.Sprintf("%s, %s, in %s", count(len(entries), "file"), mebibytes(bytes), printable(string(k.dir)))
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }
