package npuzzle

import (
	"errors"
	"fmt"
	"io"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/freeform"
)

// A Reader reads many boards from a stream, in the manner of encoding/csv, and in
// constant memory. It takes boards as people write and save them:
//
//   - the one-line form of [Board.Line], and the grid of [Board.String];
//   - other grids: with spaces, commas, semicolons, tabs, bars or boxes, and perhaps
//     a title, a size or a count above;
//   - flat lists, one to a line, perhaps numbered; digits such as 413726058; hex;
//   - nested lists, as JSON, Python, Go and C write them.
//
// The blank is 0, a mark such as _ or x, an empty cell, or the number after the
// last tile. A goal follows "->", or has a label such as "Goal:". "#" starts a comment.
// The text is UTF-8, UTF-16 or Windows-1252, at most 4 MiB for one board. Text with two
// readings is an error that says what to add. docs/input.md has the full rules.
//
// Read returns as soon as it has a line that can only be a whole board. Any other
// board waits for what follows it, which may be another row, or its goal.
type Reader struct {
	// Rows and Cols give the size of flat lists; a grid shows its own. With both 0,
	// a flat list must be square. With one 0, that one is found from the length.
	Rows, Cols int

	// Goal is for boards that name none; nil means BlankLast.
	Goal Goal

	// Pairs makes every second board the goal of the one before, whatever their labels. They may
	// also be the two halves of a line. A board with a goal after "->" is a pair by itself, and an odd
	// board left over is an error.
	Pairs bool

	scanner *freeform.Scanner
	last    freeform.Position // of the last board
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	if r == nil {
		return new(Reader)
	}
	return &Reader{scanner: freeform.NewScanner(r)}
}

// Read returns the next board. After a *[ParseError], the next call goes on with
// the following board. Any other error is final, and is [io.EOF] at the end.
func (r *Reader) Read() (*Board, error) {
	if r.scanner == nil {
		return nil, io.EOF
	}
	for _, side := range []int{r.Rows, r.Cols} {
		if side < 0 || side == 1 || side > MaxSide {
			return nil, invalid(fmt.Sprintf("the Reader has Rows %d and Cols %d, but each is 0 or from 2 to %d",
				r.Rows, r.Cols, MaxSide))
		}
	}
	r.scanner.Size = grid.Shape{Rows: r.Rows, Cols: r.Cols}
	r.scanner.Pairs = r.Pairs
	read, err := r.scanner.Next()
	if fault := (*freeform.Error)(nil); errors.As(err, &fault) {
		return nil, &ParseError{fault.Line, fault.Column, invalid(fault.Cause)}
	}
	if err != nil {
		return nil, err
	}
	r.last = read.Position
	goal, err := r.goalOf(read)
	if err != nil {
		return nil, &ParseError{read.Line, read.Column, err}
	}
	return newBoard(read.Tiles, goal), nil
}

func (r *Reader) goalOf(read freeform.Board) (*goalState, error) {
	switch {
	case read.Goal != nil:
		return newGoalState(read.Shape, read.Goal.Tiles), nil
	case read.Layout != "":
		return resolve(Layout(read.Layout), read.Shape)
	}
	return resolve(r.Goal, read.Shape)
}
