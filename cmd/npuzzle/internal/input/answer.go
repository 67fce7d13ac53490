package input

import (
	"context"
	"errors"
	"fmt"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// An Answer is one of several boards, with the text of a solution. If the board was read but there is no
// such text, Board and Err are both set.
type Answer struct {
	Item
	text       string
	origin     string // how messages refer to the text
	lineOffset int    // the number of lines of the origin that come before the text
}

// Play plays the solution in attempt.
func (a Answer) Play(ctx context.Context, attempt *grade.Attempt) error {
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
