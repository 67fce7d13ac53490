// Package records reads boards from CSV and JSON, with encoding/csv and encoding/json.
//
// Both formats yield records, which are lists of named fields (csv.go, json.go). The names say which
// fields hold the board, its goal and its size (this file). Any other field is ignored only if it cannot
// change the puzzle (ignored.go). Every record gives either a board or an error.
package records

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Result is what one record holds. If it is an error, its Board still has the record's ID.
type Result struct {
	syntax.Result

	// GoalAt is set if the record has a goal and no board, like a goal under a title.
	GoalAt *syntax.Position
}

// A field is a field of a record, with the role that its name gives it.
type field struct {
	syntax.Field
	role syntax.Role
	kind byte // the first byte of a JSON value, or 0 in CSV

	problem string // why its cells cannot be put together as a board, if it is made of several columns
}

func (f field) isEmpty() bool { return strings.TrimSpace(f.Text) == "" }

// A record is the fields of a row or of an object.
type record struct {
	syntax.Position
	fields []field

	// outer holds the other fields of the JSON object that this record is inside, or is nil. They give
	// the record whatever it lacks.
	outer *record
	goals map[grid.Shape]syntax.Result // of an outer record, which many others may share
}

// with returns the fields of r that have one of the roles.
func (r *record) with(roles ...syntax.Role) (found []field) {
	for _, f := range r.fields {
		if slices.Contains(roles, f.role) {
			found = append(found, f)
		}
	}
	return found
}

// named returns the fields that are named as the board.
func (r *record) named() []field { return r.with(syntax.BoardRole, syntax.StartRole) }

// inherited is like with, but falls back on the outer records.
func (r *record) inherited(role syntax.Role) (found []field) {
	for ; r != nil && found == nil; r = r.outer {
		found = r.with(role)
	}
	return found
}

// A FieldParser reads the boards in the fields of records.
type FieldParser struct {
	// Size is the shape of a flat list, unless its record gives another.
	Size grid.Shape
	// ReadsAnswers is true if the caller reads the answer of each record, which is otherwise ignored.
	ReadsAnswers bool
	// Parse returns the boards and errors in text.
	Parse func(text string, size grid.Shape) []syntax.Result
}

// findBoard returns the board of a record, and the field that holds it. That is the one field that is named as
// the board and holds one or, if none is named so, the one field of no role that holds a board. If there is
// none, the board has no Grid. The size is that of a flat list, unless there is an error in it.
func (p FieldParser) findBoard(
	r *record, size grid.Shape, sizeErr *syntax.Error,
) (b syntax.Board, holder field, err *syntax.Error) {
	candidates := r.named()
	isNamed := len(candidates) > 0
	if !isNamed {
		candidates = r.with(syntax.NoRole)
	}
	var loose syntax.Board
	for _, f := range candidates {
		switch next, nextErr := p.parse(f, size); {
		case nextErr != nil || !isNamed && !isUnmistakable(f.Text, next):
			if isNamed && b.Grid == nil && (err == nil || strings.EqualFold(f.Name, "board")) {
				loose, holder, err = next, f, cmp.Or(sizeErr, nextErr)
			}
		case b.Grid == nil:
			b, holder, err = next, f, nil
		case !next.Equal(b.Grid) || !next.Goal.Equal(b.Goal, b.Shape):
			err = ambiguous("the board", holder, f)
		}
	}
	if err != nil && err.Grid != nil { // Its goal will show whether its tiles may repeat.
		return loose, holder, nil
	}
	return b, holder, err
}

// read returns the board of a record, with its goal and its costs. found reports whether a field held a board.
func (p FieldParser) read(r *record) (result Result, found bool) {
	size, sizeErr := p.sizeOf(r)
	b, holder, err := p.findBoard(r, size, sizeErr)
	switch found = b.Grid != nil; {
	case err != nil:
	case !found:
		err = r.NewError(`no field of this record holds a board; name its field "board"`)
	default:
		b, err = p.withGoal(r, holder, b)
		if err == nil {
			b.Costs, err = costsOf(r, b.Costs)
		}
		if err == nil && b.IsFlat {
			err = cmp.Or(sizeErr, checkIgnoredSize(r, b.Shape, size))
		}
	}
	if err != nil {
		b = syntax.Board{}
		if len(r.with(syntax.GoalRole)) > 0 { // When boards are read in pairs, this record is a whole pair.
			b.Goal.Layout = grid.Layouts[0]
		}
	}
	b.Record = r.details()
	return Result{Result: syntax.Result{Board: b, Err: err}}, found
}

