package freeform

import (
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// readLine takes a line apart: board, arrow and goal.
func (s *Parser) readLine(text span) {
	s.emptyLines = 0
	board, goal, named := cutArrow(text)
	if !named || hasLetter(board.text()) && isTitle(board) && !strings.ContainsAny(board.text(), "/[") {
		s.readText(text)
		return
	}
	s.readText(board)
	s.endBlock()
	if goal = goal.trim(" \t,;"); goal.text() == "" && strings.TrimSpace(board.text()) == "" {
		s.announce(pairing.Arrow, text.trim(" \t")) // an arrow alone, between two grids
		return
	}
	s.readGoal(goal)
}

// readGoal reads the goal of the last board, from the same line.
func (s *Parser) readGoal(goal span) {
	s.announce(pairing.Arrow, goal)
	switch {
	case goal.text() == "":
		s.deliver(nil, goal.fault("no goal follows the arrow"))
	case isTitle(goal):
		s.takeName(goal)
	default:
		s.readText(goal)
		s.endBlock()
	}
}

// cutArrow cuts at an arrow with a shaft of any length.
func cutArrow(s span) (before, after span, found bool) {
	for _, mark := range []string{"->", "=>", string(arrow)} {
		if i := strings.Index(s.text(), mark); i >= 0 {
			return s.before(len(strings.TrimRight(s.text()[:i], mark[:1]))), s.after(i + len(mark)), true
		}
	}
	return s, s, false
}

// readText reads what may be a title, a rule, a size, or cells.
func (s *Parser) readText(text span) {
	if hasLetter(text.text()) {
		var more bool
		if text, more = s.readWords(text); !more {
			return
		}
	} else if strings.Contains(text.text(), "-") && isTitle(text) {
		s.title(text)
		return
	}
	if strings.ContainsAny(text.text(), ".:)") && s.nest.depth == 0 {
		if at := indexPattern().FindStringSubmatchIndex(text.text()); at != nil {
			text = text.after(at[3])
		}
	}
	if strings.Count(text.text(), "[") > 1 && s.nest.depth == 0 && boxesPattern().MatchString(text.text()) {
		text = rewrite(text, strings.NewReplacer("[", " ", "]", "|").Replace(text.text()))
	}
	switch {
	case s.nest.depth > 0 || strings.ContainsAny(text.text(), openers+closers):
		s.readBrackets(text)
	case hasDigit(text.text()) || hasLetter(text.text()):
		s.addRows(splitRows(text))
	default:
		return // a rule, such as +---+
	}
	if len(s.block.rows) > 0 || len(s.nest.inner) > 0 {
		if s.block.bytes += len(text.line.raw); s.block.bytes > syntax.MaxText {
			s.spoil(text.trim(" \t").fault(syntax.TooMuchText))
		}
	}
}

// readWords deals with the words of a line, and returns the cells that are left, if there are any.
func (s *Parser) readWords(text span) (rest span, more bool) {
	if size, ok := s.sizeIn(text); ok {
		s.title(text)
		s.headerAt = text.trim(" \t")
		s.setSize(s.headerAt, size)
		return text, false
	}
	if strings.Contains(text.text(), "{") {
		spaces := func(t string) string { return strings.Repeat(" ", len(t)) }
		text = rewrite(text, typePattern().ReplaceAllStringFunc(text.text(), spaces))
	}
	if label, rest, ok := cutLabel(text); ok {
		return rest, !s.takeLabel(label, rest) && holdsCells(rest)
	}
	inBrackets := s.nest.depth > 0 && (s.nest.innermost || strings.ContainsAny(text.text(), closers))
	if inBrackets || opensList(text) || !isTitle(text) || s.continuesGrid(text) {
		return text, true
	}
	s.title(text)
	return text, false
}

// takeLabel treats a label as a title, and reports whether that used up the rest
// too, as the name of a goal.
func (s *Parser) takeLabel(label, rest span) (named bool) {
	s.title(label)
	if named = s.pairer.ExpectsGoal() && isLayout(rest); named {
		s.takeName(rest.trim(" \t,;}"))
	}
	return named
}

// continuesGrid reports whether a line such as "5 oops" stands where a row would, and is shaped like one.
func (s *Parser) continuesGrid(text span) bool {
	if len(s.block.rows) == 0 {
		return false
	}
	r, last := newRow(text), s.block.rows[len(s.block.rows)-1]
	return len(r.cells) == len(last.cells) && r.filled()[0].value != junk && takeCensus(text).words == 1
}

// sizeIn reads a header such as "3x4". In a row, the x would be the blank.
func (s *Parser) sizeIn(text span) (size grid.Shape, ok bool) {
	sides := sizePattern().FindStringSubmatch(text.text())
	if sides == nil || s.nest.depth > 0 {
		return size, false
	}
	size.Rows, _ = strconv.Atoi(sides[1])
	size.Cols, _ = strconv.Atoi(sides[2])
	amongDigits := len(s.block.rows) > 0 && s.block.rows[0].packed &&
		!slices.ContainsFunc(s.block.rows, row.hasBlank) && s.block.rows[0].width == len(strings.TrimSpace(text.text()))
	return size, size.Rows == size.Cols || !amongDigits && !strings.Contains(strings.TrimSpace(text.text()), " ")
}

// opensList reports whether text has a bracket with a list in it, or room for one on the next line.
func opensList(text span) bool {
	i := strings.IndexAny(text.text(), openers)
	if i < 0 {
		return false
	}
	c := takeCensus(text.after(i))
	return c.tiles > c.words+1 || c == census{} && !strings.ContainsAny(text.text(), closers)
}

// holdsCells tells "Start: 1 2 3" from "Moves: 12" and "Date: 12/25/2026".
func holdsCells(rest span) bool {
	if opensList(rest) {
		return true
	}
	first := splitRows(rest)[0]
	packed, ok := first.unpacked()
	isPacked := ok && (packed.width >= 9 || packed.width >= 3 && strings.Contains(rest.text(), "/"))
	return !isTitle(rest) && (first.width > 1 || isPacked)
}

// rewrite returns a span like s whose plain text is another of the same length.
func rewrite(s span, plain string) span {
	if plain == s.text() {
		return s
	}
	changed := *s.line
	changed.plain = changed.plain[:s.from] + plain + changed.plain[s.to:]
	return span{&changed, s.from, s.to}
}
