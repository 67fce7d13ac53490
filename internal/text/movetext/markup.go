package movetext

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// markup is what a scanner remembers of the labels, indices and punctuation around the moves.
type markup struct {
	isLabelled bool  // a label has said that the list follows
	isClosed   bool  // another label has ended the list
	otherLabel place // a label of something else, such as "cost:"; Line is 0 if there is none
	hasProse   bool  // that label is not a total

	itemized  bool  // there has been a bullet or an index
	nextIndex int   // 0 before the first index
	expecting place // a token that a move must follow; Line is 0 if there is none
	afterStop bool  // a full stop has come since the last move
}

var (
	// fenceLanguages may follow the backticks that open a block of code.
	fenceLanguages = []string{"text", "txt", "plain", "plaintext", "json", "python", "bash", "sh", "markdown", "yaml"}

	// The label of a list has at least one of listWords, and otherwise only qualifiers.
	listWords  = []string{"answer", "solution", "path", "plan", "sequence", "moves", "steps", "actions", "directions"}
	qualifiers = []string{
		"the", "my", "is", "are", "of", "to", "goal", "list", "blank", "move",
		"final", "optimal", "shortest", "best", "found",
	}
	// itemLabels may be on every line of a list.
	itemLabels = []string{"move", "step", "action", "direction"}
	// tileLabels may have a tile after them.
	tileLabels = []string{"tile", "then", "next", "last"}
)

// readLineStart reads the fence, the bullet and the label that a line may start with.
func (s *scanner) readLineStart() {
	s.skip(unicode.IsSpace)
	if language, ok := strings.CutPrefix(s.rest, "```"); ok {
		s.skipping = slices.Contains(fenceLanguages, strings.ToLower(strings.TrimSpace(language)))
	}
	if size := leading(s.rest, "- ", "* ", "+ ", "-\t", "•"); size > 0 && !endsLine(s.rest[size:]) {
		s.itemized = true
		s.advance(size)
	}
	s.readLabel()
}

// leadingLabel returns the words of the label at the start of text, in lower case, and its size in bytes.
// The size is 0 if there is none.
func leadingLabel(text string) (words []string, size int) {
	const maxBytes = 48
	end := strings.IndexAny(text[:min(len(text), maxBytes)], ":=")
	isForeign := func(r rune) bool { return !unicode.IsLetter(r) && !isMarkup(r) && !strings.ContainsRune(`_-"'()`, r) }
	if end < 0 || strings.HasPrefix(text[end:], "=>") || strings.ContainsFunc(text[:end], isForeign) {
		return nil, 0
	}
	words = strings.FieldsFunc(strings.ToLower(text[:end]), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) == 0 || mentionsDirection(text[:end]) {
		return nil, 0
	}
	return words, end + 1
}

// namesList reports whether a label with the given words and value introduces the moves.
func namesList(words []string, value string) bool {
	value = strings.TrimLeftFunc(value, isMarkup)
	_, digits := leadingNumber(value)
	if last := words[len(words)-1]; digits > 0 && endsLine(value[digits:]) && (last == "moves" || last == "steps") {
		return false // It is the number of moves.
	}
	isListWord := func(word string) bool { return slices.Contains(listWords, word) }
	isForeign := func(word string) bool { return !isListWord(word) && !slices.Contains(qualifiers, word) }
	return slices.ContainsFunc(words, isListWord) && !slices.ContainsFunc(words, isForeign)
}

// readLabel reads a label. If it is not that of the moves, its line is skipped.
func (s *scanner) readLabel() {
	words, size := leadingLabel(s.rest)
	if size == 0 {
		return
	}
	value, _, _ := strings.Cut(s.rest[size:], "#")
	switch {
	case len(words) == 1 && slices.Contains(itemLabels, words[0]) && !startsWithNumber(value):
		s.startListItem()
	case namesList(words, value):
		if !s.isEmpty() {
			s.fail(s.newError("starts a second list of moves"))
		}
		s.isLabelled, s.isClosed, s.mayBeTile = true, false, false
	case mentionsDirection(value):
		s.fail(s.newError(`is not a move, nor a label such as "Answer:" that moves may follow`))
	default:
		isProse := !isTotal(words, value)
		if !s.hasProse {
			s.otherLabel, s.hasProse = s.place, isProse
		}
		s.isClosed, s.skipping = s.isClosed || !s.isEmpty() || isProse, true
	}
	s.advance(size)
}

// isTotal reports whether a label and its value are like "Cost: 7" or "time: 0.2 s". A list of numbers
// may be more tiles, and so may a number after a word such as "then".
func isTotal(words []string, value string) bool {
	numbers := strings.Fields(value)
	mayBeTile := len(words) == 1 && (slices.Contains(itemLabels, words[0]) || slices.Contains(tileLabels, words[0]))
	return startsWithNumber(value) && !mayBeTile && (len(numbers) == 1 || !startsWithNumber(numbers[1]))
}

