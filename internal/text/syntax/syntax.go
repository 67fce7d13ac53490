// Package syntax has the types that all the parsers of boards return, and the names that they recognise.
package syntax

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// MaxText is the most bytes of UTF-8 that one board, line or record may take.
const MaxText = 4 << 20

// TooMuchText is the cause of the error for text that exceeds MaxText.
const TooMuchText = "a board may take at most 4 MiB of text"

// NotText is the cause of the error for bytes that are not text, where a cell or a move should be.
const NotText = "this text is not UTF-8; save the file as UTF-8"

// GiveTheGoal ends the cause of an error that an explicit default goal would settle.
const GiveTheGoal = "give the goal with --goal, or as the Reader's Goal"

// A Position is a line and a column, each counted from 1. Columns count characters, not bytes.
type Position struct{ Line, Column int }

// NewError returns an error at p.
func (p Position) NewError(cause string) *Error { return &Error{Position: p, Cause: cause} }

// An Error describes a mistake in the text of one board.
type Error struct {
	Position
	Cause string
	Kind  error // nil, or a value that callers can test for
}

// Unwrap returns e.Kind.
func (e *Error) Unwrap() error { return e.Kind }

// Error returns the cause, without the position.
func (e *Error) Error() string { return e.Cause }

// A Grid is an arrangement that has each tile once, with 0 for the blank.
type Grid struct {
	grid.Shape
	Position
	Tiles []uint16

	IsFlat      bool // it was written as one list, which does not show its shape
	IsMultiline bool
}

// Equal reports whether two grids have the same shape and tiles.
func (g *Grid) Equal(other *Grid) bool {
	return g.Shape == other.Shape && slices.Equal(g.Tiles, other.Tiles)
}

// IsOtherShape reports whether rows and cols describe a board with as many cells as shape, but other sides.
func IsOtherShape(rows, cols int, shape grid.Shape) bool {
	return rows > 1 && cols > 1 && rows != shape.Rows && shape.Cells()%rows == 0 && shape.Cells()/rows == cols
}

// A Goal is either an arrangement or one of [grid.Layouts]. The zero Goal means that the text gives none.
type Goal struct {
	Grid   *Grid
	Layout string
}

// LayoutNamed returns the layout that text names, in any letter case.
func LayoutNamed(text string) (_ Goal, ok bool) {
	for _, layout := range grid.Layouts {
		if strings.EqualFold(strings.TrimSpace(text), layout) {
			return Goal{Layout: layout}, true
		}
	}
	return Goal{}, false
}

// IsZero reports whether the text gives no goal.
func (g Goal) IsZero() bool { return g == Goal{} }

// Equal reports whether two goals are the same on a board of the given shape.
func (g Goal) Equal(other Goal, shape grid.Shape) bool {
	arranged := func(g Goal) *Grid { return cmp.Or(g.Grid, &Grid{Shape: shape, Tiles: shape.Arrange(g.Layout)}) }
	return arranged(g).Equal(arranged(other))
}

// A Board is a grid and its goal.
type Board struct {
	*Grid
	Goal Goal

	// Doubt, if not nil, points to text that was skipped but may have been meant as the goal. It becomes
	// the board's error, unless the board gets a goal from the input or from the caller.
	Doubt *Error
	// Record is nil unless the board came from a row of CSV or a JSON object.
	Record *Record
}

// A Record holds the fields of a record that do not describe the puzzle.
type Record struct {
	ID      json.RawMessage // nil if it has none
	Answers []Field         // those whose names say that they are a solution
}

// A Result is a board or, if Err is not nil, the error that stands in its place.
type Result struct {
	Board Board
	Err   *Error
}

// Only returns the board of a text that must hold exactly one, given its first results. The subject
// names the text in a message.
func Only(subject string, results []Result) (Board, *Error) {
	switch {
	case len(results) == 0:
		return Board{}, Position{Line: 1, Column: 1}.NewError(subject + " holds no board")
	case results[0].Err != nil:
		return Board{}, results[0].Err
	case len(results) == 1:
		return results[0].Board, nil
	case results[1].Err != nil:
		return Board{}, results[1].Err
	}
	return Board{}, results[1].Board.NewError("a second board starts here; use a Reader to read several")
}

// ErrSecondArrow is wrapped by the error for a chain of boards, such as "A -> B -> C".
var ErrSecondArrow = errors.New("a line can have only one arrow, before a goal; write a sequence of boards " +
	"one to a line, without arrows")

// A Field is a named value in a CSV or JSON record.
type Field struct {
	Name     string
	Text     string // a string without its quotes, "" for null, or any other JSON value as it was written
	Position        // of the start of Text
}

// Quote returns text in quotes for a message. Long text is cut short.
func Quote(text string) string {
	const maxRunes = 24
	quoted := strconv.Quote(fmt.Sprintf("%.*s", maxRunes, text))
	if utf8.RuneCountInString(text) > maxRunes {
		quoted += "..."
	}
	return quoted
}
