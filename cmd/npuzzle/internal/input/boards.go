package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/stream"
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

	// OnPossiblePair, if not nil, is called after reading a single argument that looks like a start
	// followed by its goal, although Pairs is not set. It is called from another goroutine.
	OnPossiblePair func()
}

// All yields the boards in args, or in stdin if there are no arguments, until ctx is done. A board
// that cannot be read is yielded as an error, and reading continues.
func (r *BoardReader) All(ctx context.Context, stdin io.Reader, args []string) iter.Seq[Item] {
	if len(args) == 0 {
		args = []string{"-"}
	}
	return stream.Cancellable(ctx, func(yield func(Item) bool) {
		var firstThree []*npuzzle.Board // enough to know whether there were exactly two
		for _, arg := range args {
			for item := range r.read(stdin, arg) {
				if len(firstThree) < 3 {
					firstThree = append(firstThree, item.Board.Clone())
				}
				if !yield(item) {
					return
				}
			}
		}
		if r.OnPossiblePair != nil && len(args) == 1 && r.looksLikePair(firstThree) {
			r.OnPossiblePair()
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

// read yields the boards of one argument. It continues after a parse error, but not after any other.
func (r *BoardReader) read(stdin io.Reader, arg string) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		source, err := Open(stdin, arg)
		if err != nil {
			yield(Item{Err: err})
			return
		}
		defer func() { _ = source.Close() }() // nothing was written, so nothing can be lost
		reader := npuzzle.NewReader(source)
		reader.Rows, reader.Cols, reader.Goal, reader.Pairs = r.Rows, r.Cols, r.Goal, r.Pairs
		for first := true; ; first = false {
			b, err := reader.Read()
			if errors.Is(err, io.EOF) {
				if !first {
					return
				}
				err = errors.New("no board found")
			}
			if err != nil {
				err = source.wrapError(err)
			}
			fatal := err != nil && !errors.As(err, new(*npuzzle.ParseError))
			if !yield(Item{Board: b, Err: err}) || fatal {
				return
			}
		}
	}
}

// looksLikePair reports whether boards is exactly two boards of one size, both with the default goal.
func (r *BoardReader) looksLikePair(boards []*npuzzle.Board) bool {
	if r.Pairs || len(boards) != 2 || boards[0] == nil || boards[1] == nil {
		return false
	}
	rows, cols := boards[0].Size()
	goal, err := npuzzle.NewRect(rows, cols, r.Goal)
	return err == nil && boards[0].Goal().Equal(goal) && boards[1].Goal().Equal(goal)
}
