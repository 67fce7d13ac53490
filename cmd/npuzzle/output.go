package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/proof"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

// print writes to standard output.
func (a *app) print(text string) error {
	a.clearProgress()
	_, err := io.WriteString(a.stdout, text)
	return err
}

// isUsageError reports whether a search failed because of the command's flags: --groups or
// --metric does not suit the board, or the --journal cannot be written.
func isUsageError(err error) bool {
	return errors.As(err, new(search.PartitionError)) || errors.Is(err, errors.ErrUnsupported) ||
		errors.As(err, new(proof.WriteError))
}

// rejectBoard reports an item that could not be read, or whose board cannot be solved.
func (a *app) rejectBoard(f *recordFlags, item input.Item) error {
	b, cause := item.Board, item.Err
	r := errorRecord{Error: cause.Error(), ID: item.ID()}
	if b == nil {
		a.reportError(statusBadInput, cause)
	} else {
		s := statusUnsolved
		if isUsageError(cause) {
			s = statusBadInput
		}
		r.Board = b.Line()
		a.reportError(s, fmt.Errorf("%s: %w", format.Truncate(r.Board), cause))
	}
	if f.wantsRecords() {
		return printRecord(a, f, r)
	}
	return nil
}

// A printer prints solutions for solve, check and proof merge, as their output flags ask.
type printer struct {
	*app
	records recordFlags
	style   format.Style
	metric  format.Metric
	steps   bool
	svgFile string

	withFrontier bool // whether records include max_frontier
	svgUsed      bool // a solution has already been chosen for svgFile
	interrupted  int  // the number of interrupted boards since the last solution in text
}

func (p *printer) define(a *app, flags *pflag.FlagSet) {
	p.app = a
	p.records.define(flags)
	defineStyle(flags, &p.style)
	flags.BoolVar(&p.steps, "steps", false, "show the board after every move")
	flags.StringVar(&p.svgFile, "svg", "", "write an animation of the solution to `FILE`")
}

// prepare checks the flags and sets the columns for CSV. files lists the other files that the command uses.
func (p *printer) prepare(columns, files []string) error {
	if p.steps && p.records.wantsRecords() {
		return conflictError("--steps", "--json or --csv")
	}
	return cmp.Or(checkStyle(p.style), p.records.prepare(columns), p.checkOutput(p.svgFile, svgFormat, files))
}

// printResult prints the outcome for one board. If ctx is done, it cuts --steps short.
func (p *printer) printResult(ctx context.Context, r search.Result) error {
	if errors.Is(r.Err, context.Canceled) {
		p.interrupted++
	}
	switch {
	case r.Err == nil:
		return p.printSolution(ctx, r.Item, r.Solution)
	case !r.Searched && errors.Is(r.Err, context.Canceled):
		r.Err = errors.New(stopReason(r.Err))
	case r.Searched && !errors.Is(r.Err, npuzzle.ErrUnsolvable) && !isUsageError(r.Err):
		return p.printUnfinished(r)
	}
	return p.rejectBoard(&p.records, r.Item)
}

func (p *printer) printSolution(ctx context.Context, item input.Item, s search.Solution) error {
	b := item.Board
	moves, firstMoves := p.style.Format(b, s.Moves), p.style.Notation.FormatChoices(b, s.FirstMoves)
	p.writeSVG(b, s.Moves)
	if p.records.wantsRecords() {
		r := solutionRecord{
			Board:      b.Line(),
			Moves:      moves,
			Length:     p.metric.Length(s.Moves),
			Optimal:    s.Optimal,
			LowerBound: s.LowerBound,
			Expanded:   s.Stats.Expanded,
			Generated:  s.Stats.Generated,
			Seconds:    elapsedSeconds(s.Stats),
			ID:         item.ID(),
			Cost:       format.CostField(b, format.CostOf(b, s.Moves)),
		}
		if s.FirstMoves != nil {
			r.FirstMoves = &firstMoves
		}
		if p.withFrontier {
			r.MaxFrontier = &s.Stats.MaxFrontier
		}
		return printRecord(p.app, &p.records, r)
	}
	// An earlier board that was interrupted keeps its line, so that this solution is not taken for its own.
	for ; p.interrupted > 0; p.interrupted-- {
		if err := p.print("# interrupted\n"); err != nil {
			return err
		}
	}
	if err := p.printSteps(ctx, b, s.Moves); err != nil {
		return err
	}
	// ParseMoves treats the length as a comment, so the line is valid input for check.
	comment := "# " + p.metric.Describe(b, s.Solution)
	if firstMoves != "" {
		comment += "; optimal first moves: " + firstMoves
	}
	return p.print(format.Join("  ", moves, comment) + "\n")
}

