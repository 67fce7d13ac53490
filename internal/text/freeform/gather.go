package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A gathering is some lines that wait, because the first may be the start of a form that shows
// itself only over several. Any other line goes straight on.
type gathering struct {
	lines []span // none is empty
	gaps  []int  // the empty lines after each
	bytes int
}

// A form looks at the lines that wait. If they start with it, it reads those and returns how many
// they were. Otherwise it returns 0, or undecided if more lines could change that.
type form func(s *Parser, lines []span, isLast bool) (used int)

const undecided = -1

func (s *Parser) gather(text span) {
	g := &s.gathered
	switch last := len(g.lines) - 1; {
	case !isEmptyLine(text):
		g.lines, g.gaps = append(g.lines, text), append(g.gaps, 0)
		g.bytes += len(text.line.raw)
		s.drain(g.bytes > syntax.MaxText || len(g.lines) > 2*grid.MaxSide && !isLoneLine(text))
	case last < 0:
		s.gap()
	default:
		g.gaps[last]++
		s.drain(g.gaps[last] > 1)
	}
}

func isLoneLine(text span) bool {
	_, ok := loneCell(text)
	return ok
}

func isEmptyLine(text span) bool { return strings.Trim(text.text(), " \t,;") == "" }

// flush hands on every line that waits.
func (s *Parser) flush() { s.drain(true) }

func (s *Parser) drain(isLast bool) {
	forms := [...]form{
		(*Parser).readBeside, (*Parser).readColumn, (*Parser).readSpacedDigits, (*Parser).readLetters,
	}
	for g := &s.gathered; len(g.lines) > 0; {
		used := 0
		for i := 0; i < len(forms) && used == 0 && s.nest.depth == 0; i++ {
			used = forms[i](s, g.lines, isLast)
		}
		if used == undecided {
			return
		}
		if used == 0 {
			s.readLine(g.lines[0])
			used = 1
		}
		for range g.gaps[used-1] {
			s.gap()
		}
		for _, l := range g.lines[:used] {
			g.bytes -= len(l.line.raw)
		}
		g.lines, g.gaps = g.lines[used:], g.gaps[used:]
	}
}

// loneCell returns the one number or blank that a line has.
func loneCell(text span) (_ cell, ok bool) {
	const longest = 5
	if text = text.trim(" \t,;"); len(text.text()) > longest {
		return cell{}, false
	}
	c := newCell(text)
	return c, c.value >= 0 && c.value <= maxCells
}

// readColumn reads a board with one number to a line, under its size or of the size that was given.
func (s *Parser) readColumn(lines []span, isLast bool) int {
	if len(s.block.rows) > 1 || len(lines[0].trim(" \t,;").text()) > len("256 x 256") {
		return 0
	}
	var header grid.Shape
	if sides := newRow(lines[0]).filled(); len(sides) <= 2 && len(sides) > 0 {
		header = grid.Shape{Rows: sides[0].value, Cols: sides[len(sides)-1].value}
	}
	if used := s.readColumnOf(header, lines[1:], isLast); used > 0 {
		return used + 1
	} else if used == undecided {
		return undecided
	}
	if s.block.size.Cells() > 0 {
		return s.readColumnOf(s.block.size, lines, isLast)
	}
	return s.readColumnOf(s.Size, lines, isLast)
}

func (s *Parser) readColumnOf(shape grid.Shape, lines []span, isLast bool) int {
	if shape.Check() != nil {
		return 0
	}
	if len(lines) < shape.Cells() {
		if isLast {
			return 0
		}
		if len(lines) > 0 { // the earlier ones were looked at as they came
			if c, ok := loneCell(lines[len(lines)-1]); !ok || c.value > shape.Cells() {
				return 0
			}
		}
		return undecided
	}
	var cells []cell
	seen := map[int]bool{}
	for _, l := range lines[:shape.Cells()] {
		c, ok := loneCell(l)
		if !ok || seen[c.value] && c.value > 0 {
			return 0
		}
		cells, seen[c.value] = append(cells, c), true
	}
	if _, fault := permutation(cells, shape); fault != nil {
		return 0
	}
	s.endBlock()
	s.addRows(rowsOf(cells, shape.Cols))
	return len(cells)
}

// mostSmallRows is the most rows of a board whose tiles have one character each.
const mostSmallRows = 5

// readLongest reads the most lines, of those that fit a form, that spell makes a board of.
func (s *Parser) readLongest(lines []span, isLast bool, fits func(string) bool, spell func([]span) []span) int {
	count := 0
	for count < min(len(lines), mostSmallRows) && fits(lines[count].text()) {
		count++
	}
	if count == len(lines) && count < mostSmallRows && !isLast {
		return undecided
	}
	for ; count >= 2; count-- {
		if spelt := spell(lines[:count]); spelt != nil {
			s.endBlock()
			for _, l := range spelt {
				s.readLine(l)
			}
			s.endBlock()
			return count
		}
	}
	return 0
}

var spacedDigitsPattern = lazyPattern(`^\s*([1-9]{2,5}|[1-9]{1,3} [1-9]{1,3})\s*$`)

// readSpacedDigits reads rows of digits, one of which has a space for the blank.
func (s *Parser) readSpacedDigits(lines []span, isLast bool) int {
	spaced := 0
	fits := func(text string) bool {
		if text = strings.TrimSpace(text); strings.Contains(text, " ") {
			spaced++
		}
		return len(text) <= 5 && spaced <= 1 && spacedDigitsPattern().MatchString(text)
	}
	if len(s.block.rows) > 0 && s.block.rows[0].packed && !s.holdsHeader() {
		return 0 // they go on a grid that has its blank
	}
	return s.readLongest(lines, isLast, fits, fillSpace)
}

// fillSpace writes 0 for the one space within the rectangle of some rows, if that makes a board.
func fillSpace(lines []span) (filled []span) {
	from, to := lines[0].trim(" \t").from, 0
	for _, l := range lines {
		from, to = min(from, l.trim(" \t").from), max(to, l.trim(" \t").to)
	}
	var rows []row
	for _, l := range lines {
		padded := *l.line
		padded.plain = padded.plain[:l.to] + strings.Repeat(" ", max(to-l.to, 0))
		text := span{&padded, from, to}
		text = rewrite(text, strings.ReplaceAll(text.text(), " ", "0"))
		filled, rows = append(filled, text), append(rows, newRow(text))
	}
	if to-from < 3 {
		return nil
	}
	if _, fault := tilesOf(rows); fault != nil || !slices.ContainsFunc(unpackAll(rows), row.hasBlank) {
		return nil
	}
	return filled
}

// readLetters reads a grid whose tiles are letters.
func (s *Parser) readLetters(lines []span, isLast bool) int {
	var seen uint32
	fits := func(text string) bool {
		letters, _, ok := lettersOf(text)
		ok = ok && letters != 0 && letters&seen == 0
		seen |= letters
		return ok
	}
	return s.readLongest(lines, isLast, fits, func(lines []span) (spelt []span) {
		all := ""
		for _, l := range lines {
			all += l.text()
			spelt = append(spelt, asLetterTiles(l))
		}
		if !isLetterBoard(all) {
			return nil
		}
		return spelt
	})
}