func startsWithNumber(text string) bool {
	_, digits := leadingNumber(strings.TrimLeftFunc(text, isMarkup))
	return digits > 0
}

// readIndex reads the number that comes next, which has the given value and size, if it is the index of
// an item: "1." or "1)". The list must start with an index, and "1:" is a tile.
func (s *scanner) readIndex(n, size int) bool {
	after := s.rest[size:]
	switch {
	case leading(after, ".", ")") == 0 || s.nextIndex == 0 && (!s.bare || !s.isEmpty()):
		return false
	case endsLine(after[1:]) && (!s.bare || after[0] != '.'):
		return false
	case after[0] == '.' && strings.IndexAny(after[1:min(len(after), 2)], ".0123456789") == 0:
		return false
	case !s.isNextIndex(n) && (s.nextIndex == 0 || !s.bare):
		return false
	}
	s.addIndex(n, size+1)
	return true
}

// isNextIndex reports whether n continues the sequence of indices, which may start at 0 or at 1.
func (s *scanner) isNextIndex(n int) bool { return n == s.nextIndex || n == 1 && s.nextIndex == 0 }

func (s *scanner) addIndex(n, size int) {
	if !s.isNextIndex(n) {
		s.fail(s.newError(fmt.Sprintf("starts item %d, but the next in the list is %d", n, max(s.nextIndex, 1))))
	}
	s.nextIndex = n + 1
	s.startListItem()
	s.advance(size)
}

// startListItem ends one item of an itemized list, and starts the next.
func (s *scanner) startListItem() {
	s.flush()
	s.expectMove()
	s.separate(commaGap)
	s.itemized, s.bare, s.mayBeTile, s.afterStop = true, false, false, false
	s.isClosed = s.isClosed && s.hasProse
}

// readPhrase reads the words that come before a move in a sentence, or an index that has a word.
func (s *scanner) readPhrase() bool {
	if s.gap == 0 {
		return false
	}
	if size := leading(s.rest, "step ", "move "); size > 0 {
		n, digits := leadingNumber(s.rest[size:])
		colon := leading(s.rest[size+digits:], ":", "**:", ".", ")", " -")
		isMove := leading(s.rest, "move") > 0 // "Move 6: down" names a tile.
		if digits > 0 && (!isMove || colon > 0 && (s.nextIndex > 0 || s.isEmpty() && n == 1)) {
			s.addIndex(n, size+digits+colon)
			return true
		}
	}
	size := leading(s.rest, "move ", "slide ")
	size += leading(s.rest[size:], "the ")
	blank := leading(s.rest[size:], "blank tile ", "blank space ", "blank ", "empty tile ", "empty space ")
	tile := leading(s.rest[size:], "tile ")
	subject := size + blank + tile
	size = subject + leading(s.rest[subject:], "to the ")
	next := strings.TrimLeftFunc(s.rest[size:], isMarkup)
	namesTile := blank == 0 && size == subject && startsWithNumber(next)
	if size == 0 || !namesTile && (tile > 0 || !startsWithOneDirection(next)) {
		return false
	}
	if subject > 0 && s.hasTiles {
		s.flush()
	}
	s.bare = false
	s.advance(size)
	return true
}

// expectMove notes that the next token must be followed by a move.
func (s *scanner) expectMove() {
	s.checkExpected()
	s.expecting = s.place
}

func (s *scanner) checkExpected() {
	if s.expecting.Line > 0 {
		s.fail(s.expecting.newError("has no move after it"))
	}
}

// startItem checks that a direction or a tile may come next.
func (s *scanner) startItem() {
	switch {
	case s.isClosed && !s.isLabelled:
		s.fail(s.otherLabel.newError(notAMove))
	case s.isClosed:
		s.fail(s.newError("comes after another label has ended the list of moves"))
	case s.afterStop && !startsWithOneDirection(s.rest) && !startsWithNumber(s.rest):
		s.fail(s.newError("comes after a full stop has ended the list of moves"))
	}
	s.expecting.Line, s.afterStop, s.bare = 0, false, false
}

// checkMarkup is called at the end of the text. Unless the moves have a label, the only other labels are
// totals. Anything else may be prose, or a part of the list.
func (s *scanner) checkMarkup() {
	s.checkExpected()
	if s.otherLabel.Line > 0 && !s.isLabelled && (s.hasProse || s.isEmpty() && !s.hasLength) {
		s.fail(s.otherLabel.newError(notAMove))
	}
}
