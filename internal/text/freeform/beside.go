package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
)

// readBeside reads a start and a goal that stand side by side. Two titles above them or an arrow
// between them must say so, unless boards are read in pairs.
func (s *Parser) readBeside(lines []span, isLast bool) int {
	var b beside
	used := 0
	if b.titles, b.isTitled = twoTitles(lines[0]); b.isTitled {
		used++
	}
	for used < len(lines) && b.take(lines[used]) {
		used++
	}
	if used == len(lines) && !isLast {
		return undecided
	}
	if isMeant := b.isKnown() || s.pairer.ByOrder && len(b.left) >= 2 && isGrid(b.left); len(b.left) < 2 || !isMeant {
		return 0
	}
	for i, side := range [][]span{b.left, b.right} {
		s.endBlock()
		if b.isTitled {
			s.title(b.titles[i])
		} else if i == 1 && b.arrow.line != nil {
			s.announce(pairing.Arrow, b.arrow)
		}
		for _, text := range side {
			s.readLine(text)
		}
	}
	s.endBlock()
	return used
}

// A beside is two grids side by side, as far as they have been read.
type beside struct {
	titles      [2]span
	isTitled    bool
	arrow       span // zero if there has been none
	left, right []span
}

func (b *beside) isKnown() bool { return b.isTitled || b.arrow.line != nil }

// take reports whether a line goes on with the grids, and if so adds it.
func (b *beside) take(text span) bool {
	if !hasDigit(text.text()) && !hasLetter(text.text()) {
		return b.isTitled || b.left != nil // a rule
	}
	left, right, between, ok := cutBeside(text, b.isKnown())
	if !ok || len(b.left) == grid.MaxSide || repeatsBoard(b.left, left) {
		return false
	}
	b.left, b.right = append(b.left, left), append(b.right, right)
	if between.line != nil {
		b.arrow = between
	}
	return true
}

func isGrid(lines []span) bool {
	var rows []row
	for _, l := range lines {
		rows = append(rows, newRow(l))
	}
	_, fault := tilesOf(rows)
	return fault == nil
}

// repeatsBoard reports whether some rows are a whole board, and the next has tiles of that.
func repeatsBoard(rows []span, next span) bool {
	if len(rows) < 2 {
		return false
	}
	r := newRow(next)
	isNew := func(c cell) bool { return c.value >= len(rows)*r.width }
	return !slices.ContainsFunc(r.cells, isNew) && isGrid(rows)
}

// twoTitles cuts a line such as "Start      Goal" in two.
func twoTitles(text span) (titles [2]span, ok bool) {
	if len(text.text()) > 200 || !hasWord(text.text()) || hasDigit(text.text()) {
		return titles, false
	}
	text = text.trim(" \t|")
	if titles[0], titles[1], ok = cutArrow(text); !ok {
		gap, width := widestGap(text)
		titles, ok = [2]span{text.before(gap), text.after(gap)}, width >= 2
	}
	roles := [2]pairing.Role{roleOf(titles[0]), roleOf(titles[1])}
	return titles, ok && (roles == [2]pairing.Role{pairing.Start, pairing.Goal} || roles == [2]pairing.Role{pairing.Goal, pairing.Start})
}

// widestGap returns the middle of the widest run of spaces, and its width. A tab counts as four.
func widestGap(text span) (middle, width int) {
	plain, run, start := text.text(), 0, 0
	for i := range len(plain) {
		switch plain[i] {
		case ' ':
			run++
		case '\t':
			run += 4
		default:
			run, start = 0, i+1
		}
		if run > width {
			middle, width = (start+i+1)/2, run
		}
	}
	return middle, width
}

// cutBeside cuts a line into a row of each of two grids, and returns any arrow between them.
// Until it is known that there are two, it needs a wide gap.
func cutBeside(text span, isKnown bool) (left, right, between span, ok bool) {
	const wide = 3
	if strings.Contains(text.text(), "/") || hasWord(text.text()) || len(text.text()) > 16*grid.MaxSide {
		return left, right, between, false
	}
	left, right, hasArrow := cutArrow(text)
	if hasArrow {
		between = span{text.line, left.to, right.from}
	} else {
		inner := text.trim(" \t")
		gap, width := widestGap(inner)
		if width < wide && !isKnown {
			return left, right, between, false
		}
		// The space of a blank may be wider than the gap, so an even row is cut in half.
		if fields := slices.Collect(inner.fields); len(fields)%2 == 0 && len(fields) > 0 {
			inner = span{text.line, fields[len(fields)/2-1].to, fields[len(fields)/2].from}
			if gap, width = widestGap(inner); width < wide && !isKnown {
				return left, right, between, false
			}
		}
		left, right = span{text.line, text.from, inner.from + gap}, span{text.line, inner.from + gap, text.to}
	}
	l, r := newRow(left), newRow(right)
	ok = min(l.width, r.width) >= 1 && max(l.width, r.width) >= 2 && grid.Abs(l.width-r.width) <= 1
	areBoards := isWholeList(r) && (isWholeList(l) || l.width > r.width)
	return left, right, between, ok && !areBoards
}

// isWholeList reports whether a row has all the tiles of some board.
func isWholeList(r row) bool {
	cells := r.flatCells()
	if len(cells) < 4 {
		return false
	}
	_, fault := permutation(cells, grid.Shape{Rows: 1, Cols: len(cells)})
	return fault == nil
}
