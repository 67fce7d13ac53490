package freeform

import (
	"slices"
	"strings"
	"unicode"

	"github.com/npuzzle/npuzzle/internal/text/pairing"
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

// isTitle tells prose from a row. A row with one mistyped cell must stay a row, or the rows around it
// could pass for a smaller board.
func isTitle(ts tokens) bool {
	if !ts.has(word) && hasDigit(ts.text()) || ts.has(letters) {
		return false
	}
	tiles, words := countContent(ts)
	if hasDigit(ts.text()) {
		return words > 0 && (words >= tiles || words > 1 && tiles <= 3)
	}
	// Letters alone may be a row in hex, unless they are a spreadsheet's column headings.
	const columnHeadings = "abcdef"
	all := strings.Join(wordsOf(ts.text()), "")
	return words > 0 || all != "" && ts.has(other|colon) || len(all) > 1 && strings.HasPrefix(columnHeadings, all)
}

// opensList reports whether ts has an opening bracket with tiles after it, or with nothing yet.
func opensList(ts tokens) bool {
	_, open, rest := ts.cut(opener)
	tiles, words := countContent(rest)
	return open.is(opener) && (tiles > words+1 || !rest.has(content) && !ts.has(closer))
}

// cutLabel splits "Start: 1 2/3 0" or "board = [" into the label and the rest. If there is no label,
// the rest is all of ts.
func cutLabel(ts tokens) (label, rest tokens) {
	start := slices.IndexFunc(ts, func(t token) bool { return !t.is(padding) && t.text() != "{" })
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
// value, as in "Moves: 12" or "Date: 12/25/2026".
func holdsCells(ts tokens) bool {
	if ts, _, _ = ts.cut(arrow); opensList(ts) {
		return true
	}
	if !ts.has(content) || isTitle(ts) {
		return false
	}
	first := splitRows(ts)[0]
	if digits, ok := first.unpack(); ok {
		return digits.width >= 9 || digits.width >= 3 && ts.has(slash)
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
	if role := roleOf(words.text()); role == pairing.Start || role == pairing.Goal {
		return cells, words.span()
	} else if hasArrow {
		return cells, span{}
	}
	return ts, span{}
}

var (
	startWords  = []string{"start", "starting", "initial", "init", "source"}
	goalWords   = []string{"goal", "target", "final"}
	fillerWords = []string{
		"the", "is", "state", "board", "grid", "position",
		"configuration", "config", "layout", "puzzle", "matrix", "arrangement",
	}
	numberedPuzzle = lazyRegexp(`(?i)^\W*(puzzle|case|test|problem|instance|example|level)[\W_]*(case\W*)?\d+\W*$`)
)

// wordsOf returns the first words of a title in lower case. It splits names such as goalState.
func wordsOf(title string) []string {
	title = title[:min(len(title), 200)]
	for _, word := range fillerWords {
		title = strings.ReplaceAll(title, strings.ToUpper(word[:1])+word[1:], " "+word)
	}
	return strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) })
}

// roleOf returns what a title says about the grid after it.
func roleOf(title string) pairing.Role {
	if hasDigit(title) && numberedPuzzle().MatchString(title) {
		return pairing.NewPuzzle
	}
	words := slices.DeleteFunc(wordsOf(title), func(w string) bool { return slices.Contains(fillerWords, w) })
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(wanted, w) })
	}
	switch {
	case len(words) == 0:
	case len(words) == 1 && has(goalWords...):
		return pairing.Goal
	case has(startWords...):
		return pairing.Start
	case words[0] == "goal" || words[0] == "target" || len(words) <= 3 && has("goal", "target"):
		return pairing.MaybeGoal
	}
	return pairing.Plain
}

// namesBoard reports whether a role is that of a start or a goal.
func namesBoard(r pairing.Role) bool { return r != pairing.Plain && r != pairing.NewPuzzle }
