package records

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file finds the records in one JSON value. Most values are a record themselves, but data sets are
// also saved under a key, as in {"puzzles": [...]}, or by column, as in {"board": [...], "goal": [...]}.

// maxNesting is the most objects and lists that may enclose a record.
const maxNesting = 4

// readValue returns the records in a valid JSON value that starts at a position.
func (p FieldParser) readValue(at syntax.Position, raw json.RawMessage) []Result {
	fields := fieldsOf(newField("board", at, raw))
	results, found := p.readRecord(at, fields, maxNesting)
	if goals := withRole(fields, goalRole); !found && len(goals) == 1 && len(fields) == 1 {
		goal, err := p.goalOf(goals, field{}, syntax.Board{Grid: &syntax.Grid{Shape: p.Size}})
		if goal != (syntax.Goal{}) || err != nil {
			return []Result{{Board: syntax.Board{Goal: goal}, Err: err, GoalAt: &at}}
		}
	}
	return results
}

// readRecord returns the board in the fields, or else the boards in the lists and objects among them.
// found reports whether there was any.
func (p FieldParser) readRecord(at syntax.Position, fields []field, depth int) (results []Result, found bool) {
	own, found := p.read(at, fields)
	candidates := withRole(fields, boardRole)
	if found && len(candidates) > 0 || depth == 0 {
		return []Result{own}, found
	}
	if len(candidates) == 0 {
		candidates = withRole(fields, noRole)
	}
	shared := p.sharedFields(fields)
	if own.Err != nil && len(candidates) > 1 && areNumbered(candidates) { // "puzzle1", "puzzle2" and so on
		return p.readItems(candidates, shared, depth)
	}
	var holders []field
	for _, f := range candidates {
		items := members(f)
		if f.kind == '{' && !areNumbered(items) {
			items = []field{f}
		}
		if inner, ok := p.readItems(items, shared, depth); ok {
			results = append(results, inner...)
		} else if found && p.holdsBoard(f.Text) {
			holders = append(holders, f)
		}
	}
	switch {
	case results == nil:
		return []Result{own}, found
	case holders != nil:
		cause := "it is ambiguous whether the board is in " + syntax.Quote(holders[0].Name) + " or in another field"
		return []Result{{Err: holders[0].NewError(cause)}}, true
	}
	return results, true
}

// A sharedField is a goal, a size or a solution that stands beside a list of records.
type sharedField struct {
	field
	column []field // its members; if there is one for each record, they are the records' own values
}

func (p FieldParser) sharedFields(fields []field) (shared []sharedField) {
	const maxShared = 8
	for _, f := range fields {
		switch {
		case f.role == noRole || f.role == boardRole || len(shared) == maxShared:
		case f.role == goalRole && p.holdsBoard(f.Text):
			shared = append(shared, sharedField{field: f})
		default:
			shared = append(shared, sharedField{f, members(f)})
		}
	}
	return shared
}

// readItems reads each item as a record, with any of the shared fields that it lacks.
func (p FieldParser) readItems(items []field, shared []sharedField, depth int) (results []Result, found bool) {
	for n, item := range items {
		own := fieldsOf(item)
		fields := own
		for _, f := range shared {
			if len(f.column) == len(items) {
				f.Text, f.Position = f.column[n].Text, f.column[n].Position
			}
			// A goal cannot be much longer than its board, and parsing it for each item must not take long.
			if maxGoalBytes := 64 * (len(item.Text) + 1); f.role == goalRole && len(f.Text) > maxGoalBytes {
				f.Text = f.Text[:maxGoalBytes]
			}
			if len(withRole(own, f.role)) == 0 {
				fields = append(fields, f.field)
			}
		}
		inner, ok := p.readRecord(item.Position, fields, depth-1)
		results = append(results, inner...)
		// A row of a board that has a mistake in it may look like a board of four cells.
		found = found || ok && (item.kind == '{' || len(inner) > 1 || p.holdsBoard(item.Text))
	}
	isError := func(r Result) bool { return r.Err != nil }
	return results, found || len(results) > 1 && !slices.ContainsFunc(results, isError)
}

// areNumbered reports whether the names of the fields differ only in their digits.
func areNumbered(fields []field) bool {
	stem := func(f field) string { return strings.TrimRight(f.Name, "0123456789") }
	return !slices.ContainsFunc(fields, func(f field) bool { return stem(f) == f.Name || stem(f) != stem(fields[0]) })
}

// fieldsOf returns the members of an object. Any other value is a record whose only field is the board.
func fieldsOf(value field) []field {
	if value.kind != '{' {
		value.role = boardRole
		return []field{value}
	}
	fields := members(value)
	isGraded := slices.ContainsFunc(fields, func(f field) bool { return f.Name == gradedField })
	for i := range fields {
		fields[i].role = roleOf(fields[i].Name, isGraded)
	}
	return fields
}

// members returns the members of an object, or the elements of a list under the list's name. It returns
// nil for any other value.
func members(value field) (fields []field) {
	if value.kind != '{' && value.kind != '[' {
		return nil
	}
	// The value is valid JSON, so nothing here can fail.
	text := []byte(value.Text)
	decoder := json.NewDecoder(bytes.NewReader(text))
	_, _ = decoder.Token()
	at, offset := value.Position, 0
	for name := value.Name; decoder.More(); {
		if value.kind == '{' {
			key, _ := decoder.Token()
			name, _ = key.(string)
		}
		var raw json.RawMessage
		_ = decoder.Decode(&raw)
		start := int(decoder.InputOffset()) - len(raw)
		at, offset = source.Advance(at, text[offset:start]), start
		fields = append(fields, newField(name, at, raw))
	}
	return fields
}

func newField(name string, at syntax.Position, raw json.RawMessage) field {
	if raw[0] == '"' {
		at.Column++
	}
	return field{Field: syntax.Field{Name: name, Text: textOf(raw), Position: at}, kind: raw[0]}
}

// textOf returns the text of a string, "" for null, and any other valid value as it was written.
func textOf(raw json.RawMessage) (text string) {
	if raw[0] != '"' && raw[0] != 'n' {
		return string(raw)
	}
	_ = json.Unmarshal(raw, &text) // It is valid.
	return text
}
