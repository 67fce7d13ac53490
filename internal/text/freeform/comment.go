package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A hashComment is a comment that has only tiles in it, so its "#" may have been meant as the blank.
type hashComment struct {
	hash    span
	tiles   tokens
	isAlone bool // nothing comes before it on its line
}

// newHashComment returns the comment that s starts with, or nil if it is an ordinary one.
func newHashComment(s span) *hashComment {
	if !strings.HasPrefix(s.text(), "#") || strings.HasPrefix(s.text(), "##") {
		return nil
	}
	ts, _ := tokenize(s.after(1))
	isNoTile := func(t token) bool {
		return t.is(content|colon) && !isLongHex(t.text()) && (t.isBlank() || !t.isNumber())
	}
	if ts, _, _ = ts.cut(arrow); slices.ContainsFunc(ts, isNoTile) {
		return nil
	}
	return &hashComment{hash: s.slice(0, 1), tiles: ts}
}

// boardSize returns the number of cells in the board that cells, a blank and the comment's tiles make
// together, or 0 if they make none. The comment may be nil.
func (c *hashComment) boardSize(cells tokens) int {
	if c == nil || !c.tiles.has(content) {
		return 0
	}
	numbers := slices.DeleteFunc(slices.Concat(cells, c.tiles), func(t token) bool { return !hasDigit(t.text()) })
	var digits tokens
	for _, t := range numbers[:min(len(numbers), 16)] {
		digits = append(digits, splitCharacters(t)...)
	}
	for _, tiles := range []tokens{numbers, digits} {
		if tiles = append(tiles, token{c.hash, tile, 0}); isPermutation(tiles, grid.Shape{Rows: 1, Cols: len(tiles)}) {
			return len(tiles)
		}
	}
	return 0
}

// completesSquare reports whether the comment would make a whole board of the line that has cells. A
// line of four may be only a row.
func (c *hashComment) completesSquare(cells tokens) bool {
	shape, ok := squareOf(c.boardSize(cells))
	return ok && shape.Rows > 2
}

// isNumbering reports whether the comment counts upwards, as one that numbers the columns does.
func (c *hashComment) isNumbering() bool {
	numbers := newRow(c.tiles).filled()
	return len(numbers) > 1 && slices.IsSortedFunc(numbers, func(a, b token) int { return a.value - b.value })
}

// isCaption reports whether the comment is like "# 12", which more likely numbers a board.
func (c *hashComment) isCaption() bool {
	return len(c.tiles) == 1 && c.tiles[0].from > c.hash.to && c.tiles[0].value >= 10
}

func (c *hashComment) error() *syntax.Error {
	return c.hash.errorf(`"#" begins a comment, so it cannot be the blank: write 0 or _ instead`)
}

// blameComment takes the outcome of some cells. If they have no blank, and a comment beside them
// explains why they made no board, or one that lacks a row, it returns that error. Otherwise it
// returns err.
func blameComment(cells tokens, g *syntax.Grid, err *syntax.Error) *syntax.Error {
	i := slices.IndexFunc(cells, func(t token) bool { return t.line.hash != nil })
	if i < 0 || cells.hasBlank() {
		return err
	}
	c := cells[i].line.hash
	if err != nil && (!c.isAlone || c.boardSize(cells) > 0) ||
		err == nil && (c.isAlone || g.Cols > 2) && c.boardSize(cells) == g.Cells()+g.Cols {
		return c.error()
	}
	return err
}
