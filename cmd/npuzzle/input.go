package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strings"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// boardFlags are the flags that say how to read or create boards. Rows and Cols are 0 unless --size
// is given, and Goal is nil unless parseGoal has found --goal.
type boardFlags struct {
	input.BoardReader
	goalText string
}

// defineForReading declares the flags of a command that reads boards.
func (f *boardFlags) defineForReading(flags *pflag.FlagSet) {
	f.define(flags, "the `SIZE` of non-square boards written as a flat list: N or ROWSxCOLS")
	f.definePairs(flags)
}

// defineForCreating declares the flags of a command that creates boards.
func (f *boardFlags) defineForCreating(flags *pflag.FlagSet) {
	f.define(flags, "the `SIZE` of the board: N or ROWSxCOLS (default 4)")
}

func (f *boardFlags) define(flags *pflag.FlagSet, sizeUsage string) {
	flags.StringVar(&f.goalText, "goal", "",
		"the `GOAL` of boards that do not specify one: last (default), first, spiral or a board")
	suggest(flags, "goal", grid.Layouts...)
	flags.Func("size", sizeUsage, f.parseSize)
}

func (f *boardFlags) definePairs(flags *pflag.FlagSet) {
	flags.BoolVar(&f.Pairs, "pairs", false, "read boards in pairs: a start, then its goal")
}

func (f *boardFlags) parseSize(text string) error {
	rows, cols, isRectangle := strings.Cut(strings.ToLower(text), "x")
	if !isRectangle {
		cols = rows
	}
	if intBetween(&f.Rows, 2, npuzzle.MaxSide)(rows) != nil || intBetween(&f.Cols, 2, npuzzle.MaxSide)(cols) != nil {
		return fmt.Errorf("want N or ROWSxCOLS, with sides from 2 to %d", npuzzle.MaxSide)
	}
	return nil
}

// parseGoal sets Goal from --goal. It runs after all the flags are parsed, because a goal that is
// written as a board may need --size.
func (f *boardFlags) parseGoal(ctx context.Context) error {
	if f.goalText == "" {
		return nil
	}
	layout := npuzzle.Layout(strings.ToLower(f.goalText))
	if _, err := npuzzle.NewRect(2, 2, layout); err == nil { // it is the name of a layout
		f.Goal = layout
		return nil
	}
	reader := input.BoardReader{Rows: f.Rows, Cols: f.Cols}
	goal, err := reader.One(ctx, nil, f.goalText)
	if err != nil {
		return fmt.Errorf("--goal is not last, first, spiral or a board: %w", err)
	}
	f.Goal = goal.Board
	return nil
}

// solvedBoard returns a board at its goal. Its size is --size, or else that of --goal, or else 4x4.
func (f *boardFlags) solvedBoard() (*npuzzle.Board, error) {
	const defaultSide = 4
	rows, cols := cmp.Or(f.Rows, defaultSide), cmp.Or(f.Cols, defaultSide)
	if goal, ok := f.Goal.(*npuzzle.Board); ok && f.Rows == 0 {
		rows, cols = goal.Size()
	}
	return npuzzle.NewRect(rows, cols, f.Goal)
}

// boardsFrom returns a function that reads the boards in args, or on standard input.
func (a *app) boardsFrom(f *boardFlags, args []string) search.ReadFunc {
	isTyped := (len(args) == 0 || args[0] == "-") && input.IsTerminal(a.stdin)
	f.RefusesLonePair = len(args) <= 1 && !isTyped
	return func(ctx context.Context) iter.Seq[input.Item] { return f.All(ctx, a.stdin, args) }
}

func cellCount(b *npuzzle.Board) int {
	rows, cols := b.Size()
	return rows * cols
}