// details returns what the command needs of a record beyond its board.
func (r *record) details() *syntax.Record {
	var details syntax.Record
	for _, f := range r.inherited(syntax.AnswerRole) {
		details.Answers = append(details.Answers, f.Field)
	}
	if ids := r.inherited(syntax.IDRole); ids != nil {
		isExact := func(f field) bool { return strings.EqualFold(f.Name, "id") } // and not "puzzle_id"
		details.ID = idOf(ids[max(0, slices.IndexFunc(ids, isExact))])
	}
	return &details
}

// idOf returns an ID as JSON. One from CSV is a string, so that it keeps any leading zeros.
func idOf(f field) json.RawMessage {
	switch {
	case f.Text == "" && f.kind != '"':
		return nil
	case f.kind != 0 && f.kind != '"' && json.Valid([]byte(f.Text)):
		return json.RawMessage(f.Text)
	}
	quoted, _ := json.Marshal(f.Text) // Every string can be encoded.
	return quoted
}

// isUnmistakable reports whether text, which was read as b, could not be something else. Four numbers
// might be a row of a fifteen puzzle, and four digits an ID.
func isUnmistakable(text string, b syntax.Board) bool {
	return b.Cells() > 4 || strings.Contains(text, "/") || strings.Count(text, "[") > 1
}

// holdsBoard reports whether text is unmistakably one board.
func (p FieldParser) holdsBoard(text string) bool {
	b, err := p.parse(field{Field: syntax.Field{Text: text}}, p.Size)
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
	switch {
	case f.problem != "":
		return syntax.Board{}, f.NewError(f.problem)
	case f.isEmpty():
		return syntax.Board{}, f.NewError(fmt.Sprintf("the field %s is empty", syntax.Quote(f.Name)))
	case f.kind == '{':
		return syntax.Board{}, f.NewError(fmt.Sprintf("the field %s is an object with no board", syntax.Quote(f.Name)))
	case len(f.Text) > syntax.MaxText:
		return syntax.Board{}, f.NewError(syntax.TooMuchText)
	}
	b, err := syntax.Only(syntax.Quote(f.Text), p.Parse(f.Text, size))
	if err != nil {
		if locate(&err.Position); err.Grid != nil {
			locate(&err.Grid.Position)
		}
		return b, err
	}
	if b.Costs != nil {
		locate(&b.Costs.Position)
	}
	if locate(&b.Position); b.Goal.Grid != nil {
		locate(&b.Goal.Grid.Position)
	}
	return b, nil
}

// sizeOf returns the shape that a record gives to a flat list. A side that it leaves out is 0. The error
// matters only for a flat list, since the "width" beside a grid may be that of a picture.
func (p FieldParser) sizeOf(r *record) (grid.Shape, *syntax.Error) {
	var sides [2]int
	for i, role := range []syntax.Role{syntax.RowsRole, syntax.ColsRole} {
		for _, f := range slices.DeleteFunc(r.inherited(role), field.isEmpty) {
			n, err := strconv.ParseFloat(strings.TrimSpace(f.Text), 64)
			if err != nil || n < 2 || n > grid.MaxSide || n != float64(int(n)) || sides[i] != 0 && sides[i] != int(n) {
				return p.Size, f.NewError(fmt.Sprintf("the field %s is %s, but a board has one size, with sides "+
					"from 2 to 256; correct it, or rename it", syntax.Quote(f.Name), syntax.Quote(f.Text)))
			}
			sides[i] = int(n)
		}
	}
	return cmp.Or(grid.Shape{Rows: sides[0], Cols: sides[1]}, p.Size), nil
}

// withGoal returns b, which was read from the field holder, with the goal that its record gives. If that
// gives none, the result has a doubt if the record has a field that may have been meant as the goal.
func (p FieldParser) withGoal(r *record, holder field, b syntax.Board) (syntax.Board, *syntax.Error) {
	own := p.goalOf(r, holder, b)
	for outer := r.outer; outer != nil && own.Err == nil && own.Board.Goal.IsZero(); outer = outer.outer {
		shared, ok := outer.goals[b.Shape]
		if !ok {
			shared = p.goalOf(outer, field{}, syntax.Board{Grid: &syntax.Grid{Shape: b.Shape}})
			outer.goals[b.Shape] = shared
		}
		shared.Board.Doubt = cmp.Or(own.Board.Doubt, shared.Board.Doubt)
		own = shared
	}
	b.Goal, b.Doubt = own.Board.Goal, own.Board.Doubt
	return b, own.Err
}

