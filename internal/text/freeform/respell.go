package freeform

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
)

// respell applies each rule that needs only one line, and hands the line on.
func (s *Parser) respell(l *line) {
	text, isComment := withoutComment(span{l, 0, len(l.plain)})
	if isComment || s.refuses(text) || s.readGameID(text) {
		return
	}
	if hasLetter(text.text()) {
		text = spellLetterBoards(cutNote(openFact(text)))
	}
	s.gather(partDashes(text))
}

var (
	notAvailablePattern = lazyPattern(`(?i:#?\bn/a\b)|#(DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)`)
	factPattern         = lazyPattern(`^\s*[a-z]\w*(\().*(\)\s*\.)\s*$`)
	gameIDPattern       = lazyPattern(`^\s*(\d{1,3})x(\d{1,3}):(\d[\d,]*)\s*$`)
	pddlPattern         = lazyPattern(`(?i)\(\s*(define\s*(\(|$)|:(init|goal|domain|objects)\b)`)
	positionsPattern    = lazyPattern(`(?i)\b(position|location)s? (for|of) (each|every) tile`)
	dashesPattern       = lazyPattern(`(?:\b\d{1,4}|[_*]|\b[xX])(?:-(?:\d{1,4}\b|[_*]|[xX]\b))+`)

	// Words in the margin: after an arrow that points back, or else with no digit and perhaps in brackets.
	notePattern = lazyPattern(`[\d_|\])}]\s*(<[-= ]+([A-Za-z].*)|\s\(?([A-Za-z][A-Za-z ]{3,})\)?)\s*$`)
)

// withoutComment drops a comment, and reports whether there was nothing else.
func withoutComment(text span) (_ span, isComment bool) {
	if strings.ContainsAny(text.text(), "/#") && hasLetter(text.text()) {
		// A spreadsheet's "#N/A" is one bad cell, not a comment or two rows.
		text = rewrite(text, notAvailablePattern().ReplaceAllStringFunc(text.text(), func(cell string) string {
			return strings.Repeat("~", len(cell))
		}))
	}
	for _, mark := range []string{"#", "//"} {
		if i := strings.Index(text.text(), mark); i == 0 || i > 0 && (mark == "#" || text.text()[i-1] == ' ') {
			text = text.before(i)
			isComment = strings.TrimSpace(text.text()) == ""
		}
	}
	return text, isComment
}

// refuses reports whether a line belongs to a format that looks as if it could be read, but would be
// read wrongly. It reports the first such line, and skips the rest until a title starts a puzzle.
func (s *Parser) refuses(text span) bool {
	if !hasWord(text.text()) {
		return s.refusing
	}
	var cause string
	switch {
	case strings.Contains(text.text(), "(") && pddlPattern().MatchString(text.text()):
		cause = "this is PDDL, which is not read: write the tile on each cell, row by row"
	case positionsPattern().MatchString(text.text()):
		cause = "a list of each tile's position is not read: write the tile on each cell, row by row"
	case roleOf(text) == pairing.Start || roleOf(text) == pairing.NewPuzzle:
		s.refusing = false
	}
	if cause != "" && !s.refusing {
		s.refusing = true
		s.flush()
		if s.holdsHeader() && len(s.block.rows) == 1 {
			s.clearRows() // its size
		}
		s.interrupt(text.trim(" \t").fault(cause))
	}
	return s.refusing
}

