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

	// Grid, if not nil, is another reading of the text, which is valid with a goal that matches. It is loose.
	Grid *Grid
}

// Unwrap returns e.Kind.
func (e *Error) Unwrap() error { return e.Kind }

// Error returns the cause, without the position.
func (e *Error) Error() string { return e.Cause }

// MaxTile is the highest number of a tile.
const MaxTile = 1<<16 - 1

// TileName returns "the blank" for 0, and otherwise a name such as "tile 4".
func TileName(tile int) string {
	if tile == 0 {
		return "the blank"
	}
	return fmt.Sprint("tile ", tile)
}

// A Grid is an arrangement of tiles, with 0 for the blank. It has each tile once, unless it is loose or has been
// returned by [Match].
type Grid struct {
	grid.Shape
	Position
	Tiles []uint16
	Open  []bool // for a partial goal, which cells accept any tile; otherwise nil

	IsFlat      bool // it was written as one list, which does not show its shape
	IsMultiline bool
	IsLetters   bool // its tiles were written as letters, from a for 1

	Loose *Loose
}

// Equal reports whether two grids have the same shape and tiles.
func (g *Grid) Equal(other *Grid) bool {
	return g.Shape == other.Shape && slices.Equal(g.Tiles, other.Tiles) && slices.Equal(g.Open, other.Open)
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

// WithGoal returns b with a goal, or an error if that does not suit it. The zero Goal is for a board whose text
// gives none. If b is loose, the error then offers its grid.
func (b Board) WithGoal(goal Goal) (_ Board, err *Error) {
	switch b.Goal = goal; {
	case goal.Grid != nil && goal.Grid.Shape != b.Shape:
		err = goal.Grid.NewError(fmt.Sprintf("the goal is %v, but the board is %v", goal.Grid.Shape, b.Shape))
		if goal.Grid.Loose != nil && !goal.Grid.HasMarks() && b.Loose == nil {
			err = goal.Grid.Loose.Err.plain()
		}
	case goal.Grid != nil:
		var start *Grid
		if start, b.Goal.Grid, err = Match(b.Grid, goal.Grid); err == nil {
			b.Grid = start
		}
	case b.Loose != nil && goal.IsZero():
		err = b.Loose.Err
	case b.Loose != nil:
		err = b.Loose.Err.plain()
	}
	return b, err
}

// A Board is a grid and its goal.
type Board struct {
	*Grid
	Goal  Goal
	Costs *Costs // nil if the text gives none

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
	case len(results) == 1:
		return results[0].Board, results[0].Err
	case results[0].Err != nil:
		return Board{}, results[0].Err.plain()
	case results[1].Err != nil:
		return Board{}, results[1].Err.plain()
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

// OpenExcept returns which cells of a goal are open if it names only the given tiles, which are sorted. The
// cells that are open already may be nil. If the goal does not name one of the tiles, it returns the cause of
// an error.
func OpenExcept(goal []uint16, open []bool, tiles []int) (_ []bool, cause string) {
	tiles = slices.Compact(slices.Clone(tiles))
	result, isNamed := make([]bool, len(goal)), make([]bool, len(tiles))
	for cell, tile := range goal {
		i, found := slices.BinarySearch(tiles, int(tile))
		if result[cell] = !found || open != nil && open[cell]; !result[cell] {
			isNamed[i] = true
		}
	}
	if i := slices.Index(isNamed, false); i >= 0 {
		return nil, fmt.Sprintf("%s cannot be kept in the goal, which does not name it", TileName(tiles[i]))
	}
	return result, ""
}

// CheckBlanks returns the cause of an error unless the tiles have exactly one blank.
func CheckBlanks(tiles []uint16) (cause string) {
	first := slices.Index(tiles, 0)
	switch {
	case first < 0:
		return "the board has no blank"
	case slices.Contains(tiles[first+1:], 0):
		return SeveralBlanks
	}
	return ""
}

// SeveralBlanks is the cause of the error for a board with more than one blank.
const SeveralBlanks = "the blank appears twice, and boards with several blanks are not supported"
