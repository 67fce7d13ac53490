package freeform

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/npuzzle/npuzzle/internal/text/pairing"
)

// A census counts the kinds of field in some text.
type census struct{ tiles, words, others int }

func takeCensus(s span) (c census) {
	for field := range s.fields {
		text := field.text()
		switch {
		case newCell(field).value != junk || isPackedHex(text):
			c.tiles++
		case hasWord(text):
			c.words++
		default:
			c.others++
		}
	}
	return c
}

// isPackedHex reports whether text could be a board of 16 cells in hex, or rows of one.
func isPackedHex(text string) bool {
	text = strings.TrimPrefix(strings.ToLower(text), "0x")
	return len(text) >= 4 && isHex(strings.ReplaceAll(text, "/", ""))
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// hasWord reports whether text has two letters together.
func hasWord(text string) bool {
	for i := 1; i < len(text); i++ {
		if isLetter(text[i-1]) && isLetter(text[i]) {
			return true
		}
	}
	return false
}

func hasLetter(text string) bool { return strings.IndexFunc(text, unicode.IsLetter) >= 0 }

// hasDigit reports whether text has a digit, or a letter that is known to be a tile.
func hasDigit(text string) bool {
	for i := range len(text) {
		if '0' <= text[i] && text[i] <= '9' || text[i] >= letterTile {
			return true
		}
	}
	return false
}

// isTitle tells prose from a row. A row with one mistyped cell must stay a row, or
// the rows around it could pass for a smaller board.
func isTitle(s span) bool {
	if !hasLetter(s.text()) {
		return datePattern().MatchString(s.text())
	}
	c := takeCensus(s)
	if !hasDigit(s.text()) {
		// It may yet be a row in hex, unless it is a spreadsheet's column heads.
		letters := strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return unicode.ToLower(r)
			}
			return -1
		}, s.text())
		return c.words+c.others > 0 || slices.Contains([]string{"ab", "abc", "abcd", "abcde", "abcdef"}, letters)
	}
	return c.words > 0 && (c.words >= c.tiles || c.words > 1 && c.tiles <= 3)
}

var (
	datePattern = lazyPattern(`^\s*\d{4}-\d\d-\d\d[\s\d:,;]*$`)
	sizePattern = lazyPattern(`^[\s,;]*([1-9]\d{0,2}) ?[xX] ?(\d{1,3})[\s,;]*$`)

	// An index with its punctuation, as in "7: " or "7. ", but not the first of "7. 2. 6.".
	indexPattern = lazyPattern(`^\s*(\d+[.:)]\s+)(?:[^\d\s]|\d+(?:[^.\d]|$))`)

	// A Go type before a literal, as in "[3][3]int{".
	typePattern = lazyPattern(`(?:\[\d*\])+\pL\w*`)

	// Cells that each have brackets of their own, as in "[1][2][ ]".
	boxesPattern = lazyPattern(`^\s*(?:\[ *[\w*-]{0,3} *\] *){2,}$`)
)

// lazyPattern keeps importing the package free of cost.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// cutLabel splits "Start: 1 2/3 0" or "board = [" into the label and the rest.
func cutLabel(s span) (label, rest span, ok bool) {
	head := s.trim(" \t{,;")
	if head.text() == "" || !isLetter(head.text()[0]) {
		return s, s, false
	}
	end := strings.IndexAny(head.text(), ":=")
	if end >= 0 && takeCensus(head.before(end)).tiles <= 2 {
		return head.before(end), span{s.line, head.from + end + 1, s.to}, true
	}
	// With no colon, one word can label a whole board, but not a row.
	end = strings.IndexAny(head.text(), " \t,;")
	if c := takeCensus(head); end > 0 && c.words == 1 && !hasDigit(head.text()[:end]) &&
		takeCensus(head.before(end)).words == 1 && namesBoard(roleOf(head.before(end))) && c.tiles >= 3 {
		return head.before(end), span{s.line, head.from + end + 1, s.to}, true
	}
	return s, s, false
}

// namesBoard reports whether the role is that of a start or a goal.
func namesBoard(r pairing.Role) bool { return r != pairing.Plain && r != pairing.NewPuzzle }

var (
	startWords  = []string{"start", "starting", "initial", "init", "source"}
	goalWords   = []string{"goal", "target", "final"}
	fillerWords = []string{
		"the", "is", "state", "board", "grid", "position",
		"configuration", "config", "layout", "puzzle", "matrix", "arrangement",
	}
)

// wordsOf returns the words of a title in lower case, and parts names like goalState.
func wordsOf(s span) []string {
	const most = 200
	text := s.text()[:min(len(s.text()), most)]
	for _, word := range fillerWords {
		text = strings.ReplaceAll(text, strings.ToUpper(word[:1])+word[1:], " "+word)
	}
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

var puzzlePattern = lazyPattern(`(?i)^\W*(puzzle|case|test|problem|instance|example|level)[\W_]*(case\W*)?\d+\W*$`)

func roleOf(title span) pairing.Role {
	if hasDigit(title.text()) && puzzlePattern().MatchString(title.text()) {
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
