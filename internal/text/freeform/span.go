package freeform

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A line is a line of input.
type line struct {
	number int
	offset int    // the total size of the lines before it, other than empty lines and comments
	raw    string // as it was written
	runes  []rune // of raw, once a message has needed them
	ascii  string // one byte for each character of raw

	label span         // before its cells
	note  span         // a label in its margin, such as "goal" in "1 2 3 <- goal"
	hash  *hashComment // on this line or next to it
}

var ansiEscape = syntax.LazyRegexp("\x1b(\\[[0-?]*[@-~]|\\([A-Z])")

// newLine returns the span of a whole line. It drops ANSI colours, which take no column on a terminal.
func newLine(number, offset int, raw string) span {
	if strings.Contains(raw, "\x1b") {
		raw = ansiEscape().ReplaceAllString(raw, "")
	}
	l := &line{number: number, offset: offset, raw: raw, ascii: strings.Map(toASCII, raw)}
	return span{l, 0, len(l.ascii)}
}

const (
	arrowByte   = '\x10' // stands for an arrow of one character
	notTextByte = '\x00' // stands for a byte that is not UTF-8
)

// toASCII returns the ASCII character that plays the same part as r.
func toASCII(r rune) rune {
	switch {
	case r < '0' && strings.ContainsRune("\"'\x1a\f\v", r), r == '`':
		return ' '
	case r == utf8.RuneError:
		return notTextByte
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～': // full-width forms
		return toASCII(r - '！' + '!')
	case unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark):
		return ' '
	case strings.ContainsRune("│┃║┆┊¦", r):
		return '|'
	case unicode.Is(unicode.Dash, r) || '─' <= r && r <= '╿':
		return '-'
	case strings.ContainsRune("□■◻◼⬜⬛·•␣×", r):
		return 'x'
	case r == '→' || r == '⇒':
		return arrowByte
	case r == '←':
		return '<'
	case unicode.IsLetter(r):
		return 'z'
	}
	return '~'
}

// A span is part of a line. Its offsets count characters. The zero span is empty and has no position.
type span struct {
	line     *line
	from, to int
}

func (s span) text() string {
	if s.line == nil {
		return ""
	}
	return s.line.ascii[s.from:s.to]
}

func (s span) slice(from, to int) span { return span{s.line, s.from + from, s.from + to} }
func (s span) after(n int) span        { return span{s.line, s.from + n, s.to} }

// quote returns the text as it was written, for a message.
func (s span) quote() string { return syntax.Quote(string(s.runes())) }

// runes returns the text as it was written.
func (s span) runes() []rune {
	if s.line.runes == nil {
		s.line.runes = []rune(s.line.raw)
	}
	return s.line.runes[s.from:s.to]
}

func (s span) position() syntax.Position {
	return syntax.Position{Line: s.line.number, Column: s.from + 1}
}

// errorf returns an error at the start of s. If s has a byte that is not text, that is the error instead.
func (s span) errorf(format string, args ...any) *syntax.Error {
	if i := strings.IndexByte(s.text(), notTextByte); i >= 0 {
		return s.after(i).position().NewError(syntax.NotText)
	}
	return s.position().NewError(fmt.Sprintf(format, args...))
}
