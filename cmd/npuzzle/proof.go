package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/batch"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/partfile"
)

var proofCommand = command{
	name:      "proof",
	arguments: "split BOARD|FILE | run [FILE|-]... | merge [FILE|-]...",
	summary:   "Split a long optimal search into parts, run them anywhere, and merge them",
	details: `split prints the parts, one per line. run prints the parts that are done anywhere in its
input, then searches each of the others and prints it when it is done. merge prints the
optimal solution as solve does, or lists the parts that are missing or not done. On one
machine, solve --optimal --journal does all three.`,
	example: "npuzzle proof split board.txt --parts 100 | npuzzle proof run | npuzzle proof merge",
	define: func(a *app, flags *flag.FlagSet) runFunc {
		p := &proofRunner{app: a, flags: flags, maxParts: 100, splitBudget: defaultSplitBudget}
		p.boards.defineForReading(flags)
		p.solverFlags.define(flags)
		p.printer.define(a, flags)
		flags.Func("parts", "split into at most `N` parts (default 100)", intBetween(&p.maxParts, 1, math.MaxInt32))
		flags.Func("time", "let split spend `DURATION` on an initial solution (default 10s)", duration(&p.splitBudget))
		return p.run
	},
}

// defaultSplitBudget is the time spent on finding an initial solution before a search is split.
const defaultSplitBudget = 10 * time.Second

// A proofRunner runs the proof command.
type proofRunner struct {
	*app
	flags       *flag.FlagSet
	boards      boardFlags
	solverFlags solverFlags
	printer     printer
	maxParts    int
	splitBudget time.Duration
}

func (p *proofRunner) run(ctx context.Context, args []string) error {
	subcommand := ""
	if len(args) > 0 {
		subcommand, args = args[0], args[1:]
	}
	run, ok := map[string]runFunc{"split": p.split, "run": p.runParts, "merge": p.merge}[subcommand]
	switch {
	case !ok:
		return errors.New("proof takes one of split, run and merge")
	case subcommand != "split" && isSet(p.flags, "parts", "time", "goal", "size"):
		return errors.New("--parts, --time, --goal and --size are only for proof split")
	case subcommand != "merge" && isSet(p.flags, printerFlagNames...):
		return errors.New("--" + strings.Join(printerFlagNames, ", --") + " are only for proof merge")
	}
	return run(ctx, args)
}

func (p *proofRunner) split(ctx context.Context, args []string) error {
	if err := p.boards.parseGoal(ctx); err != nil {
		return err
	}
	b, err := p.boards.One(ctx, p.stdin, args...)
	if err != nil {
		return err
	}
	parts, err := p.newSolver(p.solverFlags).Split(ctx, b, p.maxParts, p.splitBudget)
	if err != nil {
		return p.reportUnsolved(ctx, err)
	}
	p.clearProgress()
	return partfile.Write(p.stdout, parts...)
}

// runParts reads all its input before it searches, because a later line may have a part as done. It
// prints the parts that are done first, so that the output has them however the run ends.
func (p *proofRunner) runParts(ctx context.Context, files []string) error {
	var open []partfile.Line
	for _, line := range partfile.Distinct(slices.Collect(p.validParts(ctx, files))) {
		if !line.Part.Done() {
			open = append(open, line)
		} else if err := partfile.Write(p.stdout, line.Part); err != nil {
			return err
		}
	}
	solver := p.newSolver(p.solverFlags)
	for _, line := range open {
		done, err := solver.SolvePart(ctx, line.Part)
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			p.reportError(statusUnsolved, fmt.Errorf("%s: %w", line.Position, err))
			continue
		}
		p.clearProgress()
		if err := partfile.Write(p.stdout, done); err != nil {
			return err
		}
	}
	return nil
}

func (p *proofRunner) merge(ctx context.Context, files []string) error {
	if err := p.printer.prepare(solutionColumns()); err != nil {
		return err
	}
	var parts []npuzzle.Part
	var first partfile.Line
	for line := range p.validParts(ctx, files) {
		if parts == nil {
			first = line
		}
		if err := line.CheckSameSplit(first); err != nil {
			return err
		}
		parts = append(parts, line.Part)
	}
	if ctx.Err() != nil || parts == nil {
		return ctx.Err()
	}
	solution, err := npuzzle.Merge(parts)
	if err != nil && !errors.Is(err, npuzzle.ErrIncomplete) {
		return err
	}
	r := batch.Result{Board: first.Part.Board(), Solution: solution, Err: err, Searched: true}
	return p.printer.printResult(ctx, r)
}

// validParts yields the valid lines of the files. It reports invalid lines, and an empty input.
func (p *proofRunner) validParts(ctx context.Context, files []string) iter.Seq[partfile.Line] {
	return func(yield func(partfile.Line) bool) {
		empty := true
		for line := range partfile.ReadFiles(ctx, p.stdin, files) {
			empty = false
			if line.Err != nil {
				p.reportError(statusBadInput, line.Err)
			} else if !yield(line) {
				return
			}
		}
		if empty && ctx.Err() == nil {
			p.reportError(statusUnsolved, errors.New("no parts found"))
		}
	}
}
