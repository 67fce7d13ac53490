// Package movetext reads and writes lists of moves.
//
// The grammar is below. Letters and words may be in either case, and moves need no separator.
//
//	list      = { move [ count ] | separator | comment }
//	move      = "U" | "L" | "R" | "D" | "up" | "left" | "right" | "down" | arrow
//	count     = a positive decimal number, directly after its move
//	separator = white space, a comma, a semicolon, a quote, a bracket or a byte order mark
//	comment   = "#" and the rest of the line
//
// [Parse] and [Format] accept any move type that has the values of [grid.Dir], so that a long list
// need not be copied to change its type.
package movetext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// MaxMoves is the length of the longest list that [Parse] accepts.
const MaxMoves = 128_000_000

// Parse reads a list of moves. Text with no moves gives an empty list. Any error is an *[Error].
func Parse[Move ~uint8](text string) ([]Move, error) {
	// The first pass only counts, so that a list that is too long allocates nothing.
	total := 0
	if err := scan(text, func(_ grid.Dir, count int) { total += count }); err != nil {
		return nil, err
	}
	moves := make([]Move, 0, total)
	err := scan(text, func(d grid.Dir, count int) {
		for range count {
			moves = append(moves, Move(d))
		}
	})
	return moves, err
}

// Format returns the [Letter] of each move, as in "UULDR".
func Format[Move ~uint8](moves []Move) string {
	letters := make([]byte, len(moves))
	for i, m := range moves {
		letters[i] = Letter(grid.Dir(m))
	}
	return string(letters)
}

// Letter returns 'U', 'L', 'R' or 'D', or '?' if d is not a direction.
func Letter(d grid.Dir) byte { return "?ULRD?"[min(d, grid.Down+1)] }

// An Error describes the first mistake in a list of moves.
type Error struct {
	Line, Column int    // counted from 1; columns count characters, not bytes
	Cause        string // quotes the offending text, and says what is wrong with it
}

// Error returns the cause, without the position.
func (e *Error) Error() string { return e.Cause }

// newError returns an error about the word that starts at a byte offset in text.
func newError(text string, offset int, problem string) *Error {
	const maxQuotedBytes = 20
	word := text[offset:min(len(text), offset+maxQuotedBytes)]
	if end := strings.IndexAny(word, ", \t\r\n"); end > 0 {
		word = word[:end]
	}
	lineStart := strings.LastIndexByte(text[:offset], '\n') + 1
	return &Error{
		Line:   1 + strings.Count(text[:offset], "\n"),
		Column: 1 + utf8.RuneCountInString(text[lineStart:offset]),
		Cause:  fmt.Sprintf("%q %s", word, problem),
	}
}

// scan calls emit for each move in text, with its repeat count.
func scan(text string, emit func(d grid.Dir, count int)) error {
	total := 0
	for offset := 0; offset < len(text); {
		d, moveSize := leadingMove(text[offset:])
		if moveSize == 0 {
			skip := leadingSeparator(text[offset:])
			if skip == 0 {
				return newError(text, offset, "is not a move: write U, D, L or R, or up, down, left or right")
			}
			offset += skip
			continue
		}
		count, countSize := 1, countDigits(text[offset+moveSize:])
		if countSize > 0 {
			// On overflow Atoi returns the largest int, which is rejected below.
			count, _ = strconv.Atoi(text[offset+moveSize:][:countSize])
		}
		if count == 0 {
			return newError(text, offset, "has a count of 0")
		}
		if count > MaxMoves-total {
			return newError(text, offset, fmt.Sprintf("takes the list beyond %d moves", MaxMoves))
		}
		emit(d, count)
		total += count
		offset += moveSize + countSize
	}
	return nil
}

// The three ways to write each direction.
var (
	dirOfLetter = [256]grid.Dir{
		'u': grid.Up, 'l': grid.Left, 'r': grid.Right, 'd': grid.Down,
		'U': grid.Up, 'L': grid.Left, 'R': grid.Right, 'D': grid.Down,
	}
	words  = [...]string{grid.Up: "up", grid.Left: "left", grid.Right: "right", grid.Down: "down"}
	arrows = [...]string{grid.Up: "↑⬆⇧⇑￪▲", grid.Left: "←⬅⇦⇐￩◀", grid.Right: "→➡⮕⇨⇒￫▶", grid.Down: "↓⬇⇩⇓￬▼"}
)

// leadingMove returns the move at the start of text and its size in bytes. The size is 0 if text
// does not start with a move.
func leadingMove(text string) (d grid.Dir, size int) {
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

// leadingArrow is like leadingMove, but recognises only arrows.
func leadingArrow(text string) (d grid.Dir, size int) {
	const emojiSelector = "\ufe0f" // may follow an arrow, to have it drawn as an emoji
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

// leadingSeparator returns the size in bytes of the separator or comment at the start of text, or 0
// if there is none.
func leadingSeparator(text string) int {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == '#':
		if end := strings.IndexAny(text, "\r\n"); end >= 0 {
			return end
		}
		return len(text)
	case unicode.IsSpace(r) || strings.ContainsRune(",;\"'[](){}\ufeff", r):
		return size
	}
	return 0
}

// countDigits returns the number of decimal digits at the start of text.
func countDigits(text string) int {
	n := 0
	for n < len(text) && '0' <= text[n] && text[n] <= '9' {
		n++
	}
	return n
}
