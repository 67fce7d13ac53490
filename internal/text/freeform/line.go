package freeform

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A line is a line of input.
type line struct {
	number int
	raw    string
	plain  string // a byte for each character of raw; see simplify
	note   span   // words in its margin, if its line is not nil

	// The last character whose place in raw was sought, so that quoting many parts of a long line stays linear.
	column, offset int
}

var escapePattern = lazyPattern("\x1b(\\[[0-?]*[@-~]|\\([A-Z])")

// newLine drops a terminal's colours, which take no column there either.
func newLine(number int, raw string) *line {
	if strings.Contains(raw, "\x1b") {
		raw = escapePattern().ReplaceAllString(raw, "")
	}
	return &line{number: number, raw: raw, plain: strings.Map(simplify, raw)}
}

// rawFrom returns the line as it was written, from a character on.
func (l *line) rawFrom(column int) string {
	for ; l.column < column; l.column++ {
		_, size := utf8.DecodeRuneInString(l.raw[l.offset:])
		l.offset += size
	}
	for ; l.column > column; l.column-- {
		_, size := utf8.DecodeLastRuneInString(l.raw[:l.offset])
		l.offset -= size
	}
	return l.raw[l.offset:]
}

// simplify returns the ASCII character that plays the same part as r.
func simplify(r rune) rune {
	switch {
	case r == '"' || r == '\'' || r == '`' || r == '\x1a' || r == '\f' || r == '\v':
		return ' '
	case r < utf8.RuneSelf:
		return r
	case '！' <= r && r <= '～': // full-width forms
		return simplify(r - '！' + '!')
	case unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark):
		return ' '
	case strings.ContainsRune("│┃║┆┊¦", r):
		return '|'
	case unicode.Is(unicode.Dash, r) || '─' <= r && r <= '╿':
		return '-'
	case strings.ContainsRune("□■◻◼⬜⬛·•␣×", r):
		return 'x'
	case r == '→' || r == '⇒':
		return arrow
	case r == '←':
		return '<'
	case unicode.IsLetter(r):
		return 'z'
	}
	return '~'
}

// arrow stands for a one-character "->".
const arrow = '\x10'
