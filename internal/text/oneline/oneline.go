// Package oneline reads and writes the one-line form of a board:
//
//	2 8 3/1 6 4/7 0 5 -> spiral costs 4=30 8=30
//
// Tiles are separated by one space and rows by "/", and 0 is the blank. The goal is optional, and is either
// a layout's name or another grid of the same shape, with "*" for an open cell. So are the costs. This is
// the form that the library writes, so it is the hot path of every batch, proof part and JSON field.
package oneline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

const arrow, costsKeyword, openMark = " -> ", " costs ", '*'

// Parse reads a line that starts at the given position, and may end in white space or a comment. It
// reports whether the line is a valid board in exactly this form. It does not say what is wrong with
// any other line, which may yet be a board in a looser form.
func Parse(line string, at syntax.Position) (b syntax.Board, ok bool) {
	line, comment, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " #")
	if strings.ContainsAny(comment, "\n\r\u2028\u2029") {
		return b, false
	}
	line, costs, hasCosts := strings.Cut(strings.TrimRight(line, " "), costsKeyword)
	start, goalText, hasGoal := strings.Cut(line, arrow)
	if b.Grid = parseGrid(start, at); b.Grid == nil {
		return b, false
	}
	var goal syntax.Goal
	if i := slices.Index(grid.Layouts, goalText); i >= 0 {
		goal.Layout = grid.Layouts[i]
	} else if hasGoal {
		column := at.Column + len(start) + len(arrow)
		if goal.Grid = parseGrid(goalText, syntax.Position{Line: at.Line, Column: column}); goal.Grid == nil {
			return b, false
		}
	}
	b, err := b.WithGoal(goal)
	if at.Column += len(line) + 1; hasCosts && err == nil {
		if b.Costs, err = syntax.ParseCosts(costs, at); err == nil {
			err = b.Costs.Check(b.Tiles)
		}
	}
	return b, err == nil
}

// errLoose stands for any mistake in a loose grid, which the free-form parser will then describe.
var errLoose = new(syntax.Error)

// parseGrid returns the grid that text spells, which may be loose, or nil if it spells none.
func parseGrid(text string, at syntax.Position) *syntax.Grid {
	firstRow, _, _ := strings.Cut(text, "/")
	shape := grid.Shape{Rows: strings.Count(text, "/") + 1, Cols: strings.Count(firstRow, " ") + 1}
	if shape.Rows < 2 || shape.Check() != nil || len(text) < shape.Cells() {
		return nil
	}
	g := &syntax.Grid{Shape: shape, Position: at, Tiles: make([]uint16, shape.Cells())}
	seen := make([]bool, shape.Cells())
	for cell := range g.Tiles {
		if cell > 0 {
			if text == "" || text[0] != separatorBefore(cell, shape.Cols) {
				return nil
			}
			text = text[1:]
		}
		tile, length := parseCell(text)
		if length == 0 {
			return nil
		}
		if tile != grid.Open && tile < len(seen) && !seen[tile] {
			seen[tile] = true
		} else if g.Loose == nil {
			g.Loose = &syntax.Loose{Err: errLoose, Letters: make([]byte, len(seen))}
		}
		if g.Tiles[cell], text = uint16(max(tile, 0)), text[length:]; tile == grid.Open {
			g.Loose.Letters[cell] = openMark
		}
	}
	if text != "" {
		return nil
	}
	return g
}

// parseCell returns the tile that text starts with, or grid.Open, and the length of its text. That is 0 if
// there is no cell.
func parseCell(text string) (tile, length int) {
	if text != "" && text[0] == openMark {
		return grid.Open, 1
	}
	for ; length < len(text) && '0' <= text[length] && text[length] <= '9'; length++ {
		if tile = 10*tile + int(text[length]-'0'); tile > syntax.MaxTile {
			return 0, 0
		}
	}
	return tile, length
}

func separatorBefore(cell, cols int) byte {
	if cell%cols == 0 {
		return '/'
	}
	return ' '
}

// Format returns the one-line form of a board. It writes the goal unless that is zero, and likewise the costs.
func Format(b *syntax.Grid, goal syntax.Goal, costs *syntax.Costs) string {
	var digits [5]byte
	var line strings.Builder
	gridBytes := len(b.Tiles) * (1 + len(strconv.AppendInt(digits[:0], int64(len(b.Tiles)-1), 10)))
	if goal.Grid != nil {
		gridBytes *= 2
	}
	line.Grow(gridBytes + len(arrow) + len(goal.Layout))
	writeGrid := func(g *syntax.Grid) {
		for cell, tile := range g.Tiles {
			if cell > 0 {
				line.WriteByte(separatorBefore(cell, b.Cols))
			}
			if g.Open != nil && g.Open[cell] {
				line.WriteByte(openMark)
			} else {
				line.Write(strconv.AppendInt(digits[:0], int64(tile), 10))
			}
		}
	}
	if writeGrid(b); !goal.IsZero() {
		line.WriteString(arrow)
		line.WriteString(goal.Layout)
	}
	if goal.Grid != nil {
		writeGrid(goal.Grid)
	}
	if costs != nil {
		line.WriteString(costsKeyword)
		line.WriteString(costs.String())
	}
	return line.String()
}
