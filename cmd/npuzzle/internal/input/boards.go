package input

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text"
	"github.com/npuzzle/npuzzle/internal/text/oneline"
	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// An Item is a board from the input, or the error that was found in its place.
type Item struct {
	Board *npuzzle.Board
	Err   error

	Record *syntax.Record // nil unless the item is a row of CSV or a JSON object
	Source string         // how messages refer to its argument
	Line   int            // where its board starts
}

// ID returns the ID of the item's record, or nil.
func (i Item) ID() json.RawMessage {
	if i.Record == nil {
		return nil
	}
	return i.Record.ID
}

// A BoardReader reads boards from arguments.
type BoardReader struct {
	Rows, Cols int // as in npuzzle.Reader
	Pairs      bool

	Goal  syntax.Goal   // of the boards that give none
	Costs *syntax.Costs // likewise
	Only  []int         // if not nil, the only tiles that each goal names, in order

	// RefusesLonePair makes it an error if an argument is two boards that are more likely a start and its
	// goal, unless Pairs or Goal says which they are.
	RefusesLonePair bool
	// ReadsAnswers is true if the caller reads the answer of each record.
	ReadsAnswers bool
}

// All yields the boards in args, or in stdin if there are no arguments, until ctx is done. A board
// that cannot be read is yielded as an error, and reading continues.
func (r *BoardReader) All(ctx context.Context, stdin io.Reader, args []string) iter.Seq[Item] {
	if len(args) == 0 {
		args = []string{"-"}
	}
	return Cancellable(ctx, func(yield func(Item) bool) {
		for rest, more := args, true; more && len(rest) > 0; {
			more = r.read(stdin, &rest, yield)
		}
	})
}

// One is like All, but returns an error unless the input is exactly one valid board.
func (r *BoardReader) One(ctx context.Context, stdin io.Reader, args ...string) (only Item, _ error) {
	if len(args) > 2 || len(args) == 2 && !r.Pairs {
		return Item{}, errors.New("expected one board; put it in quotes if it contains spaces")
	}
	for item := range r.All(ctx, stdin, args) {
		if item.Err != nil {
			return Item{}, item.Err
		}
		if only.Board != nil {
			return Item{}, fmt.Errorf("%s contains several boards, but one is expected; "+
				"for a start and its goal, use --pairs", item.Source)
		}
		only = item
	}
	return only, ctx.Err()
}

// read takes the first of args, and yields its boards. Under Pairs it takes the second too, if the first
// is only a start. It continues after a parse error, but not after any other, and reports whether yield
// wants more.
func (r *BoardReader) read(stdin io.Reader, args *[]string, yield func(Item) bool) bool {
	in, err := Open(stdin, (*args)[0])
	if *args = (*args)[1:]; err != nil {
		return yield(Item{Err: err})
	}
	defer func() { _ = in.Close() }() // nothing was written, so nothing can be lost
	scanner := r.newScanner(in)
	scanner.NextSource = func() *source.Source {
		if len(*args) == 0 {
			return nil
		}
		next, err := Open(stdin, (*args)[0])
		if err != nil { // It is reported when that argument's turn comes.
			return nil
		}
		_ = in.Close()
		in, *args, scanner.NextSource = next, (*args)[1:], nil
		return source.New(in)
	}
	for first := true; ; first = false {
		b, err := scanner.Next()
		if errors.Is(err, io.EOF) {
			return !first || yield(Item{Err: in.WrapError(errors.New("no board found"))})
		}
		fatal := err != nil && !errors.As(err, new(*syntax.Error))
		item := Item{Source: in.Name, Record: b.Record}
		if b.Grid != nil { // If there is an error too, the board is loose, and r.Goal may settle that.
			item.Line = b.Line
			item.Board, err = r.boardOf(b)
		}
		if err != nil {
			item.Err = in.WrapError(AsParseError(err, npuzzle.ErrInvalidBoard))
		}
		if more := yield(item); !more || fatal {
			return more
		}
	}
}

func (r *BoardReader) newScanner(in io.Reader) *text.Scanner {
	scanner := text.NewScanner(source.New(in))
	scanner.Size, scanner.Pairs = grid.Shape{Rows: r.Rows, Cols: r.Cols}, r.Pairs
	scanner.HasDefaultGoal, scanner.RefusesLonePair = !r.Goal.IsZero(), r.RefusesLonePair
	scanner.ReadsAnswers = r.ReadsAnswers
	return scanner
}

// boardOf returns a board that has been scanned, with what r adds to its text.
func (r *BoardReader) boardOf(b syntax.Board) (*npuzzle.Board, error) {
	var mistake *syntax.Error
	if b.Goal.IsZero() {
		b, mistake = b.WithGoal(r.Goal)
	}
	if b.Costs = cmp.Or(b.Costs, r.Costs); mistake == nil {
		mistake = b.Costs.Check(b.Tiles)
	}
	if mistake == nil && r.Only != nil {
		goal := *cmp.Or(b.Goal.Grid, &syntax.Grid{Tiles: b.Arrange(cmp.Or(b.Goal.Layout, grid.Layouts[0]))})
		var cause string
		if goal.Open, cause = syntax.OpenExcept(goal.Tiles, goal.Open, r.Only); cause != "" {
			mistake = b.NewError("--only: " + cause)
		}
		b.Goal = syntax.Goal{Grid: &goal}
	}
	if mistake != nil {
		if b.Loose == nil || mistake.Position != b.Loose.Err.Position { // It may have a position in a flag's text.
			mistake = b.NewError(mistake.Cause)
		}
		return nil, mistake
	}
	return npuzzle.Parse(oneline.Format(b.Grid, b.Goal, b.Costs))
}

// ReadGoal returns the goal in an argument, which is a layout's name, or a board as text or in a file.
func (r *BoardReader) ReadGoal(arg string) (syntax.Goal, error) {
	if layout, ok := syntax.LayoutNamed(arg); ok {
		return layout, nil
	}
	in, err := Open(nil, arg)
	if err != nil {
		return syntax.Goal{}, err
	}
	defer func() { _ = in.Close() }() // nothing was written, so nothing can be lost
	scanner := (&BoardReader{Rows: r.Rows, Cols: r.Cols}).newScanner(in)
	scanner.IsGoal = true
	b, err := scanner.Next()
	if b.Grid != nil {
		if _, err = scanner.Next(); errors.Is(err, io.EOF) {
			return syntax.Goal{Grid: b.Grid}, nil
		}
		err = cmp.Or(err, errors.New("there are several boards, but one is expected"))
	} else if errors.Is(err, io.EOF) {
		err = errors.New("no board found")
	}
	return syntax.Goal{}, in.WrapError(AsParseError(err, npuzzle.ErrInvalidBoard))
}

// Solved returns a board of a shape that is at r.Goal. It has the goal's tiles or, if that is partial, the tiles
// of an ordinary board.
func (r *BoardReader) Solved(shape grid.Shape) (*npuzzle.Board, error) {
	start := &syntax.Grid{Shape: shape, Tiles: shape.Arrange(grid.Layouts[0])}
	if goal := r.Goal.Grid; goal != nil && goal.Shape == shape {
		if tiles := goal.AsStart(); syntax.CheckBlanks(tiles.Tiles) == "" {
			start = tiles
		}
		start.IsLetters = goal.IsLetters
	}
	b, err := r.boardOf(syntax.Board{Grid: start})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", npuzzle.ErrInvalidBoard, err)
	}
	return b.Goal(), nil
}
