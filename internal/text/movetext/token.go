package movetext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// The three ways to write each direction.
var (
	dirOfLetter = [256]grid.Dir{
		'u': grid.Up, 'l': grid.Left, 'r': grid.Right, 'd': grid.Down,
		'U': grid.Up, 'L': grid.Left, 'R': grid.Right, 'D': grid.Down,
	}
	words  = [...]string{grid.Up: "up", grid.Left: "left", grid.Right: "right", grid.Down: "down"}
	arrows = [...]string{grid.Up: "↑⬆⇧⇑￪▲", grid.Left: "←⬅⇦⇐￩◀", grid.Right: "→➡⮕⇨⇒￫▶", grid.Down: "↓⬇⇩⇓￬▼"}
)

// emojiSelector may follow an arrow, to have it drawn as an emoji.
const emojiSelector = "\ufe0f"

// leadingDirection returns the direction at the start of text and its size in bytes. The size is 0 if
// text does not start with one.
func leadingDirection(text string) (d grid.Dir, size int) {
	if text == "" {
		return 0, 0
	}
	d = dirOfLetter[text[0]]
	if d == 0 {
		return leadingArrow(text)
	}
	// The second letter of a word is never a move itself, so a long run of letters can skip the
	// slower comparison.
	word := words[d]
	mayBeWord := len(text) >= len(word) && dirOfLetter[text[1]] == 0
	if mayBeWord && strings.EqualFold(text[:len(word)], word) {
		return d, len(word)
	}
	return d, 1
}

// leadingArrow is like leadingDirection, but recognises only arrows.
func leadingArrow(text string) (d grid.Dir, size int) {
	if text[0] < utf8.RuneSelf {
		return 0, 0
	}
	r, size := utf8.DecodeRuneInString(text)
	if strings.HasPrefix(text[size:], emojiSelector) {
		size += len(emojiSelector)
	}
	for d := grid.Up; d <= grid.Down; d++ {
		if strings.ContainsRune(arrows[d], r) {
			return d, size
		}
	}
	return 0, 0
}

// startsWithOneDirection reports whether text starts with a direction that no letter follows. A run of
// several might be an English word, such as "dull".
func startsWithOneDirection(text string) bool {
	_, size := leadingDirection(text)
	next, _ := utf8.DecodeRuneInString(text[size:])
	return size > 0 && !unicode.IsLetter(next)
}

// mentionsDirection reports whether any word of text is made only of directions.
func mentionsDirection(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !isArrow(r) }) {
		for _, size := leadingDirection(word); size > 0; _, size = leadingDirection(word) {
			word = word[size:]
		}
		if word == "" {
			return true
		}
	}
	return false
}

func isArrow(r rune) bool {
	_, size := leadingArrow(string(r))
	return size > 0
}

// leadingNumber returns the decimal number at the start of text and its size in bytes. The size is 0 if
// there is none. A number that overflows gives the largest int.
func leadingNumber(text string) (n, size int) {
	for size < len(text) && '0' <= text[size] && text[size] <= '9' {
		size++
	}
	if size > 0 {
		n, _ = strconv.Atoi(text[:size])
	}
	return n, size
}

// leading returns the size of the first of the choices that text starts with, in either case, or 0.
func leading(text string, choices ...string) int {
	for _, choice := range choices {
		if len(text) >= len(choice) && strings.EqualFold(text[:len(choice)], choice) {
			return len(choice)
		}
	}
	return 0
}

// isMarkup reports whether r is white space, or Markdown's mark for emphasis or code.
func isMarkup(r rune) bool { return r == '*' || r == '`' || unicode.IsSpace(r) }

// endsLine reports whether text has nothing but markup and a comment.
func endsLine(text string) bool {
	text = strings.TrimLeftFunc(text, isMarkup)
	return text == "" || text[0] == '#'
}
