package freeform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// tilesOf returns the board that some rows make.
func tilesOf(rows []row) (*syntax.Grid, *syntax.Error) {
	table := withoutFrames(unpackAll(rows))
	width, short := usualWidth(table), -1
	if err := (grid.Shape{Rows: len(rows), Cols: width}).Check(); err != nil {
		return nil, rows[0].fault(err.Error())
	}
	for i, cells := range table {
		if len(cells) == width-1 && short < 0 {
			short = i
		} else if len(cells) != width {
			return nil, wrongWidth(rows[i], len(cells), width)
		}
	}
	if short >= 0 {
		gap, shown := findGap(rows, table, short)
		if !shown {
			return nil, wrongWidth(rows[short], width-1, width)
		}
		end := rows[short].after(len(rows[short].text()))
		table[short] = slices.Insert(slices.Clone(table[short]), gap, cell{end, empty})
	}
	return permutation(slices.Concat(table...), grid.Shape{Rows: len(rows), Cols: width})
}

func wrongWidth(r row, has, want int) *syntax.Error {
	cause := fmt.Sprintf("the row %s has %d cells, but the others have %d", r.quote(), has, want)
	if has == want-1 {
		cause += "; if the blank is missing, write 0 for it"
	}
	return r.fault(cause)
}

// unpackAll reads "413/726/058" as digits.
func unpackAll(rows []row) []row {
	var unpacked []row
	for _, r := range rows {
		digits, ok := r.unpacked()
		if !ok {
			return rows
		}
		unpacked = append(unpacked, digits)
	}
	return unpacked
}

// withoutFrames returns the rows' cells, less the empty ones that are only layout:
// borders, indents and trailing commas.
func withoutFrames(rows []row) [][]cell {
	table := make([][]cell, len(rows))
	if slices.ContainsFunc(rows, func(r row) bool { return r.framed || r.hasBlank() }) {
		// No empty cell can be the blank.
		for i, r := range rows {
			table[i] = r.filled()
		}
		return table
	}
	margin := mostParts // the empty cells that end every row
	var used []bool     // the columns that have a tile
	for _, r := range rows {
		end := 0
		for col, c := range r.cells {
			if !c.isEmpty() {
				used = append(used, make([]bool, max(col+1-len(used), 0))...)
				used[col], end = true, col+1
			}
		}
		margin = min(margin, len(r.cells)-end)
	}
	for i, r := range rows {
		for col, c := range r.cells[:min(len(r.cells)-margin, len(used))] {
			if used[col] {
				table[i] = append(table[i], c)
			}
		}
	}
	return table
}

// usualWidth returns the commonest length of row. Between two that differ by one,
// it is the longer if there is no written blank, since the shorter may hide it.
func usualWidth(table [][]cell) int {
	votes, width := map[int]int{}, len(table[0])
	for _, cells := range table {
		votes[len(cells)]++
		if n := len(cells); votes[n] > votes[width] {
			width = n
		}
	}
	if len(table) == 2 && len(table[1]) == width+1 && !slices.ContainsFunc(slices.Concat(table...), cell.isBlank) {
		return width + 1
	}
	return width
}

// findGap returns the column that a short row lacks, if the grid shows it: every
// other cell must stand in line with its column, flush left or flush right.
func findGap(rows []row, table [][]cell, short int) (gap int, shown bool) {
	model := rows[(short+1)%len(rows)]
	full := table[(short+1)%len(rows)]
	if model.packed || model.line == rows[short].line || slices.ContainsFunc(slices.Concat(table...), cell.isBlank) {
		return 0, false
	}
	if model.delimiter == '\t' && !model.framed && (rows[short].delimiter == '\t' || rows[short].width == 1) {
		return len(full) - 1, true // editors trim a tab at the end
	}
	for _, edge := range []func(cell) int{func(c cell) int { return c.to }, func(c cell) int { return c.from }} {
		inLine := func(a, b cell) bool { return edge(a) == edge(b) }
		for gap = 0; gap < len(table[short]) && inLine(table[short][gap], full[gap]); {
			gap++
		}
		shown = slices.EqualFunc(table[short][gap:], full[gap+1:], inLine)
		for i, cells := range table {
			shown = shown && (i == short || slices.EqualFunc(cells, full, inLine))
		}
		if shown && (model.delimiter == 0 || model.framed || gap < len(full)-1) {
			return gap, true
		}
	}
	return 0, false
}

// permutation checks that cells hold each tile once. With no other blank, the
// number after the last tile is the blank, as 16 is in some fifteen puzzles.
func permutation(cells []cell, shape grid.Shape) (*syntax.Grid, *syntax.Error) {
	cells = renumbered(cells)
	n := len(cells)
	tiles := make([]uint16, n)
	count := make([]int, n)
	hasBlank := slices.ContainsFunc(cells, func(c cell) bool { return c.isBlank() || c.isEmpty() })
	var repeated *cell
	for i, c := range cells {
		tile := c.value
		switch isLetter := tile >= 10 && isHex(c.text()) && c.to-c.from == 1; {
		case c.isEmpty(), tile == n && !hasBlank && !isLetter, isLetter && n <= 10 && strings.EqualFold(c.text(), "b"):
			tile = 0
		case tile == junk, isLetter && tile >= n:
			return nil, c.fault(c.quote() + " is neither a tile nor a blank")
		case tile >= n:
			return nil, c.fault(fmt.Sprintf("%s is too large: on a %v board, tiles run from 1 to %d",
				c.quote(), shape, n-1))
		}
		if count[tile]++; count[tile] == 2 && repeated == nil {
			repeated = &cell{c.span, tile}
		}
		tiles[i] = uint16(tile)
	}
	if repeated != nil {
		return nil, repeated.fault(fmt.Sprintf("%s appears twice, and %s is missing",
			nameOf(repeated.value), nameOf(slices.Index(count, 0))))
	}
	return &syntax.Grid{Shape: shape, Position: cells[0].position(), Tiles: tiles}, nil
}

// renumbered returns cells with the blank as 0, where it is a stray letter, or is -1 among tiles from 0.
func renumbered(cells []cell) []cell {
	is := func(text string) func(cell) bool { return func(c cell) bool { return c.text() == text } }
	if slices.ContainsFunc(cells, is("-1")) && slices.ContainsFunc(cells, is("0")) {
		cells = slices.Clone(cells)
		for i, c := range cells {
			if isDigits(c.text()) {
				cells[i].value++
			}
		}
	}
	if place := loneLetter(cells); place >= 0 {
		letter, taken := cells[place], false
		for i, c := range cells {
			if c.value == len(cells) && i != place {
				return cells // that is the blank
			}
			taken = taken || c.value == letter.value && i != place
		}
		if taken || letter.value == junk || letter.value >= len(cells) {
			cells = slices.Clone(cells)
			cells[place].value = 0
		}
	}
	return cells
}

func nameOf(tile int) string {
	if tile == 0 {
		return "the blank"
	}
	return fmt.Sprint("tile ", tile)
}
