package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/proof"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

var proofCommand = command{
	name:    "proof",
	summary: "Split a long optimal search into parts, run them anywhere, and merge them",
	details: "On one machine, solve --optimal --journal does all three.",
	example: "npuzzle proof split board.txt --parts 100 | npuzzle proof run | npuzzle proof merge",
	subcommands: []command{{
		name:      "split",
		arguments: "[BOARD|FILE|-]",
		summary:   "Print the parts of the search for one board, one per line",
		example:   "npuzzle proof split board.txt --parts 100 > parts.txt",
		define: func(a *app, flags *pflag.FlagSet) runFunc {
			p := &proofRunner{app: a, maxParts: 100, splitBudget: defaultSplitBudget, printer: printer{app: a}}
			p.boards.defineForReading(flags)
			p.solverFlags.define(flags)
			flags.Func("parts", "split into at most `N` parts (default 100)", intBetween(&p.maxParts, 1, math.MaxInt32))
			flags.Func("time", "spend `DURATION` on an initial solution (default 10s)", duration(&p.splitBudget))
			return p.split
		},
	}, {
		name:      "run",
		arguments: "[FILE|-]...",
		summary:   "Search the parts that are not done",
		details:   "It prints the parts that are done anywhere in its input, and then each other part when it is done.",
		example:   "npuzzle proof run parts.txt > done.txt",
		define: func(a *app, flags *pflag.FlagSet) runFunc {
			p := &proofRunner{app: a, printer: printer{app: a}}
			p.solverFlags.define(flags)
			return p.runParts
		},
	}, {
		name:      "merge",
		arguments: "[FILE|-]...",
		summary:   "Print the optimal solution, or list the parts that are missing or not done",
		example:   "npuzzle proof merge done.txt",
		define: func(a *app, flags *pflag.FlagSet) runFunc {
			p := &proofRunner{app: a}
			p.printer.define(a, flags)
			return p.merge
		},
	}},
}

// defaultSplitBudget is the time spent on finding an initial solution before a search is split.
const defaultSplitBudget = 10 * time.Second

// A proofRunner runs the subcommands of proof.
type proofRunner struct {
	*app
	boards      boardFlags
	solverFlags solverFlags
	printer     printer
	maxParts    int
	splitBudget time.Duration
}

func (p *proofRunner) split(ctx context.Context, args []string) error {
	if err := p.boards.parseGoal(); err != nil {
		return err
	}
	item, err := p.boards.One(ctx, p.stdin, args...)
	if err != nil {
		return err
	}
	b := item.Board
	solver := p.newSolver(p.solverFlags)
	reported := watchProgress(solver, b)
	parts, err := solver.Split(ctx, b, p.maxParts, p.splitBudget)
	if errors.Is(err, context.Canceled) {
		return p.printer.printProof(ctx, item, *reported, err)
	}
	if isUsageError(err) {
		return err
	}
	if err != nil {
		return p.reportUnsolved(ctx, err)
	}
	p.clearProgress()
	return proof.Write(p.stdout, parts...)
}

// runParts reads all its input before it searches, because a later line may have a part as done. It
// prints the parts that are done first, so that the output has them however the run ends.
func (p *proofRunner) runParts(ctx context.Context, files []string) error {
	splits := proof.BySplit(slices.Collect(p.validParts(ctx, files)))
	for _, line := range slices.Concat(splits...) {
		if !line.Part.Done() {
			continue
		}
		if err := proof.Write(p.stdout, line.Part); err != nil {
			return err
		}
	}
	solver := p.newSolver(p.solverFlags)
	for _, lines := range splits {
		if err := p.searchParts(ctx, solver, lines); err != nil || ctx.Err() != nil {
			return err
		}
	}
	return nil
}

// searchParts prints each open part of one split as it is finished. If any is not, it reports the best
// solution so far.
func (p *proofRunner) searchParts(ctx context.Context, solver *npuzzle.Solver, lines []proof.Line) error {
	var unfinished []npuzzle.Part
	for _, line := range lines {
		part, err := solver.SolvePart(ctx, line.Part)
		if err != nil {
			p.reportError(statusUnsolved, fmt.Errorf("%s: %s", line.Position, stopReason(err)))
			if unfinished = append(unfinished, part); ctx.Err() != nil {
				break
			}
		} else if !line.Part.Done() {
			p.clearProgress()
			if err := proof.Write(p.stdout, part); err != nil {
				return err
			}
		}
	}
	best, _ := proof.Merge(unfinished)
	p.printer.printBestSoFar(lines[0].Part.Board(), best.Moves)
	return nil
}

func (p *proofRunner) merge(ctx context.Context, files []string) error {
	if err := p.printer.prepare(solutionColumns(false), files); err != nil {
		return err
	}
	var parts []npuzzle.Part
	var first proof.Line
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
	solution, err := proof.Merge(parts)
	if err != nil && !errors.Is(err, npuzzle.ErrIncomplete) {
		return err
	}
	return p.printer.printProof(ctx, input.Item{Board: first.Part.Board()}, solution, err)
}

// watchProgress returns a Solution that holds the lower bound and the moves that s has last reported for
// b. Split returns neither if it is interrupted. Read the Solution only while no call of s is running.
func watchProgress(s *npuzzle.Solver, b *npuzzle.Board) *npuzzle.Solution {
	reported := &npuzzle.Solution{LowerBound: search.InitialBound(s, b)}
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
func (p *proofRunner) validParts(ctx context.Context, files []string) iter.Seq[proof.Line] {
	return func(yield func(proof.Line) bool) {
		empty := true
		for line := range proof.ReadFiles(ctx, p.stdin, files) {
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
