package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
)

var checkCommand = command{
	name:      "check",
	arguments: "BOARD|FILE|- [MOVES|FILE|-]",
	summary:   "Check a solution, or grade the answers for several boards",
	details: `It reports whether the moves solve the board, or which move is illegal. The exit status
is 0 only if every board is solved. Moves are letters, words or arrows, with optional
counts (UULDR, "u2 l d r", "up, left"); tile numbers with optional directions
("6 8 2", "6D 8D 2R"); or the board after each move. Several boards take one line of
moves each. A single argument is a file of CSV or JSON records, each with a board and a
field named moves, answer or solution.

--optimal reviews the moves from the last to the first. If --timeout passes before it
reaches the start, it says from which move its review holds.`,
	example: "npuzzle check --optimal '2 8 3/1 6 4/7 0 5 -> spiral' ULRULDR",
	define: func(a *app, flags *pflag.FlagSet) runFunc {
		c := &checkRunner{app: a}
		c.boards.defineForReading(flags)
		c.solverFlags.define(flags)
		c.printer.define(a, flags)
		defineMetric(flags, &c.printer.metric)
		flags.BoolVar(&c.optimal, "optimal", false,
			"also report the optimal length, and each move that did not get closer to the goal")
		flags.Func("timeout", "limit --optimal to `DURATION` for each board (default: 10s above 16 cells)",
			duration(&c.timeout))
		return c.run
	},
}

// largeBoardTimeout is the default --timeout for a board with more than maxOptimalCells.
const largeBoardTimeout = 10 * time.Second

// A checkRunner runs the check command.
type checkRunner struct {
	*app
	boards      boardFlags
	solverFlags solverFlags
	printer     printer
	optimal     bool
	timeout     time.Duration
	solver      *npuzzle.Solver // nil without --optimal
}

// A gradeRecord is the record for one board and its moves. The order of its fields is that of the CSV
// columns, so a new field goes last.
type gradeRecord struct {
	Board    string        `json:"board"`
	Solved   bool          `json:"solved"`
	Moves    string        `json:"moves,omitempty"`
	Length   int           `json:"length"`
	Shortest *int          `json:"shortest,omitempty"`
	Mistakes []int         `json:"mistakes,omitzero"`
	Error    string        `json:"error,omitempty"`
	Verdict  grade.Verdict `json:"verdict"`
	Final    string        `json:"final"` // empty if the board could not be read

	ReviewedFrom int             `json:"reviewed_from,omitempty"`
	ID           json.RawMessage `json:"id,omitempty"`

	// These are only for a board with costs, which has no Shortest.
	Cost      *int64 `json:"cost,omitempty"`
	LeastCost *int   `json:"least_cost,omitempty"`
}

// setBest sets the field for the optimal solution of b, which may be nil.
func (r *gradeRecord) setBest(b *npuzzle.Board, best *int) {
	if format.HasCosts(b) {
		r.LeastCost = best
	} else {
		r.Shortest = best
	}
}

var errCheckUsage = errors.New("check takes a board and its moves, each in quotes if it has spaces, " +
	"or one file of CSV or JSON records that hold both; only one argument can be -")

func (c *checkRunner) run(ctx context.Context, args []string) error {
	boardArgs := args[:max(len(args)-1, 0)]
	readsStdinTwice := slices.Contains(args[slices.Index(args, "-")+1:], "-")
	if len(args) == 0 || len(boardArgs) > 2 || len(boardArgs) == 2 && !c.boards.Pairs || readsStdinTwice {
		return errCheckUsage
	}
	if c.timeout > 0 && !c.optimal {
		return errors.New("--timeout needs --optimal")
	}
	files := append([]string{c.boards.goalText}, args...)
	if err := cmp.Or(c.printer.prepare(format.Columns[gradeRecord](), files), c.boards.parseGoal()); err != nil {
		return err
	}
	if c.optimal {
		c.solver = c.newSolver(c.solverFlags)
	}
	if len(args) == 1 {
		c.boards.ReadsAnswers = true
		return c.checkAll(ctx, grade.Records(c.boards.All(ctx, c.stdin, args)))
	}
	items, movesArg := slices.Collect(c.boards.All(ctx, c.stdin, boardArgs)), args[len(args)-1]
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case len(items) == 1:
		return c.checkOne(ctx, items[0], movesArg)
	}
	answers, err := grade.MatchLines(ctx, c.stdin, movesArg, items, c.newAttempt)
	if err != nil {
		return err
	}
	return c.checkAll(ctx, slices.Values(answers))
}

