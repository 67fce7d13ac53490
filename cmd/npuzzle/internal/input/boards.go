package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/notation"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/stream"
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
}

// A BoardReader reads boards from arguments. Its first four fields are those of npuzzle.Reader.
type BoardReader struct {
	Rows, Cols int
	Goal       npuzzle.Goal
	Pairs      bool

	// RefusesLonePair makes it an error if an argument is two boards that are more likely a start and its
	// goal, unless Pairs or Goal says which they are.
	RefusesLonePair bool
}

// All yields the boards in args, or in stdin if there are no arguments, until ctx is done. A board
// that cannot be read is yielded as an error, and reading continues.
func (r *BoardReader) All(ctx context.Context, stdin io.Reader, args []string) iter.Seq[Item] {
	if len(args) == 0 {
		args = []string{"-"}
	}
	return stream.Cancellable(ctx, func(yield func(Item) bool) {
		for _, arg := range args {
			for item := range r.read(stdin, arg, false) {
				if !yield(item.Item) {
					return
				}
			}
		}
	})
}

// One is like All, but returns an error unless the input is exactly one valid board.
func (r *BoardReader) One(ctx context.Context, stdin io.Reader, args ...string) (*npuzzle.Board, error) {
	if len(args) > 1 {
		return nil, errors.New("expected one board; put it in quotes if it contains spaces")
	}
	if len(args) == 0 {
		args = []string{"-"}
	}
	var board *npuzzle.Board
	for item := range r.All(ctx, stdin, args) {
		if item.Err != nil {
			return nil, item.Err
		}
		if board != nil {
			return nil, fmt.Errorf("%s contains several boards, but one is expected; "+
				"for a start and its goal, use --pairs", message.Truncate(args[0]))
		}
		board = item.Board
	}
	return board, ctx.Err()
}

// A scanned is an Item, with where it came from.
type scanned struct {
	Item
	source string
	line   int
	record *syntax.Record // nil unless it is a record
}

// read yields the boards of one argument. It continues after a parse error, but not after any other.
func (r *BoardReader) read(stdin io.Reader, arg string, readsAnswers bool) iter.Seq[scanned] {
	return func(yield func(scanned) bool) {
		in, err := Open(stdin, arg)
		if err != nil {
			yield(scanned{Item: Item{Err: err}})
			return
		}
		defer func() { _ = in.Close() }() // nothing was written, so nothing can be lost
		scanner := text.NewScanner(source.New(in))
		scanner.Size, scanner.Pairs = grid.Shape{Rows: r.Rows, Cols: r.Cols}, r.Pairs
		scanner.HasDefaultGoal, scanner.RefusesLonePair = r.Goal != nil, r.RefusesLonePair
		scanner.ReadsAnswers = readsAnswers
		for first := true; ; first = false {
			b, err := scanner.Next()
			if errors.Is(err, io.EOF) {
				if !first {
					return
				}
				err = errors.New("no board found")
			}
			fatal := err != nil && !errors.As(err, new(*syntax.Error))
			s := scanned{source: in.Name, record: b.Record}
			if err == nil {
				s.line = b.Line
				s.Board, err = r.boardOf(b)
			}
			if err != nil {
				s.Err = in.wrapError(notation.AsParseError(err, npuzzle.ErrInvalidBoard))
			}
			if !yield(s) || fatal {
				return
			}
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
