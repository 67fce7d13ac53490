package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// cutCosts splits off the word "costs" and what follows it, if that ends a board's line. If the line is prose,
// it is left whole, unless valid costs follow the word: those would otherwise be skipped, so they are an error.
func cutCosts(ts tokens) (rest tokens, costs segment) {
	i := slices.IndexFunc(ts, func(t token) bool {
		return t.is(word) && (strings.EqualFold(t.text(), "costs") || strings.EqualFold(t.text(), "cost"))
	})
	if i < 0 {
		return ts, costs
	}
	before, value := ts[:i].trim(padding), ts[i+1:].trim(padding|colon)
	costs = segment{tokens: ts[i:], class: tileCosts}
	costs.costs, costs.err = syntax.ParseCosts(value.text(), ts[i].position())
	_, cells := cutLabel(before)
	_, isLayout := syntax.LayoutNamed(cells.text())
	followsBoard := isLayout || cells.has(arrow) || cells.has(content|closer) && (!isTitle(cells) || cells.has(slash))
	switch {
	case followsBoard && (costs.err == nil || len(ts[i].text()) == len("costs")):
		return before, costs
	case costs.err == nil:
		const cause = `these costs belong to no board: write them at the end of each board's line, or give --costs`
		return nil, segment{tokens: ts, class: tileCosts, err: ts[i].errorf(cause)}
	}
	return ts, segment{}
}

// readCosts reads a segment of the class tileCosts.
func (p *Parser) readCosts(s *segment) {
	p.endBoard()
	p.pairer.AddCosts(s.costs, s.err)
}
