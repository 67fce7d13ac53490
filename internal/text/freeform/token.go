package freeform

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A kind is a class of token. Each is one bit, so that a kind can also be a set of classes.
type kind uint16

const (
	tile    kind = 1 << iota // a number, a hex digit, or a mark of the blank
	letters                  // letters that are known to be tiles, from a for 1
	word                     // text with two letters in a row, or a date
	other                    // any other text
	empty                    // nothing between two delimiters: the blank, or only layout

	bar // The delimiters are in order of precedence, loosest first.
	semicolon
	comma
	tab

	slash
	colon // also "=" and ":="
	opener
	closer
	arrow
	backArrow // before a margin note
	space

	content   = tile | letters | word | other
	delimiter = bar | semicolon | comma | tab
	bracket   = opener | closer
	padding   = semicolon | comma | tab // what spreadsheets leave in an empty row
)

var punctuation = [256]kind{
	'|': bar, ';': semicolon, ',': comma, '\t': tab, '/': slash, ':': colon, '=': colon, ' ': space,
	'[': opener, '(': opener, '{': opener, ']': closer, ')': closer, '}': closer,
	arrowByte: arrow,
}

// A token is a cell, a word or a punctuation mark.
type token struct {
	span
	kind  kind
	value int // the tile's number, 0 for the blank, or noTile
}

const (
	noTile   = -1
	huge     = 1 << 30 // stands for any larger number
	maxCells = grid.MaxSide * grid.MaxSide
)

func (t token) is(k kind) bool { return t.kind&k != 0 }
func (t token) isEmpty() bool  { return t.kind == empty }
func (t token) isBlank() bool  { return t.value == 0 }
func (t token) isNumber() bool { return isDigits(t.text()) }

// tokenize returns the tokens of s, and the rest of it, which is empty or starts with a comment. To
// bound its memory, it also stops at a closing bracket once it has more tokens than a board and its
// goal can take. If no bracket comes, the row is too long in any case, and its end is dropped.
func tokenize(s span) (ts tokens, rest span) {
	const enough = 5 * maxCells
	ts = make(tokens, 0, min(s.to-s.from-strings.Count(s.text(), " "), 48))
	inProse := strings.Contains(s.text(), "-") && hasWord(margin().ReplaceAllString(s.text(), ""))
	for s.from < s.to && (len(ts) < enough || !ts[len(ts)-1].is(closer)) {
		k, length := nextToken(s)
		t := token{s.slice(0, length), k, noTile}
		switch {
		case length == 0:
			return ts, s
		case k == space, len(ts) > 2*enough:
		case k == content:
			ts = appendContent(ts, t.span, inProse)
		default:
			ts = append(ts, t)
		}
		s = s.after(length)
	}
	return ts, s
}

// A spreadsheet's error value is one bad cell, and not a comment or two rows.
var spreadsheetError = syntax.LazyRegexp(`^((?i:#?n/a\b)|#(DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!))`)

// nextToken returns the kind and length of the token that s starts with. A comment has length 0.
func nextToken(s span) (k kind, length int) {
	text := s.text()
	run := func(chars string) int { return len(text) - len(strings.TrimLeft(text[1:], chars)) }
	switch first := text[0]; {
	case first == '#' || len(text) > 2 && text[1] == '/' && isLetter(first):
		if value := spreadsheetError().FindString(text); value != "" || first == '#' {
			return other, len(value)
		}
	case strings.HasPrefix(text, "//") && (s.from == 0 || s.line.ascii[s.from-1] == ' '):
		return other, 0
	case (first == '-' || first == '=') && strings.HasPrefix(text[run(text[:1]):], ">"):
		return arrow, run(text[:1]) + 1
	case first == '<' && run("-= ") > 1:
		return backArrow, run("-=")
	case first == ':' || first == '=':
		return colon, run(":=")
	case punctuation[first] != 0:
		return punctuation[first], 1
	}
	return content, contentLength(text)
}

// contentLength returns the length of text up to the next punctuation mark, comment or arrow.
func contentLength(text string) int {
	for i := 1; i < len(text); i++ {
		if punctuation[text[i]] != 0 || text[i] == '#' || strings.HasPrefix(text[i:], "<-") {
			return i
		}
		if text[i] == '>' && text[i-1] == '-' {
			return len(strings.TrimRight(text[:i], "-"))
		}
	}
	return len(text)
}

var (
	margin      = syntax.LazyRegexp(`(#| //|<).*`) // a comment or a note
	date        = syntax.LazyRegexp(`^\d{4}-\d\d-\d\d($|T)`)
	dashedCells = syntax.LazyRegexp(`^(\d{1,4}|[_*xX]|-1|None)(-(\d{1,4}|[_*xX]|-1|None))+$`)
)

