package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// countContent returns how many of the tokens are tiles, and how many are words. Hex digits such as
// "face" count as a tile, and the numbers in "10:30" and "12/25" as neither.
func countContent(ts tokens) (tiles, words int) {
	for _, t := range ts {
		if !t.is(content) {
			continue
		}
		around := t.line.ascii[max(t.from-1, 0):min(t.to+1, len(t.line.ascii))]
		isJoined := (punctuation[around[0]]|punctuation[around[len(around)-1]])&(slash|colon) != 0
		switch {
		case isJoined && (!t.is(word) || strings.Trim(t.text(), "0123456789abcdefABCDEFx_.*-") == ""):
		case t.is(tile | letters), isLongHex(t.text()):
			tiles++
		case t.is(word):
			words++
		}
	}
	return tiles, words
}

func isLongHex(text string) bool {
	text = strings.TrimPrefix(strings.ToLower(text), "0x")
	return len(text) >= 4 && isHex(text)
}

// isTitle tells prose from data. Whatever looks like a row or a board must stay data, however mistyped,
// or it would be lost in silence, and the rows around it could pass for a smaller board.
func isTitle(ts tokens) bool {
	tiles, words := countContent(ts)
	switch {
	case ts.has(letters):
		return false
	case hasDigit(ts.text()):
		return words > 0 && (words >= tiles || words > 1 && tiles <= 3) && !hasRunOfCells(ts)
	case words > 0:
		return !slices.ContainsFunc(ts, func(t token) bool { return t.text() == "_" })
	}
	// Single letters are a row, unless they are a spreadsheet's column headings, or one that numbers an item.
	s := spelling(strings.ToLower(strings.Join(syntax.Words(ts.text()), "")))
	return len(s) > 1 && s.isHeadings() && !ts.hasBlank() ||
		s != "" && (ts.has(colon) || len(s) <= 2 && ts.has(other) && !strings.Contains(ts.text(), "_"))
}

// hasRunOfCells reports whether there is a row or a board among words: three small numbers in a row, or
// four if it may be a date, or the digits of a board with at most one mistake.
func hasRunOfCells(ts tokens) bool {
	run, needed := 0, 3
	for i, t := range ts {
		switch isTime := t.is(colon) || i+1 < len(ts) && ts[i+1].is(colon); {
		case t.is(slash):
			needed = 4
		case t.is(delimiter | bracket):
		case t.is(tile) && !isTime && t.value < 1000 && (run > 0 || t.isNumber()):
			if run++; run >= needed {
				return true
			}
		default:
			run, needed = 0, 3
		}
	}
	isPacked := func(text string) bool {
		cells := strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(text, "/", "")), "0x")
		if len(cells) != 9 && len(cells) != 16 {
			return false
		}
		missing := strings.Map(func(r rune) rune {
			if strings.ContainsRune(cells, r) {
				return -1
			}
			return r
		}, "123456789abcdef"[:len(cells)-1])
		return missing == "" || len(missing) == 1 && strings.ContainsAny(cells, "0_")
	}
	isSeparator := func(r rune) bool { return punctuation[r]&^slash != 0 }
	return slices.ContainsFunc(strings.FieldsFunc(ts.text(), isSeparator), isPacked)
}

// opensList reports whether ts has an opening bracket with tiles after it, or with nothing yet.
func opensList(ts tokens) bool {
	_, open, rest := ts.cut(opener)
	tiles, words := countContent(rest)
	return open.is(opener) && (tiles > words+1 || !rest.has(content) && !ts.has(closer) || ts[len(ts)-1].is(opener))
}

// cutLabel splits "Start: 1 2/3 0" or "board = [" into the label and the rest. If there is no label,
// the rest is all of ts.
func cutLabel(ts tokens) (label, rest tokens) {
	start := slices.IndexFunc(ts, func(t token) bool { return !t.is(padding) })
	if start < 0 || !isLetter(ts[start].text()[0]) {
		return nil, ts
	}
	label, end, rest := ts[start:].cut(colon | arrow)
	if tiles, _ := countContent(label); end.is(colon) && tiles <= 2 {
		return label, rest
	}
	// With no colon, one word can label a whole board, but not a row.
	first := ts[start]
	if tiles, words := countContent(ts); first.is(word) && words == 1 && tiles >= 3 &&
		!hasDigit(first.text()) && namesBoard(roleOf(first.text())) {
		return label[:1], ts[start+1:]
	}
	return nil, ts
}

// holdsCells reports whether the text after a label is cells, as in "Start: 1 2 3", and not some other
// value, as in "Moves: 12" or "Date: 12/25/2026". Fewer digits are enough after the name of a board.
func holdsCells(ts tokens, isNamed bool) bool {
	if ts, _, _ = ts.cut(arrow); opensList(ts) {
		return true
	}
	if !ts.has(content) || isTitle(ts) {
		return false
	}
	first := splitRows(ts)[0]
	if digits, ok := first.unpack(); ok {
		n := digits.width
		return n >= 9 || n >= 4 && isNamed && len(ts) == 1 || n >= 3 && ts.has(slash) ||
			n >= minPacked && digits.hasBlank() && isPermutation(digits.cells, grid.Shape{Rows: 1, Cols: n})
	}
	isTime := ts.has(colon) && !strings.ContainsAny(ts.text(), " \t,;")
	return first.width > 1 && !isTime || strings.Count(first.text(), "-") >= minPacked-1
}

// cutNote splits off a margin note that follows some cells: any text after an arrow that points back,
// or else words that name the start or the goal.
func cutNote(ts tokens) (cells tokens, note span) {
	i := slices.IndexFunc(ts, func(t token) bool { return t.is(backArrow) || t.is(word) && !isLongHex(t.text()) })
	if i <= 0 {
		return ts, span{}
	}
	cells, words := ts[:i], ts[i:].trim(backArrow|bracket|tab)
	if cells[i-1].text() == "(" {
		cells = cells[:i-1]
	}
	tiles, _ := countContent(cells)
	hasArrow := ts[i].is(backArrow) && hasLetter(words.text())
	if !hasArrow && (tiles < 2 || words.has(^word)) || !cells.has(content|bar|closer) {
		return ts, span{}
	}
	if role := roleOf(words.text()); role == pairing.Start || role == pairing.Goal || hasArrow {
		return cells, words.span()
	}
	return ts, span{}
}
