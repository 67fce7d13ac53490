package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// maxValue is the most bytes that one value may take. An object is read whole before any of its records
// is returned, because a goal at its end applies to them all.
const maxValue = 64 << 20

// A JSONReader reads a sequence of JSON values, each of which is a record or holds records. A list of
// such values is read one element at a time, so it may be of any length.
//
// A value that is refused gives one error, and is skipped to its end. None of the records inside it is
// read, because their goal or size may be in the part that was not understood.
type JSONReader struct {
	Source *source.Source
	Fields FieldParser

	pending  []item  // the records of the last value that have not been read yet, the next one last
	lists    int     // the number of lists that are open
	active   bool    // the last value was JSON
	byLine   bool    // and it was an object on a line of its own, as in JSON Lines
	skipping *extent // of a value that was refused before its end was found
}

// Read takes one step if the source is at JSON, and reports whether it was. The step gives at most one
// result. Its errors are those of the source.
func (j *JSONReader) Read() (results []Result, ok bool, err error) {
	if n := len(j.pending); n > 0 {
		result, items := j.Fields.open(j.pending[n-1])
		slices.Reverse(items)
		if j.pending = append(j.pending[:n-1], items...); items != nil {
			return nil, true, nil
		}
		return []Result{result}, true, nil
	}
	text, err := j.Source.Peek(0)
	switch {
	case errors.Is(err, io.EOF) && j.lists > 0:
		j.lists = 0
		return refusal(j.Source.Position(), "a JSON list is never closed, so it may be cut short"), true, nil
	case err != nil:
		return nil, false, err
	case j.skipping != nil:
		length, done := j.skipping.scan(string(text))
		if j.Source.Consume(length); done {
			j.skipping = nil
		}
		return nil, true, nil
	case j.active && j.skipSeparators(text):
		return nil, true, nil
	}
	start, ok := j.findValue()
	if j.active = ok; !ok {
		j.byLine = false
		return nil, false, nil
	}
	text, _ = j.Source.Peek(0)
	j.lists += bytes.Count(text[:start], []byte("["))
	j.Source.Consume(start)
	results, err = j.readValue()
	return results, true, err
}

// HasPending reports whether the next step needs no more input.
func (j *JSONReader) HasPending() bool { return len(j.pending) > 0 }

// skipSeparators consumes what follows a value, and reports whether there was anything. Outside a list,
// it leaves the indent of the next line, which matters in a grid.
func (j *JSONReader) skipSeparators(text []byte) bool {
	separators := text[:len(text)-len(bytes.TrimLeft(text, " \t\n,]"))]
	if j.lists = max(0, j.lists-bytes.Count(separators, []byte("]"))); j.lists == 0 {
		separators = bytes.TrimRight(separators, " \t")
	}
	j.Source.Consume(len(separators))
	return len(separators) > 0
}

// findValue returns the offset of the next value, after the brackets of any lists that it starts. It
// returns false if the text is not for this reader.
func (j *JSONReader) findValue() (offset int, ok bool) {
	offset, first, lists := j.skipOpening(0)
	if first == '{' && j.startsObject(offset) {
		return offset, true
	} else if j.lists > 0 && (lists == 0 || first != '"') {
		return 0, true
	}
	line, err := j.Source.PeekLine(0)
	text, _ := j.Source.Peek(0)
	isLong := errors.Is(err, source.ErrTooLong) // too long for the free-form parser
	if first == '"' && (lists > 0 || json.Valid(line)) && j.startsBoard(offset) {
		return offset, true
	}
	if j.byLine && json.Valid(line) { // In JSON Lines, every value gets a reply.
		return len(line) - len(bytes.TrimLeft(line, " \t")), true
	}
	if isLong && lists > 1 && j.lists == 0 {
		outer := bytes.IndexByte(text, '[') + 1
		return outer + bytes.IndexByte(text[outer:], '['), true
	}
	return 0, j.lists > 0
}

// startsObject reports whether the brace at an offset starts an object, and not a list in Go or C.
func (j *JSONReader) startsObject(offset int) bool {
	_, next, _ := j.skipOpening(offset + 1)
	return next == '"' || next == '}' || j.active && next != '{' && (next < '0' || next > '9')
}