// printProof prints the outcome of a search that was split into parts. On error, s.Moves is the best
// solution so far, if there is one.
func (p *printer) printProof(ctx context.Context, item input.Item, s npuzzle.Solution, cause error) error {
	err := p.printSearch(ctx, item, s, cause)
	if cause != nil {
		p.printBestSoFar(item.Board, s.Moves)
	}
	return err
}

// printSearch prints the outcome of a search that was not part of a batch.
func (p *printer) printSearch(ctx context.Context, item input.Item, s npuzzle.Solution, cause error) error {
	item.Err = cause
	return p.printResult(ctx, search.Result{Item: item, Solution: search.Solution{Solution: s}, Searched: true})
}

// printBestSoFar writes the best solution of an unfinished proof, if it has one, to standard error.
// There a script cannot mistake it for an optimal solution.
func (p *printer) printBestSoFar(b *npuzzle.Board, moves npuzzle.Moves) {
	if len(moves) > 0 {
		p.printMessage(fmt.Sprintf("best solution so far: %s  # %s",
			p.style.Format(b, moves), format.Count(len(moves), "move")))
	}
}

// stopReason says why a search ended without a solution.
func stopReason(err error) string {
	switch {
	case errors.Is(err, context.Canceled):
		return "interrupted"
	case errors.Is(err, context.DeadlineExceeded):
		return "out of time"
	}
	return err.Error()
}

// printUnfinished reports a search that was stopped early, with the lower bound that it had reached.
func (p *printer) printUnfinished(r search.Result) error {
	cause := stopReason(r.Err)
	s := &r.Solution
	bound := "it needs at least " + p.metric.Count(s.LowerBound)
	if format.HasCosts(r.Board) {
		bound = fmt.Sprint("it costs at least ", s.LowerBound)
	}
	p.reportError(statusUnsolved, fmt.Errorf("%s: %s; %s", format.Truncate(r.Board.Line()), cause, bound))
	if !p.records.wantsRecords() {
		return nil
	}
	return printRecord(p.app, &p.records, errorRecord{
		Board:      r.Board.Line(),
		Error:      cause,
		LowerBound: &s.LowerBound,
		Expanded:   &s.Stats.Expanded,
		Generated:  &s.Stats.Generated,
		Seconds:    elapsedSeconds(s.Stats),
		ID:         r.ID(),
	})
}

// writeSVG writes the animation of the first solution, if --svg was given.
func (p *printer) writeSVG(b *npuzzle.Board, moves npuzzle.Moves) {
	if p.svgFile == "" {
		return
	}
	if p.svgUsed {
		p.reportError(statusBadInput, errors.New("--svg: an animation shows one board, so only the first was drawn"))
		return
	}
	p.svgUsed = true
	svg, err := draw.Animation(b, moves)
	if err == nil {
		err = writeFile(p.svgFile, svg)
	}
	if err != nil {
		p.reportError(statusBadInput, fmt.Errorf("--svg: %w", err))
	}
}

// printSteps prints the board after each move, if --steps was given, until ctx is done.
func (p *printer) printSteps(ctx context.Context, start *npuzzle.Board, moves npuzzle.Moves) error {
	if !p.steps {
		return nil
	}
	b := start.Clone()
	p.clearProgress()
	out := bufio.NewWriter(p.stdout)
	_, err := fmt.Fprintln(out, b)
	for i := 0; i < len(moves) && err == nil && ctx.Err() == nil; i++ {
		description := format.MoveAndDescribe(b, moves[i])
		_, err = fmt.Fprintf(out, "%d. %s\n%v\n", i+1, description, b)
	}
	return out.Flush() // this also returns any earlier write error
}
