package grade

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// An Answer is one of several boards, with the text of a solution. If the board was read but there is no
// such text, Board and Err are both set.
type Answer struct {
	input.Item
	text       string
	origin     string // how messages refer to the text
	lineOffset int    // the number of lines of the origin that come before the text
}

// Play plays the solution in attempt.
func (a Answer) Play(ctx context.Context, attempt *Attempt) error {
	err := attempt.Read(ctx, source.FromString(a.text))
	if err == nil {
		return nil
	}
	var parseErr *npuzzle.ParseError
	if errors.As(err, &parseErr) {
		parseErr.Line += a.lineOffset
	}
	return fmt.Errorf("%s: %w", a.origin, err)
}

// ReadMoves plays the solution that arg refers to in a.
func ReadMoves(ctx context.Context, stdin io.Reader, arg string, a *Attempt) error {
	in, err := input.Open(stdin, arg)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }() // nothing was written, so nothing can be lost
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if err := a.Read(ctx, source.New(input.NewReader(ctx, in))); err != nil {
		return in.WrapError(err)
	}
	return nil
}
