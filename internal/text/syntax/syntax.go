// Package syntax has the types that all the parsers of boards return.
package syntax

import (
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// MaxText is the most bytes of UTF-8 that one board, line or record may take.
const MaxText = 4 << 20

// TooMuchText is the cause of the error for text that exceeds MaxText.
const TooMuchText = "a board may take at most 4 MiB of text"

// Layouts lists the names of the standard goals.
var Layouts = []string{"last", "first", "spiral"}

// A Position is a line and a column, each counted from 1. Columns count characters, not bytes.
type Position struct{ Line, Column int }

// NewError returns an error at p.
func (p Position) NewError(cause string) *Error { return &Error{p, cause} }

// An Error describes a mistake in the text of one board.
type Error struct {
	Position
	Cause string
}

// Error returns the cause, without the position.
func (e *Error) Error() string { return e.Cause }

// A Grid is an arrangement that has each tile once, with 0 for the blank.
type Grid struct {
	grid.Shape
	Position
	Tiles []uint16
}

// A Goal is either an arrangement or one of the Layouts. The zero Goal means that the text gives none.
type Goal struct {
	Grid   *Grid
	Layout string
}

// A Board is a grid and its goal.
type Board struct {
	*Grid
	Goal Goal

	// IsRecord is true if the board came from a row of CSV or a JSON object.
	IsRecord bool
	// Answers holds the fields of a CSV or JSON record whose names say that they are a solution.
	Answers []Field
}

// SecondArrow is the cause of the error for a chain of boards, such as "A -> B -> C".
const SecondArrow = "a line can have only one arrow, before a goal; write a sequence of boards one to a line, " +
	"without arrows"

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
