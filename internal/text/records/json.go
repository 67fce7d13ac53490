package records

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A JSONReader reads a sequence of JSON values, each of which is a record or a board.
//
// It skips the commas and brackets between them. A list of any length is thus read one element at a
// time, in the same way as values that are one to a line.
type JSONReader struct {
	Source *source.Source
	Fields FieldParser

	active     bool // the last value was JSON
	inList     bool // and it was an element of a list
	inLongList bool // and that list was too long to be decoded whole
	lost       bool // the last value was invalid, and the start of the next has not been found
	notJSON    int  // the last line of some text that only looked like JSON
}

// patterns is compiled on first use, so that importing the package costs nothing.
var patterns = sync.OnceValue(func() (p struct{ nextRecord, longList, lenient *regexp.Regexp }) {
	p.nextRecord = regexp.MustCompile(`(?:\}\s*,\s*|\n[ \t]*)(\{)|\n([^\s"\[\]}])`)
	p.longList = regexp.MustCompile(`^\s*(?:\{[^\[{]*)?\[\s*([\[{"])`)
	p.lenient = regexp.MustCompile(`NaN|Infinity|,\s*[]}]`)
	return p
})

// Read reads the next value if the source is at JSON, and reports whether it was. Its errors are those
// of the source.
func (j *JSONReader) Read() (results []Result, ok bool, err error) {
	text, err := j.Source.Peek(0)
	if err != nil {
		return nil, false, err
	}
	if j.lost {
		j.findNextRecord()
		return nil, true, nil
	}
	if j.active {
		// The indent of the next line is left alone, because it matters in a grid.
		separators := text[:len(text)-len(bytes.TrimLeft(text, " \t\n,]}"))]
		if n := 1 + bytes.LastIndexAny(separators, "\n,]}"); n > 0 {
			j.inList = j.inList && !bytes.ContainsRune(separators, ']')
			j.Source.Consume(n)
			return nil, true, nil
		}
	}
	start, ok := j.findValue()
	if !ok {
		j.active, j.inList, j.inLongList = false, false, false
		return nil, j.enterLongLine(), nil
	}

	raw, end, err := j.decode(start)
	if err != nil {
		return j.reject(start, end, err)
	}
	text, _ = j.Source.Peek(0)
	j.inList = j.inList || bytes.ContainsRune(text[:start], '[')
	j.Source.Consume(start)
	results = j.Fields.readValue(j.Source.Position(), raw)
	j.Source.Consume(end - start)
	j.active = true
	return results, true, nil
}

