package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A segment is a line, or a part of one, that has been classified without regard to other lines.
type segment struct {
	tokens
	class      class
	rows       []row         // of plainCells
	value      tokens        // what follows a label, unless that is cells
	err        *syntax.Error // of a badLine, or of tileCosts
	costs      *syntax.Costs // of tileCosts
	emptyLines int           // before it
}

type class int

const (
	none        class = iota // the zero segment
	plainCells               // cells and delimiters
	nestedCells              // cells with brackets or an arrow
	title
	label
	horizontalRule // such as +---+
	tileCosts      // the end of a line, from the word "costs"
	badLine
)

// isRow reports whether s is exactly one row.
func (s *segment) isRow() bool { return len(s.rows) == 1 }

// segmentsOf splits a line into its label, if it has one, and the rest. It records any margin note.
// givenCells is the size of a flat list, or 0.
func segmentsOf(ts tokens, givenCells int) (name, body segment) {
	if !hasLetter(ts.text()) {
		return name, newSegment(withoutIndex(ts))
	}
	if _, ok := twoTitles(ts); ok {
		return name, segment{tokens: ts, class: title}
	}
	ts, ts[0].line.note = cutNote(unwrapFact(ts))
	words, rest := cutLabel(withoutIndex(ts))
	if markLetterBoards(rest, givenCells); words == nil {
		return name, newSegment(rest)
	}
	name = segment{tokens: words, class: label}
	if !holdsCells(rest, isNamed(words.text())) {
		name.value = rest
		return name, body
	}
	ts[0].line.label, body = words.span(), newSegment(rest)
	// Two numbers could pass for a size, and then be skipped.
	isUnknown := !isNamed(words.text()) && nameRole(words.text()) != syntax.MentionsSize
	if isUnknown && body.isRow() && body.rows[0].width == 2 {
		body = segment{tokens: rest, class: badLine, err: words.span().errorf(
			"the numbers after the label %s are not a board"+ifTitle, words.span().quote())}
	}
	return name, body
}

// Cells that each have brackets of their own, as in "[1][2][ ]".
var boxedCells = syntax.LazyRegexp(`^(\s*(\[ *[\w*-]{0,3} *\]|[-=]+>|\x10))+\s*$`)

// newSegment classifies tokens that have no label.
func newSegment(ts tokens) segment {
	text := ts.text()
	if strings.Count(text, "[") > 1 && !ts.has(comma) && boxedCells().MatchString(text) {
		ts = slices.DeleteFunc(ts, func(t token) bool { return t.is(opener) })
		for i := range ts {
			if ts[i].is(closer) {
				ts[i].kind = bar
			}
		}
	}
	board, separator, _ := ts.cut(arrow)
	switch {
	case isTitle(board) && isTitle(ts) && !opensList(ts) && (!separator.is(arrow) || !board.has(slash)):
		return segment{tokens: ts, class: title}
	case ts.has(bracket | arrow):
		return segment{tokens: ts, class: nestedCells}
	case ts.hasText():
		return segment{tokens: ts, class: plainCells, rows: splitRows(ts)}
	}
	return segment{tokens: ts, class: horizontalRule}
}

// unwrapFact makes a label of the name of a Prolog fact: "goal([1, 2])." is read as "goal: [1, 2]".
func unwrapFact(ts tokens) tokens {
	n := len(ts)
	if n < 4 || ts[n-1].text() != "." || ts[n-2].text() != ")" || ts[1].text() != "(" || !isLetter(ts.text()[0]) {
		return ts
	}
	ts[1].kind = colon
	return ts[:n-2]
}

// An index with its punctuation, as in "7: " or "7. ", but not the first number of "7. 2. 6.".
var indexPrefix = syntax.LazyRegexp(`^(\d{1,7}[.:)])\s+(?:[^\d\s\])}]|\d+(?:[^.\d]|$))`)

// withoutIndex drops an index from the start of a line.
func withoutIndex(ts tokens) tokens {
	rest := ts.trim(tab)
	if len(rest) < 2 || !rest[0].is(tile) || rest[1].is(arrow) || rest[0].isNumber() && !rest[1].is(colon|closer) {
		return ts
	}
	match := indexPrefix().FindStringSubmatch(rest.text())
	if match == nil {
		return ts
	}
	end := rest[0].from + len(match[1])
	return rest[slices.IndexFunc(rest, func(t token) bool { return t.from >= end && !t.is(tab) }):]
}
