// Package records reads boards from CSV and JSON, with encoding/csv and encoding/json.
//
// Both formats yield records, which are lists of named fields (csv.go, json.go). The names say which
// fields hold the board, its goal, its size and a solution (names.go), and the other fields are ignored
// (this file). Every record gives either a board or an error.
package records

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Result is what one record holds.
type Result struct {
	Board syntax.Board
	Err   *syntax.Error

	// GoalAt is set if the record has a goal and no board, like a goal under a title.
	GoalAt *syntax.Position
}

// A field is a field of a record, with the role that its name gives it.
type field struct {
	syntax.Field
	role role
	kind byte // the first byte of a JSON value, or 0 in CSV
}

// withRole returns the fields that have the given role.
func withRole(fields []field, r role) (found []field) {
	for _, f := range fields {
		if f.role == r {
			found = append(found, f)
		}
	}
	return found
}

// A FieldParser reads the boards in the fields of records.
type FieldParser struct {
	// Size is the shape of a flat list, unless its record gives another.
	Size grid.Shape
	// Parse reads text that must hold exactly one board.
	Parse func(text string, size grid.Shape) (syntax.Board, *syntax.Error)
}

// read returns the board of the record at a position. Without a field that is named as the board, it
// is the one field that holds a board. found reports whether any candidate did.
func (p FieldParser) read(at syntax.Position, fields []field) (r Result, found bool) {
	candidates, size := withRole(fields, boardRole), p.sizeOf(fields)
	isNamed := len(candidates) > 0
	if !isNamed {
		candidates = withRole(fields, noRole)
	}
	var boards []syntax.Board
	var holders []field
	for _, f := range candidates {
		b, err := p.parse(f, size)
		switch {
		case err == nil && (isNamed || isUnmistakable(f.Text, b)):
			boards, holders = append(boards, b), append(holders, f)
		case isNamed && (r.Err == nil || strings.EqualFold(f.Name, "board")):
			r.Err = err
		}
	}
	isOther := func(b syntax.Board) bool {
		return !sameGrid(b.Grid, boards[0].Grid) || !sameGoal(b.Goal, boards[0].Goal)
	}
	switch {
	case slices.ContainsFunc(boards, isOther):
		r.Err = ambiguous("the board", holders)
	case len(boards) > 0:
		r.Board = boards[0]
		r.Board.Goal, r.Err = p.goalOf(fields, holders[0], r.Board)
	case !isNamed:
		r.Err = at.NewError(`no field of this record holds a board; name its field "board"`)
	}
	r.Board.IsRecord = true
	for _, f := range withRole(fields, answerRole) {
		r.Board.Answers = append(r.Board.Answers, f.Field)
	}
	if r.Err != nil {
		r.Board = syntax.Board{}
		if len(withRole(fields, goalRole)) > 0 { // When boards are read in pairs, this record is a whole pair.
			r.Board.Goal.Layout = syntax.Layouts[0]
		}
	}
	return r, len(boards) > 0
}

// isUnmistakable reports whether text, which was read as b, could not be something else. Four numbers
// might be a row of a fifteen puzzle, and four digits an ID.
func isUnmistakable(text string, b syntax.Board) bool {
	return b.Cells() > 4 || strings.Contains(text, "/") || strings.Count(text, "[") > 1
}

// holdsBoard reports whether text is unmistakably a board.
func (p FieldParser) holdsBoard(text string) bool {
	b, err := p.Parse(text, p.Size)
	return err == nil && isUnmistakable(text, b)
}

// parse reads the board in a field, and gives positions in the whole input.
func (p FieldParser) parse(f field, size grid.Shape) (syntax.Board, *syntax.Error) {
	locate := func(inner *syntax.Position) {
		switch {
		case inner.Line == 1:
			inner.Line, inner.Column = f.Line, f.Column+inner.Column-1
		case f.kind == '"': // Its lines are not those of the input.
			*inner = f.Position
		default:
			inner.Line += f.Line - 1
		}
	}
	if strings.TrimSpace(f.Text) == "" {
		return syntax.Board{}, f.NewError(fmt.Sprintf("the field %s is empty", syntax.Quote(f.Name)))
	}
	if f.kind == '{' {
		return syntax.Board{}, f.NewError(fmt.Sprintf("the field %s is an object with no board", syntax.Quote(f.Name)))
	}
	b, err := p.Parse(f.Text, size)
	if err != nil {
		locate(&err.Position)
		return b, err
	}
	if locate(&b.Position); b.Goal.Grid != nil {
		locate(&b.Goal.Grid.Position)
	}
	return b, nil
}

// sizeOf returns the shape that a record's fields give to a flat list.
func (p FieldParser) sizeOf(fields []field) grid.Shape {
	rows, cols := withRole(fields, rowsRole), withRole(fields, colsRole)
	if len(rows) == 1 && len(cols) == 1 {
		var size grid.Shape
		size.Rows, _ = strconv.Atoi(rows[0].Text) // Check rejects the 0 of an error.
		size.Cols, _ = strconv.Atoi(cols[0].Text)
		if size.Check() == nil {
			return size
		}
	}
	return p.Size
}

// goalOf returns the goal of a record, whose field holder has been read as b. That may have a goal too.
func (p FieldParser) goalOf(fields []field, holder field, b syntax.Board) (syntax.Goal, *syntax.Error) {
	goal, shape := b.Goal, b.Shape
	for _, f := range withRole(fields, goalRole) {
		text := strings.TrimSpace(f.Text)
		next := syntax.Goal{Layout: strings.ToLower(text)}
		if !slices.Contains(syntax.Layouts, next.Layout) {
			b, err := p.parse(f, shape)
			if err != nil && (text == "" || isLabel(text) && !strings.EqualFold(f.Name, "goal")) {
				continue
			}
			if err != nil {
				return goal, err.NewError(fmt.Sprintf("the goal in %s must be last, first, spiral or a board: %v",
					syntax.Quote(f.Name), err))
			}
			next = syntax.Goal{Grid: b.Grid}
		}
		if goal != (syntax.Goal{}) && !sameGoal(goal, next) {
			return goal, ambiguous("the goal", []field{holder, f})
		}
		goal, holder = next, f
	}
	return goal, nil
}

// isLabel reports whether text is a small number, a truth value, a time or some moves. A field with a
// name such as "target" or "end" often holds one of those instead of a goal.
func isLabel(text string) bool {
	const maxDigits = 5
	_, numberErr := strconv.ParseFloat(text, 64)
	_, boolErr := strconv.ParseBool(text)
	whole, _, _ := strings.Cut(text, ".")
	return numberErr == nil && len(whole) <= maxDigits || boolErr == nil || strings.Contains(text, ":") ||
		strings.Trim(strings.ToUpper(text), "ULRD, ") == ""
}

func sameGrid(a, b *syntax.Grid) bool {
	return a == b || a != nil && b != nil && a.Shape == b.Shape && slices.Equal(a.Tiles, b.Tiles)
}

func sameGoal(a, b syntax.Goal) bool { return a.Layout == b.Layout && sameGrid(a.Grid, b.Grid) }

// ambiguous returns the error for several fields that could each be the subject.
func ambiguous(subject string, fields []field) *syntax.Error {
	const maxNames = 5
	var names []string
	for _, f := range fields[:min(len(fields), maxNames)] {
		names = append(names, syntax.Quote(f.Name))
	}
	return fields[0].NewError(fmt.Sprintf(`it is ambiguous which field is %s: %s; `+
		`name the board "board" and its goal "goal", and rename the others`, subject, strings.Join(names, " or ")))
}