// findValue returns the offset of the next value, or false if it is not one for this reader.
func (j *JSONReader) findValue() (offset int, ok bool) {
	offset, first, opensList := j.skipOpening(0)
	switch {
	case j.Source.Position().Line <= j.notJSON:
		return 0, false
	case first == '{':
		_, second, _ := j.skipOpening(offset + 1)
		return offset, second == '"' || second == '}' && j.active
	case first == '"' && j.inList && !opensList:
		return offset, true
	case j.inLongList && opensList:
		text, _ := j.Source.Peek(0)
		return bytes.IndexByte(text, '['), true
	case first == '"':
		// Other formats have quotes too, but they have no lists of boards and no backslashes.
		if line, _ := j.Source.PeekLine(offset); !opensList && !bytes.Contains(line, []byte(`\`)) {
			return 0, false
		}
		raw, _, err := j.decode(offset)
		return offset, err == nil && j.Fields.holdsBoard(textOf(raw))
	}
	return 0, false
}

// skipOpening skips separators and opening brackets. It returns the offset and value of the next byte,
// and whether there was any such bracket. Outside JSON it stops at an empty line, so as not to wait.
func (j *JSONReader) skipOpening(offset int) (next int, value byte, opensList bool) {
	skipped := " \t\n["
	if j.active && offset == 0 {
		skipped += ",]}"
	}
	for next, depth := offset, 0; depth <= maxNesting; next++ {
		text, err := j.Source.Peek(next)
		switch {
		case err != nil, text[0] == '\n' && offset == 0 && depth == 0 && !j.active:
			return 0, 0, false
		case !strings.ContainsRune(skipped, rune(text[0])):
			return next, text[0], depth > 0
		case text[0] == '[':
			depth++
		}
	}
	return 0, 0, false
}

// decode returns the value at an offset, and the offset at which it ends or is found to be invalid.
//
// Python writes NaN and Infinity, and people leave a comma after the last element. JSON allows neither,
// so decode overwrites them in the source, which keeps every position as it is.
func (j *JSONReader) decode(start int) (raw json.RawMessage, end int, err error) {
	const maxAttempts = 16
	for attempt := 1; ; attempt++ {
		ahead := &source.Lookahead{Source: j.Source, Offset: start}
		decoder := json.NewDecoder(ahead)
		if err = decoder.Decode(&raw); err == nil {
			return raw, start + int(decoder.InputOffset()), nil
		}
		var syntaxErr *json.SyntaxError
		if !errors.As(err, &syntaxErr) {
			return nil, ahead.Offset, err
		}
		end = start + int(syntaxErr.Offset) - 1
		if attempt == maxAttempts || !j.repair(start, end) {
			return nil, end, err
		}
	}
}

// repair overwrites what decode is lenient about, from start to the end of the line of the error at end.
func (j *JSONReader) repair(start, end int) (changed bool) {
	const maxAhead = 1 << 10
	// An error of the source will recur in decode.
	rest, _ := bufio.NewReaderSize(&source.Lookahead{Source: j.Source, Offset: end}, maxAhead).ReadSlice('\n')
	text, _ := j.Source.Peek(0)
	text = text[start : end+len(rest)]
	for _, match := range patterns().lenient.FindAllIndex(text, -1) {
		if word := text[match[0]:match[1]]; word[0] == ',' {
			word[0] = ' '
		} else {
			copy(word, "0       ")
		}
		changed = true
	}
	return changed
}

// reject deals with an invalid value, which starts and fails at the given offsets.
func (j *JSONReader) reject(start, end int, err error) (results []Result, ok bool, _ error) {
	text, _ := j.Source.Peek(0)
	at, failedAt := source.Advance(j.Source.Position(), text[:start]), source.Advance(j.Source.Position(), text[:end])
	cause := "this record is not valid JSON: " + err.Error()
	switch {
	case errors.Is(err, source.ErrTooLong):
		if j.enterLongList(text[:end]) {
			return nil, true, nil
		}
		cause = syntax.TooMuchText
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "this record is not valid JSON: the input ends before it does"
	case !errors.As(err, new(*json.SyntaxError)):
		return nil, false, err
	case !j.active && mayBeOtherLanguage(text[start:end+1]):
		j.notJSON = failedAt.Line
		return nil, false, nil
	case failedAt.Line == at.Line:
		at = failedAt
	}

	// If a line was cut short, the record on the next line may have passed for a part of it.
	resume := max(end-1, start+1)
	if i := bytes.LastIndex(text[start:end], []byte("\n{")); i >= 0 {
		resume = start + i
	}
	j.Source.Consume(resume)
	j.active, j.lost = true, true
	return []Result{{Err: at.NewError(cause)}}, true, nil
}

// mayBeOtherLanguage reports whether text, which stops being JSON at its last byte, may be a literal in
// Python or JavaScript, or may have been pasted with typographic quotes or spaces.
func mayBeOtherLanguage(text []byte) bool {
	last := text[len(text)-1]
	return last >= utf8.RuneSelf || last != '\n' && last != '{' && bytes.ContainsAny(text, "[('")
}

// findNextRecord consumes the rest of an invalid value, or as much of it as the source will show.
func (j *JSONReader) findNextRecord() {
	ahead := &source.Lookahead{Source: j.Source}
	if match := patterns().nextRecord.FindReaderSubmatchIndex(bufio.NewReader(ahead)); match != nil {
		ahead.Offset, j.lost = max(match[2], match[4]), false
	}
	j.Source.Consume(ahead.Offset)
}

// enterLongLine enters a list of lists that is on a line too long for the free-form parser.
func (j *JSONReader) enterLongLine() bool {
	if _, _, opensList := j.skipOpening(0); !opensList {
		return false
	}
	_, err := j.Source.PeekLine(0)
	text, _ := j.Source.Peek(0)
	return errors.Is(err, source.ErrTooLong) && j.enterLongList(text)
}

// enterLongList consumes text up to the first element of a list, or of an object's first list. It
// refuses if that would skip a goal, or if this list is itself such an element.
func (j *JSONReader) enterLongList(text []byte) bool {
	match := patterns().longList.FindSubmatchIndex(text)
	if match == nil || j.inLongList || slices.ContainsFunc(words(string(text[:match[2]])), namesGoal) {
		return false
	}
	j.Source.Consume(match[2])
	j.active, j.inList, j.inLongList = true, true, true
	return true
}

func namesGoal(name string) bool { return roleOf(name, false) == goalRole }
