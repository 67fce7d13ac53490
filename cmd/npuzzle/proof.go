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
	if subcommand != "split" && p.boards.Pairs {
		p.warn(fmt.Errorf("--pairs has no effect on proof %s, because each part includes its goal", subcommand))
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
	solver := p.newSolver(p.solverFlags)
	reported := watchProgress(solver, b)
	parts, err := solver.Split(ctx, b, p.maxParts, p.splitBudget)
	if errors.Is(err, context.Canceled) {
		return p.printer.printProof(ctx, b, *reported, err)
	}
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
	return p.searchParts(ctx, open)
}

// searchParts prints each part as it is finished. If any is not, it reports the best solution so far.
func (p *proofRunner) searchParts(ctx context.Context, open []partfile.Line) error {
	solver := p.newSolver(p.solverFlags)
	var unfinished partfile.Line // the last part that failed
	for _, line := range open {
		part, best, err := partfile.Solve(ctx, solver, line.Part, line.Best)
		if err == nil {
			p.clearProgress()
			if err := partfile.Write(p.stdout, part); err != nil {
				return err
			}
			continue
		}
		p.reportError(statusUnsolved, fmt.Errorf("%s: %s", line.Position, stopReason(err)))
		line.Best = best
		unfinished = line
		if ctx.Err() != nil {
			break
		}
	}
	p.printer.printBestSoFar(unfinished.Part.Board(), unfinished.Best)
	return nil
}

func (p *proofRunner) merge(ctx context.Context, files []string) error {
	if err := p.printer.prepare(solutionColumns()); err != nil {
		return err
	}
	var parts []npuzzle.Part
	var first partfile.Line
	var best npuzzle.Moves
	for line := range p.validParts(ctx, files) {
		if parts == nil {
			first, best = line, line.Best
		}
		if err := line.CheckSameSplit(first); err != nil {
			return err
		}
		parts = append(parts, line.Part)
		if len(line.Best) < len(best) {
			best = line.Best
		}
	}
	if ctx.Err() != nil || parts == nil {
		return ctx.Err()
	}
	solution, err := npuzzle.Merge(parts)
	if err != nil && !errors.Is(err, npuzzle.ErrIncomplete) {
		return err
	}
	if err != nil {
		solution.Moves = best
	}
	return p.printer.printProof(ctx, first.Part.Board(), solution, err)
}

// watchProgress returns a Solution that holds the lower bound and the moves that s has last reported for
// b. Split returns neither if it is interrupted. Read the Solution only while no call of s is running.
func watchProgress(s *npuzzle.Solver, b *npuzzle.Board) *npuzzle.Solution {
	reported := &npuzzle.Solution{LowerBound: npuzzle.LinearConflict.Estimate(b)}
	show := s.Progress
	s.Progress = func(p npuzzle.Progress) {
		reported.LowerBound = max(reported.LowerBound, p.Best.LowerBound)
		if len(p.Best.Moves) > 0 {
			reported.Moves = p.Best.Moves
		}
		show(p)
	}
	return reported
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
