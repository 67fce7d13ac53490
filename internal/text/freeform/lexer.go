package freeform

import (
	"cmp"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/pairing"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A lexer turns lines into segments. It drops empty lines, comments and formats that are not supported.
type lexer struct {
	cells      int          // of a flat list, if the caller has given its size
	last       *line        // the last line that had tokens
	emptyLines int          // since then
	hash       *hashComment // on that line or since
	braces     int          // the number that are open
	inDict     bool         // they have been refused as a dictionary
	refusing   bool         // the lines belong to a format that is not supported
}

// A Go type before a literal, as in "[3][3]int{".
var goType = syntax.LazyRegexp(`(?:\[\d*\])+\pL\w*`)

// readLine calls yield for each segment of a line.
func (x *lexer) readLine(number int, text string, yield func(segment)) {
	offset := 0
	if x.last != nil {
		offset = x.last.offset + len(x.last.raw)
	}
	rest := newLine(number, offset, text)
	l := rest.line
	if strings.Contains(l.ascii, "{") && hasLetter(l.ascii) {
		l.ascii = goType().ReplaceAllStringFunc(l.ascii, func(t string) string { return strings.Repeat(" ", len(t)) })
	}
	for more := true; more; {
		var ts tokens
		ts, rest = tokenize(rest)
		more = len(ts) > maxCells && rest.text() != ""
		comment := newHashComment(rest)
		if len(ts.trim(padding)) == 0 && (!comment.completesSquare(nil) || comment.isNumbering()) {
			x.skipLine(len(ts) == 0 && rest.text() != "", comment)
			return
		}
		l.hash = cmp.Or(comment, x.hash)
		var name, body, costs segment
		if !x.refusing && !x.inDict && x.braces == 0 {
			ts, costs = cutCosts(ts)
		}
		if len(ts) > 0 || costs.class == none {
			name, body = x.segments(ts, comment)
		}
		for _, s := range []segment{name, body, costs} {
			if s.class != none {
				s.emptyLines, x.emptyLines = x.emptyLines, 0
				yield(s)
			}
		}
		x.last, x.hash = l, comment
	}
}

// skipLine takes a line that is empty, or only a comment.
func (x *lexer) skipLine(isComment bool, comment *hashComment) {
	if !isComment {
		if x.emptyLines++; x.emptyLines == 2 {
			x.braces, x.inDict = 0, false
		}
	}
	if comment != nil && len(comment.tiles) > 0 && !comment.isCaption() {
		comment.isAlone = true
		if x.hash = comment; x.last != nil && x.emptyLines == 0 {
			x.last.hash = comment
		}
	}
}

var (
	pddl          = syntax.LazyRegexp(`(?i)\(\s*(define\s*(\(|$)|:(init|goal|domain|objects)\b)`)
	tilePositions = syntax.LazyRegexp(`(?i)\b(position|location)s? (for|of) (each|every) tile`)
)

// segments is segmentsOf, with errors. Some formats look as if they could be read, but would be
// misread. Their first line is an error, and the rest is skipped up to a title that starts a puzzle.
func (x *lexer) segments(ts tokens, comment *hashComment) (name, body segment) {
	var format string
	switch text := ts.text(); {
	case !ts.has(word):
	case ts.has(opener) && pddl().MatchString(text):
		format = "PDDL"
	case len(ts) > 3 && tilePositions().MatchString(text):
		format = "a list of each tile's position"
	case x.refusing:
		x.refusing = roleOf(text) != pairing.Start && roleOf(text) != pairing.NewPuzzle
	}
	wasInDict := x.inDict
	switch isDict := x.followBraces(ts); {
	case x.refusing, wasInDict:
		return name, body
	case isDict:
		err := ts.span().errorf("a dictionary is read only as JSON, with double quotes and nothing before it")
		return name, segment{tokens: ts, class: badLine, err: err}
	case format != "":
		x.refusing = true
		err := ts.trim(tab).span().errorf("%s is not supported: write the tile on each cell, row by row", format)
		return name, segment{tokens: ts, class: badLine, err: err}
	case len(ts) > 0 && strings.Contains(ts[0].line.raw, "\x00"): // as in UTF-16 with no byte order mark
		return name, segment{tokens: ts, class: badLine, err: ts.span().position().NewError(syntax.NotText)}
	case comment.completesSquare(ts):
		if words, _ := cutLabel(ts); words != nil {
			name = segment{tokens: words, class: label}
		}
		return name, segment{tokens: tokens{{comment.hash, other, noTile}}, class: badLine, err: comment.error()}
	}
	return segmentsOf(ts, x.cells)
}

// followBraces reports whether a line has a key of a dictionary, which is a colon inside braces.
func (x *lexer) followBraces(ts tokens) (hasKey bool) {
	for _, t := range ts {
		switch t.text() {
		case "{":
			x.braces++
		case "}":
			x.braces = max(x.braces-1, 0)
		case ":":
			hasKey = hasKey || x.braces > 0
		}
	}
	x.inDict = (x.inDict || hasKey) && x.braces > 0
	return hasKey
}
