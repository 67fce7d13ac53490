package npuzzle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	boardtext "github.com/npuzzle/npuzzle/internal/text"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// Parse reads one board from text such as "4 1 3/7 2 6/0 5 8". It accepts every form that a [Reader]
// does, but the text must contain exactly one board. Any error is a *[ParseError] that wraps
// [ErrInvalidBoard].
func Parse(text string) (*Board, error) {
	scanned, err := boardtext.Parse(text)
	if err != nil {
		return nil, parseErrorAt(err.Position, invalidBoard(err.Cause))
	}
	return scannedBoard(scanned, BlankLast)
}

// MustParse is like [Parse], but panics on an error. It is meant for boards written in source code.
func MustParse(text string) *Board {
	b, err := Parse(text)
	if err != nil {
		panic("npuzzle: MustParse: " + err.Error())
	}
	return b
}

// ParseMoves reads a list of moves written as letters ("UULDR"), words ("up, left") or arrows, in
// upper or lower case. A move may be followed directly by a repeat count of up to 255 ("u2 l d r").
// Moves may be separated by spaces, commas, semicolons, quotes, brackets or "->", and "#" starts a
// comment. An arrow between words separates them: "right → down" is two moves, but "↑→→" is three. Text
// with no moves gives an empty list.
//
// The list may be numbered, bulleted or labelled ("Answer: RR"), and may have Markdown's emphasis, a
// closing full stop, or its length on a line before it. Moves are never picked out of prose, and tile
// numbers need a board, so both are errors. The full rules are in docs/input.md.
//
// Each move is read as the direction of the blank. Speed-solvers and their tools write the direction
// of the tile instead; to read their notation, call [Moves.Opposite] on the result.
//
// A list may have at most 128 million moves. Any error is a *[ParseError] that wraps
// [ErrIllegalMove].
func ParseMoves(text string) (Moves, error) {
	moves, err := movetext.Parse[Move](text)
	var syntaxErr *syntax.Error
	if errors.As(err, &syntaxErr) {
		return nil, parseErrorAt(syntaxErr.Position, fmt.Errorf("%w: %s", ErrIllegalMove, syntaxErr.Cause))
	}
	return moves, err
}

// A Reader reads a sequence of boards from a stream, in the manner of encoding/csv. Its memory use
// does not grow with the number of boards. It accepts most forms in which people write and save them:
//
//   - the one-line form of [Board.Line], and the grid of [Board.String];
//   - other grids, whose cells are separated by spaces, commas, semicolons, tabs, bars or box-drawing
//     characters, optionally below a title, a size or a count of boards;
//   - flat lists of tiles, one board on each line, optionally numbered;
//   - strings of decimal or hex digits, such as 413726058;
//   - nested lists, as written in JSON, Python, Go and C;
//   - CSV with a header, and JSON objects, whose board and goal are found by the names of their fields.
//
// The blank may be written as 0, as a mark such as _ or x, as an empty cell, or as the number after
// the last tile. A goal either follows "->" or has a label such as "Goal:". A "#" starts a comment.
// Costs, open cells and repeated tiles are written as by [Board.Line]; tiles may repeat only if the goal is
// written out, in the text or as the Reader's Goal.
// The text is UTF-8, or UTF-16 with a byte order mark, and one board may take up to 4 MiB. Text is
// skipped only if it cannot change the puzzle. Anything else is read, or gives an error that says what
// to do. The full rules are in docs/input.md.
//
// If a line can only be a complete board, Read returns it without waiting for more input. For any
// other board, Read waits for the text that follows, which might be another row or the board's goal.
// A goal that arrives after its board has been returned is an error.
type Reader struct {
	// Rows and Cols give the size of boards that are written as flat lists. They do not apply to
	// grids, which show their own size. If both are 0, a flat list must be a square board. If one is
	// 0, it is computed from the length of the list.
	Rows, Cols int

	// Goal is the goal of boards whose text does not give one. If it is nil, BlankLast is used, and
	// a record that has no goal is an error if one of its other fields may have been meant as one.
	Goal Goal

	// Pairs makes every second board the goal of the board before it, regardless of their labels. The
	// two may also be the two halves of one line. A board with a goal after "->" counts as a complete
	// pair. A board that is left without a partner is an error.
	Pairs bool

	scanner *boardtext.Scanner
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	if r == nil {
		return new(Reader)
	}
	return &Reader{scanner: boardtext.NewScanner(source.New(r))}
}

// Read returns the next board, or [io.EOF] at the end of the input. After a *[ParseError], the next
// call continues with the following board. Any other error is final.
func (r *Reader) Read() (*Board, error) {
	if r.scanner == nil {
		return nil, io.EOF
	}
	for _, side := range []int{r.Rows, r.Cols} {
		if side < 0 || side == 1 || side > MaxSide {
			return nil, invalidBoard(fmt.Sprintf(
				"the Reader has Rows %d and Cols %d, but each must be 0 or from 2 to %d", r.Rows, r.Cols, MaxSide))
		}
	}
	r.scanner.Size = grid.Shape{Rows: r.Rows, Cols: r.Cols}
	r.scanner.Pairs, r.scanner.HasDefaultGoal = r.Pairs, r.Goal != nil
	scanned, err := r.scanner.Next()
	var syntaxErr *syntax.Error
	if errors.As(err, &syntaxErr) {
		if b := r.looseBoard(scanned, syntaxErr); b != nil {
			return b, nil
		}
		return nil, parseErrorAt(syntaxErr.Position, invalidBoard(syntaxErr.Cause))
	}
	if err != nil {
		return nil, err
	}
	return scannedBoard(scanned, r.Goal)
}

