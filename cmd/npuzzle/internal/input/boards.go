package input

import (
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

// A BoardReader reads boards from arguments. Its first four fields are those of npuzzle.Reader.
type BoardReader struct {
	Rows, Cols int
	Goal       npuzzle.Goal
	Pairs      bool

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
	scanner := text.NewScanner(source.New(in))
	scanner.Size, scanner.Pairs = grid.Shape{Rows: r.Rows, Cols: r.Cols}, r.Pairs
	scanner.HasDefaultGoal, scanner.RefusesLonePair = r.Goal != nil, r.RefusesLonePair
	scanner.ReadsAnswers = r.ReadsAnswers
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
		if err == nil {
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

// boardOf returns a board that has been scanned. Its goal is r.Goal unless its text gives another.
func (r *BoardReader) boardOf(scanned syntax.Board) (*npuzzle.Board, error) {
	var goalTiles []uint16
	if scanned.Goal.Grid != nil {
		goalTiles = scanned.Goal.Grid.Tiles
	}
	b, err := npuzzle.Parse(oneline.Format(scanned.Tiles, scanned.Cols, scanned.Goal.Layout, goalTiles))
	if err == nil && scanned.Goal.IsZero() && r.Goal != nil {
		err = b.SetGoal(r.Goal)
	}
	if err != nil {
		return nil, &npuzzle.ParseError{Line: scanned.Line, Column: scanned.Column, Err: err}
	}
	return b, nil
}
