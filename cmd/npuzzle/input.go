package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// boardFlags are the flags that say how to read or create boards. Rows and Cols are 0 unless --size
// is given, and Goal is zero unless parseGoal has found --goal.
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
		"the `GOAL` of boards that do not specify one: last (default), first, spiral, or a board with * for any tile")
	suggest(flags, "goal", grid.Layouts...)
	flags.Func("size", sizeUsage, f.parseSize)
	flags.Func("costs", "the `COSTS` of tiles on boards that give none: heavy (its number) or as in '4=30 8=30'",
		f.parseCosts)
	suggest(flags, "costs", "heavy")
	flags.Func("only", "keep only these `TILES` in each goal, as in '1 2 3 4'; 0 is the blank", f.parseOnly)
}

func (f *boardFlags) parseCosts(text string) error {
	var err *syntax.Error
	if f.Costs, err = syntax.ParseCosts(text, syntax.Position{}); err != nil {
		return err
	}
	return nil
}

func (f *boardFlags) parseOnly(text string) error {
	f.Only = nil
	for word := range strings.FieldsFuncSeq(text, isListSeparator) {
		var tile int
		if err := intBetween(&tile, 0, syntax.MaxTile)(word); err != nil {
			return err
		}
		f.Only = append(f.Only, tile)
	}
	if slices.Sort(f.Only); f.Only == nil {
		return errors.New("want the numbers of tiles, such as '1 2 3 4'")
	}
	return nil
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
func (f *boardFlags) parseGoal() (err error) {
	if f.goalText == "" {
		return nil
	}
	if f.Goal, err = f.ReadGoal(f.goalText); err != nil {
		return fmt.Errorf("--goal is not last, first, spiral or a board: %w", err)
	}
	return nil
}

// solvedBoard returns a board at its goal. Its size is --size, or else that of --goal, or else 4x4.
func (f *boardFlags) solvedBoard() (*npuzzle.Board, error) {
	const defaultSide = 4
	shape := grid.Shape{Rows: cmp.Or(f.Rows, defaultSide), Cols: cmp.Or(f.Cols, defaultSide)}
	if f.Goal.Grid != nil && f.Rows == 0 {
		shape = f.Goal.Grid.Shape
	}
	return f.Solved(shape)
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