func (c *checkRunner) newAttempt(b *npuzzle.Board) *grade.Attempt {
	p := &c.printer
	keepMoves := c.optimal || p.steps || p.svgFile != "" || p.style.Compact
	return grade.NewAttempt(b, p.style.Notation, p.metric, keepMoves)
}

// checkOne checks a single board, whose moves may take any number of lines.
func (c *checkRunner) checkOne(ctx context.Context, item input.Item, movesArg string) error {
	if item.Err != nil {
		return c.printUnreadable(ctx, item, item.Err, "")
	}
	attempt := c.newAttempt(item.Board)
	if err := grade.ReadMoves(ctx, c.stdin, movesArg, attempt); err != nil {
		return c.printUnreadable(ctx, item, err, "")
	}
	return c.printGrade(ctx, attempt, item.ID(), "", "\n")
}

// checkAll checks several boards, and numbers their results.
func (c *checkRunner) checkAll(ctx context.Context, answers iter.Seq[grade.Answer]) error {
	number := 0
	for answer := range answers {
		if errors.Is(answer.Err, grade.ErrOnlyABoard) {
			return errCheckUsage
		}
		number++
		if err := cmp.Or(c.checkAnswer(ctx, answer, fmt.Sprintf("%d. ", number)), ctx.Err()); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// checkAnswer checks one of several boards. In text output, the result starts with prefix.
func (c *checkRunner) checkAnswer(ctx context.Context, answer grade.Answer, prefix string) error {
	err := answer.Err
	if err == nil {
		attempt := c.newAttempt(answer.Board)
		if err = answer.Play(ctx, attempt); err == nil {
			return c.printGrade(ctx, attempt, answer.ID(), prefix, "; ")
		}
	}
	return c.printUnreadable(ctx, answer.Item, err, prefix+"not read\n")
}

// printUnreadable reports a board that could not be read, in which case it is nil, or whose moves
// could not be read. The result is a record, or else the given text.
func (c *checkRunner) printUnreadable(ctx context.Context, item input.Item, cause error, text string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	c.reportError(statusBadInput, cause)
	if !c.printer.records.wantsRecords() {
		return c.print(text)
	}
	b := item.Board
	r := gradeRecord{Board: b.Line(), Error: cause.Error(), Verdict: grade.Unreadable, Final: b.Line(), ID: item.ID()}
	if b != nil && c.optimal {
		review, err := c.newAttempt(b).Review(ctx, c.solver, c.reviewTimeout(b))
		if r.setBest(b, review.Shortest); err != nil {
			r.Error = format.Join("; ", r.Error, err.Error())
		}
	}
	return printRecord(c.app, &c.printer.records, r)
}

// printGrade prints the result of an attempt. In text output, the result starts with prefix and has
// separator between its remarks.
func (c *checkRunner) printGrade(
	ctx context.Context, a *grade.Attempt, id json.RawMessage, prefix, separator string,
) error {
	p := &c.printer
	r := gradeRecord{
		Board: a.Start.Line(), Solved: a.Solved(), Length: a.Length(), Verdict: a.Verdict(), Final: a.Board.Line(),
		ID: id, Cost: format.CostField(a.Start, a.Cost()),
	}
	remarks := []string{a.Describe(), a.NotationHint()}
	if !r.Solved {
		c.raiseStatus(statusUnsolved)
		r.Error = format.Join("; ", remarks...)
	}
	if p.style.Compact {
		r.Moves = p.style.Format(a.Start, a.Moves())
		remarks = append(remarks, r.Moves)
	}
	if c.optimal {
		review, err := a.Review(ctx, c.solver, c.reviewTimeout(a.Start))
		r.setBest(a.Start, review.Shortest)
		r.Mistakes, r.ReviewedFrom = review.Mistakes, review.From
		remarks = append(remarks, review.Summary)
		if err != nil {
			c.raiseStatus(statusUnsolved)
			r.Error = format.Join("; ", r.Error, err.Error())
			remarks = append(remarks, err.Error())
		}
	}
	if r.Solved {
		p.writeSVG(a.Start, a.Moves())
	} else if p.svgFile != "" {
		c.warn(errors.New("--svg draws only moves that solve their board"))
	}
	if p.records.wantsRecords() {
		return printRecord(c.app, &p.records, r)
	}
	if err := p.printSteps(ctx, a.Start, a.Moves()); err != nil {
		return err
	}
	return c.print(prefix + format.Join(separator, remarks...) + "\n")
}

// reviewTimeout returns the time limit for reviewing an attempt at b, or 0 for none.
func (c *checkRunner) reviewTimeout(b *npuzzle.Board) time.Duration {
	if c.timeout == 0 && cellCount(b) > maxOptimalCells {
		return largeBoardTimeout
	}
	return c.timeout
}
