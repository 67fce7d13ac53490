package movetext

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

const (
	// pieceSize is the number of bytes that are read at a time from a long line. The pieces are the same
	// however the input arrives, so the result is too.
	pieceSize = 4 << 10
	// lookahead is the fewest bytes that are in view from the start of a token, unless its line ends first.
	lookahead = 256

	notAMove = "is not a move: write U, D, L or R, or up, down, left or right"
)

// A place is a position in the text, with what follows it on its line.
type place struct {
	syntax.Position
	rest string
}

// newError returns an error that quotes the word at p.
func (p place) newError(problem string) *syntax.Error {
	const maxQuotedRunes = 20
	word := fmt.Sprintf("%.*s", maxQuotedRunes, p.rest)
	if end := strings.IndexAny(word, ", \t"); end > 0 {
		word = word[:end]
	}
	return p.NewError(fmt.Sprintf("%q %s", word, problem))
}

// A scanner splits text into tokens, and passes the moves among them to its list.
type scanner struct {
	place // of the next token
	list
	markup

	partial  bool // the line goes on after rest
	skipping bool // the remainder of the line is ignored
	bare     bool // the line has had only markup so far
}

func scan(in *bufio.Reader, emit func(Step) error) error {
	s := scanner{list: list{emit: emit}}
	for s.err == nil {
		piece, err := in.ReadSlice('\n')
		startsLine := !s.partial
		s.partial = errors.Is(err, bufio.ErrBufferFull)
		if err != nil && !s.partial && !errors.Is(err, io.EOF) {
			return err
		}
		s.rest += strings.TrimSuffix(string(piece), "\n")
		if startsLine {
			s.Position, s.skipping, s.bare = syntax.Position{Line: s.Line + 1, Column: 1}, false, true
			s.separate(lineGap)
			s.readLineStart()
		}
		for s.err == nil && !s.skipping && s.rest != "" && (!s.partial || len(s.rest) > lookahead) {
			s.readToken()
		}
		if s.skipping {
			s.rest = ""
		}
		if errors.Is(err, io.EOF) {
			s.checkMarkup()
			s.finish()
			break
		}
	}
	return s.err
}

// advance moves past size bytes.
func (s *scanner) advance(size int) {
	s.Column += utf8.RuneCountInString(s.rest[:size])
	s.rest = s.rest[size:]
}

// skip moves past the characters that satisfy f.
func (s *scanner) skip(f func(rune) bool) {
	s.advance(len(s.rest) - len(strings.TrimLeftFunc(s.rest, f)))
}

func (s *scanner) readToken() {
	if d, size := leadingDirection(s.rest); size > 0 {
		s.readDirection(d, size)
		return
	}
	switch r, size := utf8.DecodeRuneInString(s.rest); {
	case unicode.IsSpace(r) || r == '`' || r == '*' && !s.isMultiplication():
		s.separate(spaceGap)
		s.advance(size)
	case strings.ContainsRune(`"'“”‘’[](){}`, r):
		s.bare = false
		s.separate(spaceGap)
		s.advance(size)
	case r == ',', r == ';':
		s.bare = false
		s.separate(commaGap)
		s.advance(size)
	case r == utf8.RuneError, r == 0:
		s.fail(s.NewError(syntax.NotText))
	case r == '#':
		s.skipping = true
	case '0' <= r && r <= '9':
		s.readNumber()
	case s.readFullStop() || s.readLongArrow() || s.readPhrase() || s.readColour():
	case (r == ':' || r == '-') && s.hasTiles:
		s.advance(size)
	default:
		s.fail(s.newError(notAMove))
	}
}

// isMultiplication reports whether the "*" that comes next joins a move to a number, as in "6*2".
func (s *scanner) isMultiplication() bool {
	_, digits := leadingNumber(s.rest[1:])
	return digits > 0 && s.gap == 0
}

func (s *scanner) readDirection(d grid.Dir, size int) {
	isArrow := s.rest[0] >= utf8.RuneSelf
	s.startItem()
	if s.hasTiles {
		s.addTileDirection(s.place, d, isArrow, s.rest[size:])
		s.advance(size)
		return
	}
	count, digits := s.number(size)
	switch {
	case digits == 0:
		count = 1
	case count == 0:
		s.fail(s.newError("has a count of 0"))
	case count > MaxCount:
		s.fail(s.newError(fmt.Sprintf("has a count above %d, which no board allows", MaxCount)))
	}
	s.addDirection(s.place, d, count, isArrow, digits > 0)
	s.advance(size + digits)
	if !isArrow {
		s.readLetters()
	}
}

// readLetters is the fast path for a long run of letters. A letter that is between two others is not a
// word, has no count, and changes nothing but the total.
func (s *scanner) readLetters() {
	for len(s.rest) > lookahead && dirOfLetter[s.rest[0]] != 0 && dirOfLetter[s.rest[1]] != 0 &&
		s.err == nil && s.total < MaxMoves {
		s.err = s.emit(Step{Dir: dirOfLetter[s.rest[0]], Count: 1, Tile: NoTile, Position: s.Position})
		s.rest = s.rest[1:]
		s.total++
		s.Column++
	}
}

// number is leadingNumber for the text at an offset. It fails if the number may go on out of view.
func (s *scanner) number(offset int) (n, size int) {
	n, size = leadingNumber(s.rest[offset:])
	if s.partial && offset+size == len(s.rest) {
		s.fail(s.newError("has too many digits"))
	}
	return n, size
}

func (s *scanner) readNumber() {
	n, size := s.number(0)
	if s.readIndex(n, size) {
		return
	}
	after := strings.TrimSpace(s.rest[size:])
	isAlone := s.bare && !s.itemized && (after == "" || after[0] == '#')
	s.startItem()
	s.addNumber(s.place, n, isAlone)
	s.advance(size)
}

// readFullStop reads a full stop that ends a move. After a number, it must end the line too, or it
// could be a decimal point or the end of an index.
func (s *scanner) readFullStop() bool {
	after, ok := strings.CutPrefix(s.rest, ".")
	next, _ := utf8.DecodeRuneInString(after)
	endsWord := after == "" || isMarkup(next) || strings.ContainsRune(`"'”’`, next)
	if !ok || !endsWord || s.bare || s.isEmpty() || s.afterStop || s.endsInNumber() && !endsLine(after) {
		return false
	}
	s.afterStop = true
	s.separate(commaGap)
	s.advance(1)
	return true
}

// readColour reads an ANSI escape sequence that sets a colour.
func (s *scanner) readColour() bool {
	parameters, ok := strings.CutPrefix(s.rest, "\x1b[")
	end := strings.TrimLeft(parameters, "0123456789;")
	if !ok || !strings.HasPrefix(end, "m") {
		return false
	}
	s.advance(len(s.rest) - len(end) + 1)
	return true
}

// readLongArrow reads an arrow that is never a move, and so must be between two.
func (s *scanner) readLongArrow() bool {
	size := leading(s.rest, "->", "-->", "=>", "⟶", "⟹")
	if size == 0 || s.isEmpty() {
		return false
	}
	s.expectMove()
	s.separate(commaGap)
	s.advance(size)
	return true
}
