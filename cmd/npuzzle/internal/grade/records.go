package grade

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// ErrOnlyABoard means that the input of Records holds boards that are not records, and so have no answers.
var ErrOnlyABoard = errors.New("a board was given without its moves")

// Records yields the board and the answer of each of the items, which must be records.
func Records(items iter.Seq[input.Item]) iter.Seq[Answer] {
	return func(yield func(Answer) bool) {
		hasRecords := false
		for item := range items {
			answer := Answer{Item: item}
			switch hasRecords = hasRecords || item.Record != nil; {
			case item.Err != nil:
			case !hasRecords:
				answer.Err = ErrOnlyABoard
			default:
				answer = answerOf(item)
			}
			if !yield(answer) {
				return
			}
		}
	}
}

// answerOf returns the board and the answer of a record.
func answerOf(item input.Item) Answer {
	a := Answer{Item: item}
	field, err := answerField(cmp.Or(item.Record, new(syntax.Record)).Answers)
	if err != nil {
		a.Err = fmt.Errorf("%s: line %d: %w", item.Source, item.Line, err)
		return a
	}
	a.text = answerText(field)
	a.origin = fmt.Sprintf("%s: line %d: in the field %s", item.Source, field.Line, syntax.Quote(field.Name))
	return a
}

// answerField returns the field that holds a record's answer. If there are several, they must agree.
func answerField(fields []syntax.Field) (syntax.Field, error) {
	if len(fields) == 0 {
		return syntax.Field{}, errors.New(`the board has no field named "moves", "answer" or "solution"; ` +
			"add one, or give the moves as a second argument")
	}
	differs := func(f syntax.Field) bool { return strings.TrimSpace(f.Text) != strings.TrimSpace(fields[0].Text) }
	if !slices.ContainsFunc(fields, differs) {
		return fields[0], nil
	}
	var names []string
	for _, f := range fields {
		names = append(names, syntax.Quote(f.Name))
	}
	return syntax.Field{}, fmt.Errorf("it is ambiguous which field is the answer: %s; keep only one",
		format.Truncate(strings.Join(names, " or ")))
}

// answerText returns the text of a field. A JSON list is read as it is written, unless its strings have
// escapes. Python writes arrows as those.
func answerText(field syntax.Field) string {
	var items []string
	if strings.Contains(field.Text, `\`) && json.Unmarshal([]byte(field.Text), &items) == nil &&
		!slices.Contains(items, "") {
		return strings.Join(items, ",\n")
	}
	return field.Text
}
