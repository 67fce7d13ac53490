package freeform

// brackets is the parser's place among brackets. An innermost pair is a row, even across lines, and
// the pair around some rows is a block. The kinds of bracket need not match.
type brackets struct {
	depth     int
	outermost span   // the first bracket that is still open
	innermost bool   // the last bracket was an opening one
	inner     tokens // what has come since then
	rowDepth  int    // the depth of the last row
}

// readBrackets reads tokens that have brackets, or are inside some.
func (p *Parser) readBrackets(ts tokens) {
	for isFirst := true; len(ts) > 0; isFirst = false {
		before, next, after := ts.cut(bracket)
		p.readBetweenBrackets(before, isFirst && next.is(opener))
		if ts = after; next.is(opener) {
			p.openBracket(next.span)
		} else if next.is(closer) && p.brackets.depth > 0 {
			p.closeBracket()
		}
	}
}

// readBetweenBrackets reads tokens that have no bracket. Outside the innermost pair they may be words
// such as "array" or "dtype=int8", or at the start of a line an index.
func (p *Parser) readBetweenBrackets(ts tokens, startsLine bool) {
	b := &p.brackets
	if b.innermost && (!ts.has(word) || !ts.has(colon)) {
		if !ts.has(content) || p.block.hasSkipped {
			return
		}
		if b.inner == nil {
			b.inner = ts[:len(ts):len(ts)]
		} else if b.inner = append(b.inner, ts...); len(b.inner) > 4*maxCells {
			p.fail(ts.span().errorf(tooManyCells))
		}
		return
	}
	name, _ := cutLabel(ts)
	if tiles, words := countContent(ts); tiles > words+1 || tiles > words && !startsLine || isNamed(name.text()) {
		stray := ts.trim(padding).span()
		p.fail(stray.errorf("%s stands outside the brackets of any row", stray.quote()))
	}
}

func (p *Parser) hasBracketedRows() bool { return len(p.block.rows) > 0 && p.block.rows[0].bracketed }

func (p *Parser) openBracket(at span) {
	b := &p.brackets
	// A bracket inside a row, or deeper than the rows before it, shows that the last board was left
	// open. The brackets beyond that board's depth start the next one.
	if len(b.inner) > 0 {
		p.endBoard()
	} else if p.hasBracketedRows() && b.rowDepth > 1 && b.depth >= b.rowDepth {
		extra := b.depth - b.rowDepth + 1
		p.endBoard()
		b.depth, b.outermost = extra, at
	}
	if b.depth == 0 {
		b.outermost = at
	}
	b.depth++
	b.innermost = true
}

func (p *Parser) closeBracket() {
	b := &p.brackets
	inner, depth := b.inner, b.depth
	b.depth, b.innermost, b.inner = depth-1, false, nil
	if len(inner) == 0 {
		if depth < b.rowDepth || depth == 1 {
			p.endWholeBlock()
		}
		return
	}
	if p.hasBracketedRows() && b.rowDepth != depth {
		p.endBlock()
	}
	rows := splitRows(inner)
	rows[0].bracketed, b.rowDepth = true, depth
	p.addRows(rows)
	// A list of four may be the first row of a fifteen puzzle.
	if rows := p.block.rows; len(rows) == 1 && rows[0].width > 4 && p.isWholeBoard(rows[0]) {
		p.endWholeBlock()
	}
}

// endBoard ends the block, and any brackets that are open, at text that no board can run across.
func (p *Parser) endBoard() {
	if b := p.brackets; b.depth > 0 && (len(b.inner) > 0 || len(p.block.rows) > 0) {
		err := b.outermost.errorf("the bracket %s is never closed", b.outermost.quote())
		p.fail(blameComment(append(cellsOf(p.block.rows), b.inner...), nil, err))
	}
	p.brackets = brackets{}
	p.endBlock()
}
