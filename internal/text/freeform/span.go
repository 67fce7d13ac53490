package freeform

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A span is part of a line. Its offsets count characters.
type span struct {
	line     *line
	from, to int
}

func (s span) text() string { return s.line.plain[s.from:s.to] }

func (s span) slice(from, to int) span { return span{s.line, s.from + from, s.from + to} }
func (s span) before(i int) span       { return s.slice(0, i) }
func (s span) after(i int) span        { return span{s.line, s.from + i, s.to} }

// widen returns the columns of another span, on the line of s.
func (s span) widen(to span) span { return span{s.line, to.from, to.to} }

// trim drops the given characters from both ends.
func (s span) trim(cutset string) span {
	s.from = s.to - len(strings.TrimLeft(s.text(), cutset))
	s.to = s.from + len(strings.TrimRight(s.text(), cutset))
	return s
}

// mostParts is more than any board needs. Cutting stops there, so that a hostile line costs little.
const mostParts = 2*maxCells + 2

// split cuts s at every separator.
func (s span) split(separator byte) []span {
	parts := make([]span, 0, min(strings.Count(s.text(), string(separator))+1, mostParts))
	for len(parts) < mostParts-1 {
		i := strings.IndexByte(s.text(), separator)
		if i < 0 {
			break
		}
		parts, s = append(parts, s.before(i)), s.after(i+1)
	}
	return append(parts, s)
}

// fields yields the runs between spaces, delimiters and brackets.
func (s span) fields(yield func(span) bool) {
	text, start := s.text(), 0
	for i := 0; i <= len(text); i++ {
		if i == len(text) || isSeparator[text[i]] {
			if i > start && !yield(s.slice(start, i)) {
				return
			}
			start = i + 1
		}
	}
}

var isSeparator = [256]bool{
	' ': true, '\t': true, ',': true, ';': true, '|': true,
	'[': true, ']': true, '(': true, ')': true, '{': true, '}': true,
}

// quote returns the text as it was written, for a message.
func (s span) quote() string {
	const most = 24
	quoted := strconv.Quote(fmt.Sprintf("%.*s", min(s.to-s.from, most), s.line.rawFrom(s.from)))
	if s.to-s.from > most {
		quoted += "..."
	}
	return quoted
}

func (s span) position() syntax.Position {
	return syntax.Position{Line: s.line.number, Column: s.from + 1}
}

func (s span) fault(cause string) *syntax.Error { return s.position().NewError(cause) }