// startsBoard reports whether the string at an offset is a board, and not a title or a cell.
func (j *JSONReader) startsBoard(offset int) bool {
	var text string
	err := json.NewDecoder(&source.Lookahead{Source: j.Source, Offset: offset}).Decode(&text)
	return err == nil && j.Fields.holdsBoard(text)
}

// skipOpening skips white space and the brackets that open lists. It returns the offset and value of the
// next byte, and the number of brackets. It stops at an empty line, so as not to wait on a pipe.
func (j *JSONReader) skipOpening(offset int) (next int, value byte, lists int) {
	for next = offset; lists <= maxNesting; next++ {
		text, err := j.Source.Peek(next)
		switch {
		case err != nil, text[0] == '\n' && (j.byLine || lists == 0 && offset == 0):
			return 0, 0, 0
		case text[0] == '[':
			lists++
		case text[0] != ' ' && text[0] != '\t' && text[0] != '\n':
			return next, text[0], lists
		}
	}
	return 0, 0, 0
}

// readValue consumes a value, and makes it the pending item or returns the error for it.
func (j *JSONReader) readValue() ([]Result, error) {
	var value strings.Builder
	e := extent{mayBeCutShort: true}
	at, lines := j.Source.Position(), 0
	for done := false; !done; {
		piece, err := j.Source.Peek(0)
		if errors.Is(err, io.EOF) {
			j.lists = 0
			return invalid(at, value.String(), "the input ends before it does"), nil
		} else if err != nil {
			return nil, err
		}
		piece = piece[:min(len(piece), 1<<10)]
		if i := bytes.IndexByte(piece, '\n'); i >= 0 {
			piece = piece[:i+1]
		}
		var length int
		length, done = e.scan(string(piece))
		value.Write(piece[:length])
		endsLine := !done && piece[length-1] == '\n'
		if j.Source.Consume(length); endsLine {
			if lines++; lines == 1 && j.isCutShort(value.String()) {
				if j.skipping = &e; e.last == ':' {
					e.last = ',' // The next line is not the value of this key.
				}
				return invalid(at, value.String(), "in JSON Lines, it must end on its own line"), nil
			}
		}
		if !done && value.Len() > maxValue {
			j.skipping = &e
			return refusal(at, "a JSON object may take at most 64 MiB; write one record to a line"), nil
		}
	}
	j.byLine = j.lists == 0 && lines == 0 && (j.byLine || value.String()[0] == '{')
	var syntaxErr *json.SyntaxError
	if errors.As(validate(value.String()), &syntaxErr) {
		if syntaxErr.Offset < int64(value.Len()) || e.depth == 0 {
			at = source.Advance(at, value.String()[:max(syntaxErr.Offset-1, 0)])
		}
		return invalid(at, value.String(), syntaxErr.Error()), nil
	}
	j.pending = append(j.pending, item{value: newField("board", at, value.String())})
	return nil, nil
}

// isCutShort reports whether the first line of an object, which does not close it, is a line of JSON
// Lines that has lost its end. Such a line is refused at once, because its writer may wait for a reply.
func (j *JSONReader) isCutShort(line string) bool {
	var syntaxErr *json.SyntaxError
	isInvalid := errors.As(validate(line+" "), &syntaxErr) && syntaxErr.Offset <= int64(len(line))
	if line = strings.TrimSpace(line); j.byLine || isInvalid || !strings.HasSuffix(line, ":") {
		return j.byLine && line != "{" || isInvalid
	}
	next, _ := j.Source.PeekLine(0)
	return j.lists == 0 && bytes.HasPrefix(next, []byte("{")) && json.Valid(next)
}

var idField = syntax.LazyRegexp(`"(?i:id)"\s*:\s*("(?:[^"\\\n]|\\.)*"|-?\d+)\s*[,}]`)

// invalid returns the error for text that is not JSON. It has the record's ID, if that can be found.
func invalid(at syntax.Position, text, problem string) []Result {
	results := refusal(at, "this record is not valid JSON: "+problem)
	if match := idField().FindStringSubmatch(text); match != nil && json.Valid([]byte(match[1])) {
		results[0].Board.Record.ID = json.RawMessage(match[1])
	}
	return results
}

func refusal(at syntax.Position, cause string) []Result {
	return []Result{{Result: syntax.Result{Board: syntax.Board{Record: new(syntax.Record)}, Err: at.NewError(cause)}}}
}
