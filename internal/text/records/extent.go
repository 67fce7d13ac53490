package records

import (
	"encoding/json"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// An extent finds the end of a JSON value from its quotes and brackets alone. The end of an invalid value
// can thus be found too, which encoding/json cannot do.
type extent struct {
	depth             int
	inString, escaped bool
	last              byte // the last byte outside a string, other than white space
	atLineStart       bool

	// mayBeCutShort makes a value end before a line that starts with "{", which is the next record of
	// JSON Lines. That does not apply after a key, nor once the value has a list of objects.
	mayBeCutShort bool
}

// scan takes the next piece of the value's text. It returns how much of that belongs to the value, and
// whether the value ends there. No string goes on beyond its line.
func (e *extent) scan(text string) (length int, done bool) {
	for i := range len(text) {
		c := text[i]
		if !e.inString && e.endsBefore(c) {
			return i, true
		}
		switch e.atLineStart = c == '\n'; {
		case e.inString:
			e.inString = c != '\n' && (c != '"' || e.escaped)
			if e.escaped = c == '\\' && !e.escaped; !e.inString && e.depth == 0 {
				return i + 1, true
			}
		case c == '{' || c == '[':
			e.mayBeCutShort = e.mayBeCutShort && (c != '{' || e.last != '[')
			e.depth++
		case c == '}' || c == ']':
			if e.depth--; e.depth <= 0 {
				return i + 1, true
			}
		default:
			e.inString = c == '"'
		}
		if c > ' ' {
			e.last = c
		}
	}
	return len(text), false
}

// endsBefore reports whether c comes after a number or a word, or after a value that was cut short.
func (e *extent) endsBefore(c byte) bool {
	return e.depth == 0 && e.last != 0 && strings.IndexByte(" \t\n,:]}", c) >= 0 ||
		c == '{' && e.atLineStart && e.mayBeCutShort && e.last != '[' && e.last != ':'
}

var lenient = syntax.LazyRegexp(`"(?:[^"\\]|\\.)*"|NaN|Infinity|,\s*[]}]`)

// validate returns the error of encoding/json for an invalid value. It allows Python's NaN and Infinity,
// and a comma after the last element.
func validate(value string) error {
	if json.Valid([]byte(value)) {
		return nil
	}
	strict := lenient().ReplaceAllStringFunc(value, func(match string) string { // Each keeps its length.
		switch match[0] {
		case '"':
			return match
		case ',':
			return " " + match[1:]
		}
		return "0" + strings.Repeat(" ", len(match)-1)
	})
	return json.Unmarshal([]byte(strict), new(json.RawMessage))
}

// members returns the members of a valid object, or the elements of a valid list under the list's name.
// It returns nil for any other value.
func members(value field) (fields []field) {
	if value.kind != '{' && value.kind != '[' {
		return nil
	}
	at, name, isKey := value.Position, value.Name, value.kind == '{'
	for rest, done := value.Text[1:], 0; ; isKey = value.kind == '{' && !isKey {
		if rest = strings.TrimLeft(rest, " \t\n,:"); len(rest) == 1 {
			return fields
		}
		start := len(value.Text) - len(rest)
		at, done = source.Advance(at, value.Text[done:start]), start
		length, _ := new(extent).scan(rest)
		if f := newField(name, at, rest[:length]); isKey {
			name = f.Text
		} else {
			fields = append(fields, f)
		}
		rest = rest[length:]
	}
}

// newField returns a valid JSON value as a field. A string loses its quotes, and a missing value is empty.
func newField(name string, at syntax.Position, raw string) field {
	f := field{Field: syntax.Field{Name: name, Text: raw, Position: at}, kind: raw[0]}
	switch {
	case raw == "null" || raw == "NaN":
		f.Text = ""
	case f.kind == '"':
		if f.Column, f.Text = at.Column+1, raw[1:len(raw)-1]; strings.Contains(raw, `\`) {
			_ = json.Unmarshal([]byte(raw), &f.Text) // It is valid.
		}
	}
	return f
}
