package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"time"

	"github.com/npuzzle/npuzzle"
)

var compareCommand = command{
	name:      "compare",
	arguments: "[BOARD|FILE|-]...",
	summary:   "Compare A* and IDA* under each heuristic",
	details: `With no argument it reads standard input. A row that passes --time or --memory
says so, and the others still appear. Boards of up to 25 cells also get a pattern
heuristic, with the tiles in groups of at most five, by number.`,
	example: "npuzzle compare '8 6 7/2 5 4/3 0 1'",
	define: func(a *app, flags *flag.FlagSet) action {
		c := &comparing{app: a, limit: 10 * time.Second}
		c.boards.define(flags)
		c.boards.defineSize(flags, flatSize)
		flags.BoolVar(&c.json, "json", false, "print one JSON object for each row")
		c.limits.define(flags)
		flags.Func("time", "give each row at most `DURATION` (default 10s)", duration(&c.limit))
		return c.run
	},
}

// comparing is a run of the compare command.
type comparing struct {
	*app
	boards boardFlags
	limits solverFlags
	limit  time.Duration
	json   bool
	solver *npuzzle.Solver
}

// A trial is a row of the table.
type trial struct {
	Board      string      `json:"board"`
	Algorithm  string      `json:"algorithm"`
	Heuristic  string      `json:"heuristic"`
	Length     *int        `json:"length,omitempty"`
	LowerBound int         `json:"lower_bound"`
	Expanded   int64       `json:"expanded"`
	Generated  int64       `json:"generated"`
	Seconds    json.Number `json:"seconds"`
	Error      string      `json:"error,omitempty"`

	elapsed time.Duration
}

const trialFormat = "%-9s  %-9s  %6v  %12v  %12v  %10v%s\n"

type algorithm struct {
	name string
	run  func(*npuzzle.Solver, context.Context, *npuzzle.Board, npuzzle.Heuristic) (npuzzle.Solution, error)
}

var algorithms = []algorithm{{"astar", (*npuzzle.Solver).AStar}, {"idastar", (*npuzzle.Solver).IDAStar}}

type namedHeuristic struct {
	name string
	npuzzle.Heuristic
	err error // why it could not be made
}

func (c *comparing) run(ctx context.Context, args []string) error {
	if err := c.boards.settle(ctx); err != nil {
		return err
	}
	c.solver = c.limits.solver(c.app)
	gap := ""
	for in := range c.boards.all(ctx, c.in, args) {
		if in.err == nil && !in.board.Solvable() {
			_, in.err = c.solver.Solve(ctx, in.board) // for the library's account of why
		}
		var err error
		if in.err != nil {
			err = c.reject(in, c.json)
		} else {
			err, gap = c.table(ctx, in.board, gap), "\n"
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *comparing) table(ctx context.Context, b *npuzzle.Board, gap string) error {
	if !c.json {
		heading := fmt.Sprintf(trialFormat, "algorithm", "heuristic", "length", "expanded", "generated", "time", "")
		if err := c.print(gap + b.Line() + "\n" + heading); err != nil {
			return err
		}
	}
	heuristics := c.heuristics(ctx, b)
	outcome := statusUnsolved
	for _, alg := range algorithms {
		for _, h := range heuristics {
			t := c.try(ctx, b, alg, h)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if t.Length != nil {
				outcome = statusOK
			}
			if err := c.printTrial(t); err != nil {
				return err
			}
		}
	}
	c.raise(outcome)
	return nil
}

func (c *comparing) heuristics(ctx context.Context, b *npuzzle.Board) (all []namedHeuristic) {
	for _, h := range classics {
		all = append(all, namedHeuristic{string(h), h, nil})
	}
	rows, cols := b.Size()
	if rows*cols > mostTableCells {
		return all
	}
	const largestGroup = 5
	tiles := rows*cols - 1
	groups := make([][]int, (tiles+largestGroup-1)/largestGroup)
	for i := range tiles {
		groups[i*len(groups)/tiles] = append(groups[i*len(groups)/tiles], i+1)
	}
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	tables, err := c.solver.PatternDB(ctx, b, groups...)
	return append(all, namedHeuristic{"pattern", tables, err})
}

func (c *comparing) try(ctx context.Context, b *npuzzle.Board, alg algorithm, h namedHeuristic) trial {
	ctx, cancel := context.WithTimeout(ctx, c.limit)
	defer cancel()
	found, err := npuzzle.Solution{}, h.err
	if err == nil {
		found, err = alg.run(c.solver, ctx, b, h.Heuristic)
	}
	t := trial{
		Board: b.Line(), Algorithm: alg.name, Heuristic: h.name, LowerBound: found.LowerBound,
		Expanded: found.Stats.Expanded, Generated: found.Stats.Generated, Seconds: secondsOf(found.Stats),
		elapsed: found.Stats.Elapsed,
	}
	switch length := len(found.Moves); {
	case err == nil:
		t.Length = &length
	case errors.Is(err, context.DeadlineExceeded):
		t.Error = "out of time"
	case errors.Is(err, npuzzle.ErrMemoryLimit):
		t.Error = "out of memory"
	default:
		t.Error = err.Error()
	}
	return t
}

func (c *comparing) printTrial(t trial) error {
	if c.json {
		return printJSON(c.app, t)
	}
	length, remark := "-", "  "+t.Error
	if t.Length != nil {
		length, remark = strconv.Itoa(*t.Length), ""
	}
	elapsed := fmt.Sprintf("%.2fms", 1000*t.elapsed.Seconds())
	return c.print(fmt.Sprintf(trialFormat, t.Algorithm, t.Heuristic, length, t.Expanded, t.Generated, elapsed, remark))
}