// goalOf is like withGoal, but does not look at the outer records.
func (p FieldParser) goalOf(r *record, holder field, b syntax.Board) syntax.Result {
	goalHolder := holder
	for _, f := range r.with(syntax.GoalRole, syntax.MentionsGoal) {
		goal, err := p.parseGoal(f, b.Shape)
		text := strings.TrimSpace(f.Text)
		switch {
		case err == nil && !b.Goal.IsZero() && !goal.Equal(b.Goal, b.Shape):
			return syntax.Result{Err: ambiguous("the goal", goalHolder, f)}
		case err == nil:
			b.Goal, goalHolder = goal, f
		case text == "", syntax.IsNotAGoal(text) && !strings.EqualFold(f.Name, "goal"):
		case f.role == syntax.MentionsGoal && len(strings.Map(keepDigit, text)) < b.Cells()-2:
			b.Doubt = cmp.Or(b.Doubt, doubtAbout(f, "mentions one"))
		default:
			cause := fmt.Sprintf("the goal in %s must be last, first, spiral or a board: %v", syntax.Quote(f.Name), err)
			return syntax.Result{Err: err.NewError(cause)}
		}
	}
	if b.Goal.IsZero() {
		b.Doubt = cmp.Or(b.Doubt, p.findIgnoredGoal(r, holder, b.Grid))
	}
	return syntax.Result{Board: b}
}

func keepDigit(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}

// parseGoal reads a layout's name or a board. Either may be nested in an object, if it is the only one there.
func (p FieldParser) parseGoal(f field, shape grid.Shape) (syntax.Goal, *syntax.Error) {
	if layout, ok := syntax.LayoutNamed(f.Text); ok {
		return layout, nil
	}
	if f.kind == '{' {
		if goals := p.goalsIn(f, shape, maxNesting); len(goals) == 1 {
			return goals[0], nil
		}
		return syntax.Goal{}, f.NewError("this object does not hold exactly one board of the right size")
	}
	b, err := p.parse(f, shape)
	if err != nil && err.Grid != nil && (f.role == syntax.GoalRole || err.Grid.Shape == shape) {
		err.Cause = fmt.Sprintf("the goal in %s does not match the board: %v", syntax.Quote(f.Name), err)
		return syntax.Goal{Grid: err.Grid}, nil
	}
	if err == nil && !b.Goal.IsZero() && !b.Goal.Equal(syntax.Goal{Grid: b.Grid}, b.Shape) {
		err = f.NewError("it has a goal of its own")
	}
	return syntax.Goal{Grid: b.Grid}, err
}

// costsOf returns the costs of a record, given those in the field of its board. They are in a field named
// "costs", or in any other whose name mentions a cost or a weight and which holds them.
func costsOf(r *record, costs *syntax.Costs) (*syntax.Costs, *syntax.Error) {
	for own := true; r != nil && (own || costs == nil); r, own = r.outer, false {
		for _, f := range r.fields {
			name := strings.ToLower(f.Name)
			if f.isEmpty() || !strings.Contains(name, "cost") && !strings.Contains(name, "weight") {
				continue
			}
			switch next, err := syntax.ParseCosts(f.Text, f.Position); {
			case err != nil && f.role == syntax.CostsRole:
				return nil, err
			case err == nil && costs != nil && costs.String() != next.String():
				return nil, f.NewError(fmt.Sprintf("the field %s contradicts the other costs", syntax.Quote(f.Name)))
			case err == nil:
				costs = next
			}
		}
	}
	return costs, nil
}

// ambiguous returns the error for two fields that could each be the subject.
func ambiguous(subject string, first, second field) *syntax.Error {
	return first.NewError(fmt.Sprintf(`it is ambiguous which field is %s: %s or %s; name the board "board" `+
		`and its goal "goal", and rename the others`, subject, syntax.Quote(first.Name), syntax.Quote(second.Name)))
}
