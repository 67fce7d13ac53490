package freeform

import "strings"

const openers, closers = "[({", "])}"

// A nest is where the scanner is among brackets. They only say where rows and
// blocks end: an innermost pair is a row, even across lines, and the pair around
// some rows is a block.
type nest struct {
	depth      int
	opener     span  // the outermost bracket that is open
	innermost  bool  // no bracket has come since the last one opened
	inner      []row // what has come since then
	innerEnded bool  // by a semicolon
	innerSize  int   // in cells
	rowDepth   int   // of the last row that was in brackets
}

func (s *Parser) readBrackets(text span) {
	for first := true; ; first = false {
		i := strings.IndexAny(text.text(), openers+closers)
		if i < 0 {
			s.between(text, false)
			return
		}
		bracket := text.slice(i, i+1)
		opens := strings.Contains(openers, bracket.text())
		s.between(text.before(i), first && opens)
		if text = text.after(i + 1); opens {
			s.open(bracket)
		} else {
			s.close()
		}
	}
}

// between reads the text between two brackets. Outside the innermost, that may be
// words such as "array" or "dtype=int8", a goal's label, or at the start an index.
func (s *Parser) between(text span, leads bool) {
	if isEmptyLine(text) && !s.nest.innermost {
		return
	}
	c := takeCensus(text)
	if s.nest.innermost && (c.words == 0 || !strings.ContainsAny(text.text(), ":=")) {
		s.enclose(text, c)
		return
	}
	if label, rest, ok := cutLabel(text); ok && namesBoard(roleOf(label)) {
		outer := s.nest
		s.nest = nest{}
		s.takeLabel(label, rest)
		s.nest.depth, s.nest.opener = outer.depth, outer.opener
	} else if leads && c.tiles > c.words+1 || !leads && c.tiles > c.words {
		s.spoil(text.trim(" \t,;").fault(text.trim(" \t,;").quote() + " stands outside the brackets of any row"))
	}
}

// enclose adds text to what the innermost brackets hold.
func (s *Parser) enclose(text span, c census) {
	if c == (census{}) || s.block.state == spoilt {
		return
	}
	if s.nest.innerSize += c.tiles + c.words + c.others; s.nest.innerSize > maxCells {
		s.spoil(text.trim(" \t").fault(tooManyCells))
		return
	}
	rows := splitRows(text)
	// A list goes on from line to line, unless a semicolon has ended its row.
	if last := len(s.nest.inner) - 1; last >= 0 && !s.nest.innerEnded {
		joined := &s.nest.inner[last]
		if end := len(joined.cells) - 1; joined.cells[end].isEmpty() {
			joined.cells = joined.cells[:end]
		}
		joined.cells, joined.width = append(joined.cells, rows[0].cells...), joined.width+rows[0].width
		rows = rows[1:]
	}
	s.nest.inner = append(s.nest.inner, rows...)
	s.nest.innerEnded = strings.HasSuffix(strings.TrimSpace(text.text()), ";")
}

func (s *Parser) open(bracket span) {
	amongRows := len(s.block.rows) > 0 && s.block.rows[0].bracketed && s.nest.rowDepth > 1
	if len(s.nest.inner) > 0 || amongRows && s.nest.depth >= s.nest.rowDepth {
		// What came before lacks a bracket. Those just read start something new.
		fresh := max(s.nest.depth-s.nest.rowDepth+1, 0)
		if len(s.nest.inner) > 0 {
			fresh = 0
		}
		s.endBlock()
		s.nest.depth, s.nest.opener = fresh, bracket
	}
	if s.nest.depth == 0 {
		s.nest.opener = bracket
	}
	s.nest.depth++
	s.nest.innermost, s.nest.innerSize = true, 0
}

func (s *Parser) close() {
	if s.nest.depth == 0 {
		return // as after {"board": [...]}, whose first brace went with the label
	}
	inner, depth := s.nest.inner, s.nest.depth
	s.nest.depth, s.nest.innermost, s.nest.inner = depth-1, false, nil
	switch {
	case len(inner) > 0:
		if len(s.block.rows) > 0 && s.block.rows[0].bracketed && s.nest.rowDepth != depth {
			s.settle() // what came before was outside these brackets
		}
		inner[0].bracketed, s.nest.rowDepth = true, depth
		s.addRows(inner)
		if len(s.block.rows) == 1 && s.block.rows[0].width > 4 && s.isBoard(s.block.rows[0]) {
			s.settlePromptly() // a shorter one may be the first row of a fifteen puzzle
		}
	case depth < s.nest.rowDepth || depth == 1:
		s.settlePromptly()
	}
}

// closeBrackets spoils the present block if its brackets are still open.
func (s *Parser) closeBrackets() {
	if s.nest.depth > 0 && (len(s.nest.inner) > 0 || len(s.block.rows) > 0) {
		s.spoil(s.nest.opener.fault("the bracket " + s.nest.opener.quote() + " is never closed"))
		s.block = block{}
	}
	s.nest = nest{}
}
