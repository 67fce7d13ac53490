// Package oneline reads and writes the one-line form of a board:
//
//	2 8 3/1 6 4/7 0 5 -> spiral
//
// Tiles are separated by one space and rows by "/", and 0 is the blank. The goal is optional, and is
// either a layout's name or another grid of the same shape. This is the form that the library writes,
// so it is the hot path of every batch, proof part and JSON field.
package oneline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

const arrow = " -> "

// Parse reads a line that starts at the given position, and may end in white space or a comment. It
// reports whether the line is a valid board in exactly this form. It does not say what is wrong with
// any other line, which may yet be a board in a looser form.
func Parse(line string, at syntax.Position) (b syntax.Board, ok bool) {
	line, comment, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " #")
	if strings.ContainsAny(comment, "\n\r\u2028\u2029") {
		return b, false
	}
	start, goal, hasGoal := strings.Cut(strings.TrimRight(line, " "), arrow)
	if b.Grid = parseGrid(start, at); b.Grid == nil || !hasGoal {
		return b, b.Grid != nil
	}
	if i := slices.Index(grid.Layouts, goal); i >= 0 {
		b.Goal.Layout = grid.Layouts[i]
		return b, true
	}
	at.Column += len(start) + len(arrow)
	b.Goal.Grid = parseGrid(goal, at)
	return b, b.Goal.Grid != nil && b.Goal.Grid.Shape == b.Shape
}

// parseGrid returns the grid that text spells, or nil if it is not a valid one.
func parseGrid(text string, at syntax.Position) *syntax.Grid {
	firstRow, _, _ := strings.Cut(text, "/")
	shape := grid.Shape{Rows: strings.Count(text, "/") + 1, Cols: strings.Count(firstRow, " ") + 1}
	if shape.Rows < 2 || shape.Check() != nil || len(text) < shape.Cells() {
		return nil
	}
	tiles, seen := make([]uint16, shape.Cells()), make([]bool, shape.Cells())
	for cell := range tiles {
		if cell > 0 {
			if text == "" || text[0] != separatorBefore(cell, shape.Cols) {
				return nil
			}
			text = text[1:]
		}
		tile, digits := 0, 0
		for ; digits < len(text) && '0' <= text[digits] && text[digits] <= '9' && tile < len(tiles); digits++ {
			tile = 10*tile + int(text[digits]-'0')
		}
		if digits == 0 || tile >= len(tiles) || seen[tile] {
			return nil
		}
		tiles[cell], seen[tile], text = uint16(tile), true, text[digits:]
	}
	if text != "" {
		return nil
	}
	return &syntax.Grid{Shape: shape, Position: at, Tiles: tiles}
}

func separatorBefore(cell, cols int) byte {
	if cell%cols == 0 {
		return '/'
	}
	return ' '
}

// Format returns the one-line form of tiles in rows of the given length. The goal is the layout if that
// is not "", and otherwise goalTiles if they are not nil. It allocates only the result.
func Format(tiles []uint16, cols int, layout string, goalTiles []uint16) string {
	var digits [5]byte
	gridBytes := len(tiles) * (1 + len(strconv.AppendInt(digits[:0], int64(len(tiles)-1), 10)))
	var line strings.Builder
	line.Grow(gridBytes*(1+len(goalTiles)/len(tiles)) + len(arrow) + len(layout))
	writeGrid := func(tiles []uint16) {
		for cell, tile := range tiles {
			if cell > 0 {
				line.WriteByte(separatorBefore(cell, cols))
			}
			line.Write(strconv.AppendInt(digits[:0], int64(tile), 10))
		}
	}
	writeGrid(tiles)
	switch {
	case layout != "":
		line.WriteString(arrow)
		line.WriteString(layout)
	case goalTiles != nil:
		line.WriteString(arrow)
		writeGrid(goalTiles)
	}
	return line.String()
}
