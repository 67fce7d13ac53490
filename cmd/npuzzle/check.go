package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/notation"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/record"
)

var checkCommand = command{
	name:      "check",
	arguments: "BOARD|FILE MOVES|FILE|-",
	summary:   "Check a solution, or one line of moves for each of several boards",
	details: `It reports whether the moves solve the board, or which move is illegal. The exit status
is 0 only if every board is solved. Moves are letters, words or arrows, with optional
counts (UULDR, "u2 l d r", "up, left"), or tile numbers with optional directions
("6 8 2", "6D 8D 2R").`,
	example: "npuzzle check --optimal '2 8 3/1 6 4/7 0 5 -> spiral' ULRULDR",
	define: func(a *app, flags *flag.FlagSet) runFunc {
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

// A gradeRecord is the record for one board and its moves.
type gradeRecord struct {
	Board    string `json:"board"`
	Solved   bool   `json:"solved"`
	Moves    string `json:"moves,omitempty"`
	Length   int    `json:"length"`
	Shortest *int   `json:"shortest,omitempty"`
	Mistakes []int  `json:"mistakes,omitzero"`
	Error    string `json:"error,omitempty"`
}

func (c *checkRunner) run(ctx context.Context, args []string) error {
	if len(args) != 2 || args[0] == "-" && args[1] == "-" {
		return errors.New("check takes a board and its moves, each in quotes if it has spaces; only one can be -")
	}
	if c.timeout > 0 && !c.optimal {
		return errors.New("--timeout needs --optimal")
	}
	if err := errors.Join(c.printer.prepare(record.Columns[gradeRecord]()), c.boards.parseGoal(ctx)); err != nil {
		return err
	}
	if c.optimal {
		c.solver = c.newSolver(c.solverFlags)
	}
	items := slices.Collect(c.boards.All(ctx, c.stdin, args[:1]))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case len(items) == 1:
		return c.checkOne(ctx, items[0], args[1])
	}
	return c.checkEach(ctx, items, args[1])
}

func (c *checkRunner) newAttempt(b *npuzzle.Board) *grade.Attempt {
	p := &c.printer
	keepMoves := c.optimal || p.steps || p.svgFile != "" || p.style.Compact
	return grade.NewAttempt(b, p.style.Notation, p.metric, keepMoves)
}

// checkOne checks a single board, whose moves may take any number of lines.
func (c *checkRunner) checkOne(ctx context.Context, item input.Item, movesArg string) error {
	if item.Err != nil {
		return c.rejectBoard(&c.printer.format, item.Board, item.Err)
	}
	attempt := c.newAttempt(item.Board)
	if err := input.ReadMoves(ctx, c.stdin, movesArg, attempt); err != nil {
		return err
	}
	return c.printGrade(ctx, attempt, "", "\n")
}

// checkEach checks several boards, with one line of moves for each.
func (c *checkRunner) checkEach(ctx context.Context, items []input.Item, movesArg string) error {
	source, err := input.Open(c.stdin, movesArg)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }() // nothing was written, so nothing can be lost
	lines, err := notation.ReadLines(ctx, source, len(items))
	if err != nil {
		return fmt.Errorf("%s: %w", source.Name, err)
	}
	for i := 0; i < len(items) && ctx.Err() == nil; i++ {
		if err := c.checkLine(ctx, i+1, items[i], source.Name, lines[i]); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// checkLine checks the board with the given number against its line from the named source.
func (c *checkRunner) checkLine(
	ctx context.Context, number int, item input.Item, sourceName string, line notation.Line,
) error {
	if item.Err != nil {
		return c.printUnreadable(number, item.Board, item.Err)
	}
	attempt := c.newAttempt(item.Board)
	if err := notation.Read(ctx, strings.NewReader(line.Text), line.Number, attempt); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return c.printUnreadable(number, item.Board, fmt.Errorf("%s: %w", sourceName, err))
	}
	return c.printGrade(ctx, attempt, fmt.Sprintf("%d. ", number), "; ")
}

// printUnreadable reports a board that could not be read, in which case b is nil, or whose moves
// could not be read.
func (c *checkRunner) printUnreadable(number int, b *npuzzle.Board, cause error) error {
	c.reportError(statusBadInput, cause)
	if !c.printer.format.wantsRecords() {
		return c.print(fmt.Sprintf("%d. not read\n", number))
	}
	r := gradeRecord{Error: cause.Error()}
	if b != nil {
		r.Board = b.Line()
	}
	return printRecord(c.app, &c.printer.format, r)
}

// printGrade prints the result of an attempt. In text output, the result starts with prefix and has
// separator between its remarks.
func (c *checkRunner) printGrade(ctx context.Context, a *grade.Attempt, prefix, separator string) error {
	p := &c.printer
	r := gradeRecord{Board: a.Start.Line(), Solved: a.Solved(), Length: a.Length()}
	remarks := []string{a.Verdict(), a.NotationHint()}
	if !r.Solved {
		c.raiseStatus(statusUnsolved)
		r.Error = message.Join("; ", remarks...)
	}
	if p.style.Compact {
		r.Moves = p.style.Format(a.Start, a.Moves())
		remarks = append(remarks, r.Moves)
	}
	if c.optimal {
		review, err := a.Review(ctx, c.solver, c.reviewTimeout(a.Start))
		r.Shortest, r.Mistakes = review.Shortest, review.Mistakes
		remarks = append(remarks, review.Summary)
		if err != nil {
			c.raiseStatus(statusUnsolved)
			r.Error = message.Join("; ", r.Error, err.Error())
			remarks = append(remarks, err.Error())
		}
	}
	if r.Solved {
		p.writeSVG(a.Start, a.Moves())
	} else if p.svgFile != "" {
		c.warn(errors.New("--svg draws only moves that solve their board"))
	}
	if p.format.wantsRecords() {
		return printRecord(c.app, &p.format, r)
	}
	if err := p.printSteps(ctx, a.Start, a.Moves()); err != nil {
		return err
	}
	return c.print(prefix + message.Join(separator, remarks...) + "\n")
}

// reviewTimeout returns the time limit for reviewing an attempt at b, or 0 for none.
func (c *checkRunner) reviewTimeout(b *npuzzle.Board) time.Duration {
	if c.timeout == 0 && cellCount(b) > maxOptimalCells {
		return largeBoardTimeout
	}
	return c.timeout
}
