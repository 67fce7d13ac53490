package freeform

import (
	"math/bits"
	"strings"
)

// A spelling is the cells of what may be a board with letters for tiles, in lower case and with "." for
// the blank. Such a board differs from a title only in having the first letters of the alphabet.
type spelling string

// spellingOf returns the cells of ts, or "" if it has anything but letters and blanks.
func spellingOf(ts tokens) spelling {
	var cells []byte
	for _, t := range ts {
		if t.is(delimiter | bracket | slash) {
			continue
		}
		for _, b := range []byte(t.text()) {
			switch {
			case isLetter(b):
				cells = append(cells, b|0x20)
			case strings.IndexByte("._*0?-", b) >= 0:
				cells = append(cells, '.')
			default:
				return ""
			}
		}
	}
	return spelling(cells)
}

// tiles returns how many different letters s has among the first n of the alphabet.
func (s spelling) tiles(n int) int {
	var set uint32
	for _, b := range []byte(s) {
		if b != '.' && int(b-'a') < n {
			set |= 1 << (b - 'a')
		}
	}
	return bits.OnesCount32(set)
}

func (s spelling) hasBlank() bool { return strings.Contains(string(s), ".") }

// isHeadings reports whether s is in alphabetical order from a, like a spreadsheet's column headings.
func (s spelling) isHeadings() bool {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	return s == spelling(alphabet[:min(len(s), len(alphabet))])
}

// isBoard reports whether s has one blank, and each letter from a up to e or beyond once.
func (s spelling) isBoard() bool {
	return len(s) >= minPacked && s.hasBlank() && s.tiles(len(s)-1) == len(s)-1
}

// resemblesBoard reports whether s is a board with at most one cell wrong, missing or extra. It must
// then be reported, and not skipped as a title.
func (s spelling) resemblesBoard() bool {
	return len(s) >= minPacked-1 && s.tiles(len(s)) >= max(len(s)-2, 4) && !s.isHeadings()
}

// mayBeWord reports whether s is short enough to resemble a board by chance, as "faced." and "feedback" do.
func (s spelling) mayBeWord() bool {
	return len(s) < 8 || len(s) == 8 && !s.hasBlank() && s.tiles(8) < 8
}

// isWordWithBlank reports whether ts, which has this spelling, is one word with a blank mark and the
// length of a board, or is such words as rows. A name such as "end_state" and a sentence are not.
func (s spelling) isWordWithBlank(ts tokens, givenCells int) bool {
	shape, isSquare := squareOf(len(s))
	rows := strings.Split(ts.trim(padding).text(), "/")
	return s.hasBlank() && !strings.Contains(ts.text(), " ") && !isMixedCase(ts.text()) && !isNamed(ts.text()) &&
		(len(s) == givenCells || isSquare && shape.Rows > 2 || len(rows) > 1 && len(rows)*len(rows[0]) == len(s))
}

// markLetterBoards marks the letters of a board, or of a goal after its arrow, as tiles. A number
// before the board, such as its size, is left as it is.
func markLetterBoards(ts tokens, givenCells int) {
	board, _, goal := ts.cut(arrow)
	if len(board) > 1 && board[0].isNumber() && board[0].value > 0 {
		board = board[1:]
	}
	for _, part := range []tokens{board, goal} {
		s := spellingOf(part)
		if s.isBoard() || s.resemblesBoard() && (part.has(slash) || !s.mayBeWord()) ||
			s.isWordWithBlank(part, givenCells) {
			markLetters(part)
		}
	}
}

// markLetters makes tiles of the letters in ts, from a for 1.
func markLetters(ts tokens) {
	for i, t := range ts {
		if text := t.text(); len(text) == 1 && isLetter(text[0]) {
			ts[i] = token{t.span, letters, int(text[0]|0x20-'a') + 1}
		} else if hasLetter(text) {
			ts[i] = token{t.span, letters, noTile}
		}
	}
}

// letterGrid matches a grid whose tiles are letters, and whose rows may have been classified as titles. It
// takes the longest grid that is valid, or else the longest that has one mistake or is a square with a blank.
func (p *Parser) letterGrid() (n int, read func()) {
	n, isValid := p.letterRows(0)
	first := p.queue.peek(0)
	if n > 0 && !isValid && (isMixedCase(first.text()) || spellingOf(first.tokens).isHeadings()) {
		if _, isValidBelow := p.letterRows(1); isValidBelow {
			return 0, nil // The first line is its title.
		}
	}
	return n, func() {
		var lines []tokens
		for _, s := range p.queue.segments[:n] {
			markLetters(s.tokens)
			lines = append(lines, s.tokens)
		}
		p.readBoard(lines...)
	}
}

func isMixedCase(text string) bool {
	return text != strings.ToLower(text) && text != strings.ToUpper(text)
}

func (p *Parser) letterRows(start int) (n int, isValid bool) {
	var all spelling
	narrowest, widest := huge, 0
	for i := range maxSmallSide {
		s := p.queue.peek(start + i)
		if s.class == label || s.has(letters) || !hasLetter(s.text()) {
			break
		}
		cells := spellingOf(s.tokens)
		all, narrowest, widest = all+cells, min(narrowest, len(cells)), max(widest, len(cells))
		if cells == "" || widest-narrowest > 1 || namesBoard(roleOf(s.text())) {
			break
		}
		rows := i + 1
		size := (len(all) + i/2) / rows * rows // with every row at the usual width
		hasOneMistake := all.resemblesBoard() && all.tiles(size-1) >= size-2
		isSquare := rows > 2 && rows == widest && rows == narrowest && all.hasBlank() && !isMixedCase(s.text())
		if rows > 1 && (all.isBoard() || (hasOneMistake || isSquare) && !isValid) {
			n, isValid = rows, all.isBoard()
		}
	}
	return n, isValid
}