// looseBoard returns a board that does not have each tile once, if that is its only mistake and r.Goal is written
// out with matching tiles. Otherwise it returns nil.
func (r *Reader) looseBoard(scanned syntax.Board, mistake *syntax.Error) *Board {
	if mistake.Grid == nil {
		return nil
	}
	goal, err := arrange(r.Goal, scanned.Shape)
	scanned.Grid = scanned.AsStart()
	if err != nil || goal.isLayout ||
		syntax.CheckBlanks(scanned.Tiles) != "" || scanned.Costs.Check(scanned.Tiles) != nil {
		return nil
	}
	b, _ := scannedBoard(scanned, r.Goal)
	return b
}

// scannedBoard returns the Board that was scanned. If its text gives no goal, it has defaultGoal.
func scannedBoard(scanned syntax.Board, defaultGoal Goal) (b *Board, err error) {
	if scanned.Goal.Layout != "" {
		defaultGoal = Layout(scanned.Goal.Layout)
	}
	var goal arrangement
	if g := scanned.Goal.Grid; g != nil {
		goal = arrangement{numbers: g.Tiles, open: g.Open}
	} else {
		goal, err = arrange(defaultGoal, scanned.Shape)
	}
	if err == nil {
		b, err = boardWithGoal(scanned.Shape, scanned.Tiles, goal)
	}
	if err == nil && scanned.Costs != nil {
		err = b.SetCosts(scanned.Costs.Of)
	}
	if err != nil {
		return nil, parseErrorAt(scanned.Position, err)
	}
	return b, nil
}

func parseErrorAt(position syntax.Position, err error) *ParseError {
	return &ParseError{Line: position.Line, Column: position.Column, Err: err}
}

// UnmarshalText replaces b, including its size and goal, with the board that [Parse] reads from text.
// On error, b is unchanged.
func (b *Board) UnmarshalText(text []byte) error {
	if b == nil {
		return invalidBoard("cannot unmarshal into a nil *Board; use new(Board)")
	}
	parsed, err := Parse(string(text))
	if err != nil {
		return err
	}
	b.tiles, b.cells, b.blank, b.goal = parsed.tiles, parsed.cells, parsed.blank, parsed.goal
	return nil
}

// UnmarshalJSON is like [Board.UnmarshalText], but reads a JSON value. That is either a string, or
// lists of tiles such as [[1, 2], [3, 0]], whose goal is [BlankLast]. As is conventional, null leaves
// b unchanged.
func (b *Board) UnmarshalJSON(data []byte) error {
	text := strings.TrimSpace(string(data))
	switch {
	case text == "null":
		return nil
	case strings.HasPrefix(text, `"`):
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
	case !strings.HasPrefix(text, "["):
		return invalidBoard("in JSON a board must be a string or a list")
	}
	return b.UnmarshalText([]byte(text))
}

// UnmarshalText reads exactly one move, in any form that [ParseMoves] accepts. On error, m is
// unchanged.
func (m *Move) UnmarshalText(text []byte) error {
	moves, err := ParseMoves(string(text))
	if err != nil {
		return err
	}
	if len(moves) != 1 {
		return fmt.Errorf("%w: expected one move, but found %d", ErrIllegalMove, len(moves))
	}
	*m = moves[0]
	return nil
}

// UnmarshalText replaces ms with the moves that [ParseMoves] reads from text. On error, ms is
// unchanged.
func (ms *Moves) UnmarshalText(text []byte) error {
	moves, err := ParseMoves(string(text))
	if err != nil {
		return err
	}
	*ms = moves
	return nil
}

// UnmarshalJSON is like [Moves.UnmarshalText], but reads a JSON value. That is either a string, or a
// list with one move in each string, such as ["up", "left"]. As for any slice, null sets ms to nil.
func (ms *Moves) UnmarshalJSON(data []byte) error {
	var text *string
	err := json.Unmarshal(data, &text)
	var typeErr *json.UnmarshalTypeError
	switch {
	case errors.As(err, &typeErr) && typeErr.Value == "array":
		return ms.unmarshalList(data)
	case typeErr != nil:
		typeErr.Type = reflect.TypeFor[Moves]()
		return typeErr
	case err != nil:
		return err
	case text == nil:
		*ms = nil
		return nil
	}
	return ms.UnmarshalText([]byte(*text))
}

// unmarshalList replaces ms with the moves in a JSON list.
func (ms *Moves) unmarshalList(data []byte) error {
	var moves []Move
	if err := json.Unmarshal(data, &moves); err != nil {
		return err
	}
	if i := slices.Index(moves, 0); i >= 0 {
		return fmt.Errorf("%w: move %d is null", ErrIllegalMove, i+1)
	}
	*ms = moves
	return nil
}