// readGameID reads "4x3:1,2,0,...", whose width comes first, and reports whether the line was one.
func (s *Parser) readGameID(text span) bool {
	if !strings.Contains(text.text(), ":") {
		return false
	}
	at := gameIDPattern().FindStringSubmatchIndex(text.text())
	if at == nil {
		return false
	}
	var shape grid.Shape
	shape.Cols, _ = strconv.Atoi(text.slice(at[2], at[3]).text())
	shape.Rows, _ = strconv.Atoi(text.slice(at[4], at[5]).text())
	list := newRow(text.slice(at[6], at[7]))
	switch err := shape.Check(); {
	case err != nil:
		s.interrupt(text.after(at[2]).fault(err.Error()))
	case list.width != shape.Cells():
		s.interrupt(list.fault(fmt.Sprintf("this game ID has %d cells, not %d", list.width, shape.Cells())))
	default:
		s.flush()
		s.endBlock()
		s.addRows(rowsOf(list.filled(), shape.Cols))
	}
	return true
}

// openFact makes a label of the name of a fact in Prolog: "goal([1, 2])." is "goal=[1, 2]".
func openFact(text span) span {
	at := factPattern().FindStringSubmatchIndex(text.text())
	if at == nil {
		return text
	}
	return rewrite(text.slice(at[2], at[3]), "=").widen(text).before(at[4])
}

// cutNote takes words in the margin off a line, and leaves them as its note.
func cutNote(text span) span {
	at := notePattern().FindStringSubmatchIndex(text.text())
	if at == nil {
		return text
	}
	cells, pointed := text.before(at[2]), at[4] >= 0
	words := text.slice(max(at[4], at[6]), max(at[5], at[7]))
	if c := takeCensus(cells); c.words > 0 || c.tiles < 2 && !pointed {
		return text
	}
	if role := roleOf(words); role == pairing.Start || role == pairing.Goal {
		cells.line.note = words
	} else if !pointed {
		return text
	}
	return cells
}

// partDashes reads "1-8-2" as three cells. Among words that takes four or more, since fewer may be a date.
func partDashes(text span) span {
	if !strings.Contains(text.text(), "-") || datePattern().MatchString(text.text()) {
		return text
	}
	amongWords := hasWord(text.text())
	return rewrite(text, dashesPattern().ReplaceAllStringFunc(text.text(), func(cells string) string {
		if amongWords && strings.Count(cells, "-") < 3 {
			return cells
		}
		return strings.ReplaceAll(cells, "-", " ")
	}))
}

// letterTile is what the letter a becomes in a line's plain text, once it is known to be tile 1.
// The other letters follow it.
const letterTile = 0x81

// spellLetterBoards marks the letters of each whole board on a line as tiles.
func spellLetterBoards(text span) span {
	for from := 0; from < len(text.text()); {
		length := strings.IndexAny(text.text()[from:]+":", ":=>"+string(arrow))
		part := text.slice(from, from+length)
		if strings.HasPrefix(text.text()[part.to-text.from:], ">") {
			part = part.trim("-")
		}
		if isLetterBoard(part.text()) {
			text = asLetterTiles(part).widen(text)
		}
		if from += length + 1; from > 1<<10 {
			break
		}
	}
	return text
}

// isLetterBoard reports whether some text has each letter from a up to e or beyond once, one mark
// for the blank, and otherwise only what parts cells.
func isLetterBoard(text string) bool {
	letters, blanks, ok := lettersOf(text)
	return ok && blanks == 1 && letters >= 1<<5-1 && letters&(letters+1) == 0
}

// lettersOf returns the set of the letters of some text, and how many blanks it has. It reports
// whether that is all it has, with no letter twice.
func lettersOf(text string) (letters uint32, blanks int, ok bool) {
	for _, b := range []byte(text) {
		switch bit := uint32(1) << (b | 0x20 - 'a'); {
		case isLetter(b) && letters&bit == 0:
			letters |= bit
		case strings.IndexByte("._*0?-", b) >= 0:
			blanks++
		case !isSeparator[b] && b != '/':
			return 0, 0, false
		}
	}
	return letters, blanks, true
}

func asLetterTiles(text span) span {
	plain := []byte(text.text())
	for i, b := range plain {
		if isLetter(b) {
			plain[i] = letterTile + (b | 0x20 - 'a')
		}
	}
	return rewrite(text, string(plain))
}
