package freeform

import (
	"cmp"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
)

// sideBySide matches a start and a goal that stand next to each other. Two titles above them or an
// arrow between them must say so, unless boards are read in pairs.
func (p *Parser) sideBySide() (n int, read func()) {
	first := p.queue.peek(0)
	if first.isRow() && len(p.block.rows) > 0 && first.rows[0].width <= p.block.width()+1 {
		return 0, nil
	}
	titles, isTitled := twoTitles(first.tokens)
	if isTitled {
		n++
	}
	var sides [2][]tokens
	var left block
	var between token
	for ; len(left.rows) < grid.MaxSide && n <= 3*grid.MaxSide; n++ {
		s := p.queue.peek(n)
		if n > 0 && s.class != none && !s.hasText() { // a rule, or the brackets around the grids
			continue
		}
		l, separator, r := cutBeside(s, isTitled || between.is(arrow))
		leftRow, ok := p.areRowsOfTwoGrids(l, r, isTitled)
		if !ok || 2*left.repeats(leftRow) > leftRow.width {
			break
		}
		left.add(leftRow)
		sides[0], sides[1], between = append(sides[0], l), append(sides[1], r), cmp.Or(between, separator)
	}
	if len(left.rows) < 2 || !isTitled && !between.is(arrow) && (!p.pairer.ByOrder || !isGrid(left.rows)) {
		return 0, nil
	}
	return n, p.sidesReader(sides, titles, between)
}

// sidesReader returns a function that reads two grids as if the right one came below the left.
func (p *Parser) sidesReader(sides [2][]tokens, titles [2]tokens, between token) func() {
	return func() {
		for i, side := range sides {
			if titles[i] != nil {
				p.readTitle(titles[i].span())
			} else if i == 1 && between.is(arrow) {
				p.addTitle(titleOf(pairing.Arrow, between.span))
			}
			p.readBoard(side...)
		}
	}
}

// twoTitles splits a title such as "Start      Goal" in two.
func twoTitles(ts tokens) (titles [2]tokens, ok bool) {
	if ts = ts.trim(tab | bar); !ts.has(word) || hasDigit(ts.text()) {
		return titles, false
	}
	if titles[0], _, titles[1] = ts.cut(arrow); titles[1] == nil {
		i, width := widestGap(ts)
		if width < 2 {
			return [2]tokens{}, false
		}
		titles = [2]tokens{ts[:i], ts[i:]}
	}
	roles := []pairing.Role{roleOf(titles[0].text()), roleOf(titles[1].text())}
	if !slices.Contains(roles, pairing.Start) || !slices.Contains(roles, pairing.Goal) {
		return [2]tokens{}, false
	}
	return titles, true
}

// cutBeside splits a segment at its arrow, or else at a gap. Until it is known that there are two
// grids, the gap must be wide.
func cutBeside(s *segment, isKnown bool) (left tokens, separator token, right tokens) {
	const wide = 3
	if s.class != plainCells && s.class != nestedCells || s.has(word|slash) {
		return nil, separator, nil
	}
	if s.has(arrow) {
		return s.cut(arrow)
	}
	i, width := widestGap(s.tokens)
	if width < wide && !isKnown {
		return nil, separator, nil
	}
	// An unwritten blank may leave a wider gap than the one between the grids, so an even number of
	// cells is split in the middle.
	var cells []int
	for j, t := range s.tokens {
		if t.is(content) {
			cells = append(cells, j)
		}
	}
	if half := len(cells) / 2; half > 0 && len(cells)%2 == 0 {
		if i, width = widestGap(s.tokens[cells[half-1] : cells[half]+1]); width < wide && !isKnown {
			return nil, separator, nil
		}
		i += cells[half-1]
	}
	return s.tokens[:i], separator, s.tokens[i:]
}

// widestGap returns the index of a token in the middle of the widest run of white space between two
// other tokens, and the width of that run. A tab counts as four spaces.
func widestGap(ts tokens) (index, width int) {
	last := -1
	for i, t := range ts {
		if t.is(tab) {
			continue
		}
		if tabs := i - last - 1; last >= 0 && t.from-ts[last].to+3*tabs > width {
			middle := (ts[last].to + t.from) / 2
			index = last + slices.IndexFunc(ts[last:], func(t token) bool { return t.from >= middle })
			width = t.from - ts[last].to + 3*tabs
		}
		last = i
	}
	return index, width
}

// areRowsOfTwoGrids reports whether the halves of a line are one row each, of about the same width, and
// returns the left one. Without titles, a whole board on the right is a goal by itself.
func (p *Parser) areRowsOfTwoGrids(left, right tokens, isTitled bool) (_ row, ok bool) {
	if !left.has(content) || !right.has(content) {
		return row{}, false
	}
	l, r := newRow(left), newRow(right)
	isBoard := r.width > 4 && p.isWholeBoard(r) || p.hasGivenLength(r) || isDigitGroups(r)
	areSingleRows := firstRow(left).width == l.width && firstRow(right).width == r.width
	return l, areSingleRows && (isTitled || !isBoard) && max(l.width, r.width) >= 2 && grid.Abs(l.width-r.width) <= 1
}