// appendContent appends the text between two punctuation marks. That is one token, unless it is cells
// joined by dashes, such as 1-8-2. In prose there must be four of those, since fewer may be a date.
func appendContent(ts tokens, s span, inProse bool) tokens {
	if len(s.text()) < len("1-2") {
		return append(ts, newCell(s))
	}
	switch dashes := strings.Count(s.text()[1:], "-"); {
	case dashes == 2 && date().MatchString(s.text()):
		return append(ts, token{s, word, noTile})
	case dashes == 0, inProse && dashes < 3, dashes > maxCells, !dashedCells().MatchString(s.text()):
		return append(ts, newCell(s))
	}
	for s.from < s.to {
		rest, _, _ := strings.Cut(s.text()[1:], "-") // The first character may be the sign of -1.
		ts = append(ts, newCell(s.slice(0, 1+len(rest))))
		s = s.after(len(rest) + 2)
	}
	return ts
}

var blankMarks = []string{"x", "xx", "*", "**", ".", "..", "?", "-1", "null", "none", "nil", "nan", "blank", "empty"}

// newCell classifies text that is not empty and has no punctuation.
func newCell(s span) token {
	text := s.text()
	if isDigits(text) {
		n, _ := strconv.Atoi(text) // Too many digits give MaxInt.
		return token{s, tile, min(n, huge)}
	}
	switch text = strings.ToLower(text); {
	case strings.Trim(text, "_") == "" || strings.Trim(text, "-") == "" || slices.Contains(blankMarks, text):
		return token{s, tile, 0}
	case len(text) == 1 && isHex(text):
		return token{s, tile, int(text[0]-'a') + 10}
	case hasWord(text):
		return token{s, word, noTile}
	}
	// Spreadsheets and NumPy write whole numbers as 4.0 and 4.000e+00.
	n, err := strconv.ParseFloat(text, 64)
	if err == nil && strings.ContainsAny(text, ".+") && n >= 0 && n < huge && n == float64(int(n)) {
		return token{s, tile, int(n)}
	}
	return token{s, other, noTile}
}

func isLetter(b byte) bool       { return 'a' <= b|0x20 && b|0x20 <= 'z' }
func isDigit(r rune) bool        { return '0' <= r && r <= '9' }
func isHex(text string) bool     { return text != "" && strings.Trim(text, "0123456789abcdefABCDEF") == "" }
func hasDigit(text string) bool  { return strings.ContainsFunc(text, isDigit) }
func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func isDigits(text string) bool {
	for _, r := range text {
		if !isDigit(r) {
			return false
		}
	}
	return text != ""
}

// hasWord reports whether text has two letters in a row. Where it has no digit, a byte that is not
// UTF-8 counts as a letter, as it is in a title that was saved in another encoding.
func hasWord(text string) bool {
	hasNoDigit := !hasDigit(text)
	mayBeLetter := func(b byte) bool { return isLetter(b) || b == notTextByte && hasNoDigit }
	for i := 1; i < len(text); i++ {
		if mayBeLetter(text[i-1]) && mayBeLetter(text[i]) {
			return true
		}
	}
	return false
}

// A tokens is a sequence of tokens.
type tokens []token

// index returns the index of the first token of one of the kinds in k, or -1.
func (ts tokens) index(k kind) int {
	for i := range ts {
		if ts[i].kind&k != 0 {
			return i
		}
	}
	return -1
}

func (ts tokens) has(k kind) bool { return ts.index(k) >= 0 }
func (ts tokens) hasBlank() bool  { return slices.ContainsFunc(ts, token.isBlank) }

// cut is like strings.Cut, but returns the separator, which is the zero token if there is none.
func (ts tokens) cut(k kind) (before tokens, separator token, after tokens) {
	if i := ts.index(k); i >= 0 {
		return ts[:i], ts[i], ts[i+1:]
	}
	return ts, token{}, nil
}

// trim drops tokens of the kinds in k from both ends.
func (ts tokens) trim(k kind) tokens {
	for len(ts) > 0 && ts[0].is(k) {
		ts = ts[1:]
	}
	for len(ts) > 0 && ts[len(ts)-1].is(k) {
		ts = ts[:len(ts)-1]
	}
	return ts
}

// span returns the text from the first token to the last one on the same line.
func (ts tokens) span() span {
	for i := len(ts) - 1; i >= 0; i-- {
		if ts[i].line == ts[0].line {
			return span{ts[0].line, ts[0].from, ts[i].to}
		}
	}
	return span{}
}

func (ts tokens) text() string { return ts.span().text() }

// hasText reports whether ts has a digit or a letter, or has symbols for tiles beside a blank.
func (ts tokens) hasText() bool {
	text := ts.text()
	return hasDigit(text) || hasLetter(text) || strings.Contains(text, "~") && strings.Contains(text, "_")
}
