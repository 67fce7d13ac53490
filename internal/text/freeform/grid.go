package freeform

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// parseGrid returns the board that some rows make. One row may lack a cell, if the alignment of the
// columns shows where the blank is.
func parseGrid(rows []row) (*syntax.Grid, *syntax.Error) {
	table := withoutFrames(unpackAll(rows))
	shape, short := grid.Shape{Rows: len(rows), Cols: usualWidth(table)}, -1
	if err := shape.Check(); err != nil {
		return nil, rows[0].errorf("%v", err)
	}
	for i, cells := range table {
		if len(cells) == shape.Cols-1 && short < 0 {
			short = i
		} else if len(cells) != shape.Cols {
			return nil, wrongWidth(rows[i], len(cells), shape.Cols)
		}
	}
	if short >= 0 {
		r := rows[short]
		col, ok := missingColumn(rows, table, short)
		if !ok {
			return nil, wrongWidth(r, shape.Cols-1, shape.Cols)
		}
		table[short] = slices.Insert(slices.Clone(table[short]), col, token{r.after(len(r.text())), empty, noTile})
	}
	return newGrid(slices.Concat(table...), shape)
}

func isGrid(rows []row) bool {
	_, err := parseGrid(rows)
	return err == nil
}

func wrongWidth(r row, has, want int) *syntax.Error {
	err := r.errorf("the row %s has %d cells, but the others have %d", r.quote(), has, want)
	if has == want-1 {
		err.Cause += "; if the blank is missing, write 0 for it"
	}
	return err
}

// withoutFrames returns the cells of each row, without the empty ones that are only layout: borders,
// indents and trailing commas.
func withoutFrames(rows []row) []tokens {
	table := make([]tokens, len(rows))
	if slices.ContainsFunc(rows, func(r row) bool { return r.hasSpaces || r.hasBlank() }) {
		for i, r := range rows { // No empty cell can be the blank.
			table[i] = r.filled()
		}
		return table
	}
	margin := huge         // the number of empty cells that end every row
	used := map[int]bool{} // the columns that have a tile
	for _, r := range rows {
		end := 0
		for col, c := range r.cells {
			if !c.isEmpty() {
				used[col], end = true, col+1
			}
		}
		margin = min(margin, len(r.cells)-end)
	}
	for i, r := range rows {
		for col, c := range r.cells[:len(r.cells)-margin] {
			if used[col] {
				table[i] = append(table[i], c)
			}
		}
	}
	return table
}

// usualWidth returns the most common length of row. Of two rows that differ by one, it chooses the
// longer if no blank is written, since the shorter may hide it.
func usualWidth(table []tokens) int {
	votes, width := map[int]int{}, len(table[0])
	for _, cells := range table {
		if votes[len(cells)]++; votes[len(cells)] > votes[width] {
			width = len(cells)
		}
	}
	if len(table) == 2 && len(table[1]) == width+1 && !slices.ContainsFunc(table, tokens.hasBlank) {
		return width + 1
	}
	return width
}

// missingColumn returns the column that a short row lacks, if the grid shows it: every other cell must
// be aligned with its column, flush left or flush right.
func missingColumn(rows []row, table []tokens, short int) (col int, ok bool) {
	model, full := rows[(short+1)%len(rows)], table[(short+1)%len(rows)]
	if model.packed || model.line == rows[short].line || slices.ContainsFunc(table, tokens.hasBlank) {
		return 0, false
	}
	if model.delimiter == tab && !model.hasSpaces && (rows[short].delimiter == tab || rows[short].width == 1) {
		return len(full) - 1, true // Editors trim a trailing tab.
	}
	flushRight := func(a, b token) bool { return a.to == b.to }
	flushLeft := func(a, b token) bool { return a.from == b.from }
	for _, aligned := range []func(a, b token) bool{flushRight, flushLeft} {
		for col = 0; col < len(table[short]) && aligned(table[short][col], full[col]); {
			col++
		}
		ok = slices.EqualFunc(table[short][col:], full[col+1:], aligned)
		for i, cells := range table {
			ok = ok && (i == short || slices.EqualFunc(cells, full, aligned))
		}
		if ok && (model.delimiter == 0 || model.hasSpaces || col < len(full)-1) {
			return col, true
		}
	}
	return 0, false
}

// newGrid returns the board that cells make. Every board passes through it.
func newGrid(cells tokens, shape grid.Shape) (*syntax.Grid, *syntax.Error) {
	g, err := newOrdinaryGrid(cells, shape)
	if err != nil {
		return nil, withLooseReading(err, cells, shape)
	}
	return g, nil
}

// newOrdinaryGrid checks that cells hold each tile once. If there is no other blank, the number after the last
// tile is the blank, as 16 is in some fifteen puzzles.
func newOrdinaryGrid(cells tokens, shape grid.Shape) (*syntax.Grid, *syntax.Error) {
	cells = renumber(cells)
	n, hasBlank := len(cells), cells.hasBlank() || cells.has(empty)
	tiles, seen, repeat := make([]uint16, n), make([]bool, n), -1
	for i, c := range cells {
		value := c.value
		switch isHexDigit := value >= 10 && c.is(tile) && len(c.text()) == 1; {
		case c.isEmpty(), value == n && !hasBlank && !isHexDigit, isHexDigit && value == 0xb && n <= 10:
			value = 0
		case value == noTile, isHexDigit && value >= n:
			return nil, c.errorf("%s is neither a tile nor a blank", c.quote())
		case value >= n:
			return nil, c.errorf("%s is too large: on a %v board, tiles run from 1 to %d", c.quote(), shape, n-1)
		}
		if seen[value] && repeat < 0 {
			repeat = i
		}
		tiles[i], seen[value] = uint16(value), true
	}
	if repeat >= 0 {
		advice := "tiles may repeat only if the goal is written out with the same tiles"
		if tiles[repeat] == 0 {
			advice = "several blanks are not supported"
		}
		return nil, cells[repeat].errorf("%s appears twice, and %s is missing; %s",
			syntax.TileName(int(tiles[repeat])), syntax.TileName(slices.Index(seen, false)), advice)
	}
	g := &syntax.Grid{Shape: shape, Position: cells[0].position(), Tiles: tiles}
	g.IsMultiline, g.IsLetters = cells[0].line != cells[n-1].line, cells.has(letters)
	return g, nil
}

// renumber returns cells with 0 for a blank that is a stray letter, or is -1 among tiles from 0.
func renumber(cells tokens) tokens {
	has := func(text string) bool {
		return slices.ContainsFunc(cells, func(c token) bool { return c.isBlank() && c.text() == text })
	}
	if has("-1") && has("0") {
		cells = slices.Clone(cells)
		for i, c := range cells {
			if c.isNumber() {
				cells[i].value++
			}
		}
	}
	if i := strayLetter(cells); i >= 0 {
		hasNumber := func(n int) bool {
			return slices.ContainsFunc(cells, func(c token) bool { return c.value == n && c.isNumber() })
		}
		value := cells[i].value
		isHexTile := value != noTile && value < len(cells) && !hasNumber(value)
		if !isHexTile && !hasNumber(len(cells)) {
			cells = slices.Clone(cells)
			cells[i].value = 0
		}
	}
	return cells
}

// strayLetter returns the index of the one letter among cells that are otherwise numbers from 1, or -1.
func strayLetter(cells tokens) int {
	index := -1
	for i, c := range cells {
		switch {
		case c.value > 0 && c.isNumber():
		case len(c.text()) == 1 && isLetter(c.text()[0]) && index < 0:
			index = i
		default:
			return -1
		}
	}
	return index
}
