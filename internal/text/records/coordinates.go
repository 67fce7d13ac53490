package records

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file finds the boards of a table whose names give each cell's row and column, as r1c2 and c01 do.

// A coordinate is a name in a header that ends with a row and a column.
type coordinate struct {
	index    int // in the header
	row, col int
}

// A namePattern is what the names of one board's cells share: everything but their row and column.
type namePattern struct {
	prefix    string
	separator string // what stands between the two numbers, in lower case
}

var (
	coordinateName = syntax.LazyRegexp(`^(\D+)(?:(\d{1,3})(\D+)(\d{1,3})|(\d)(\d))$`)
	finalAxis      = syntax.LazyRegexp(`(row|col|column|[rcxy])[_ ]*$`) // as in the prefix of "goal_r1c2"
)

// boardsByCoordinates returns the boards whose cells are named by their row and column.
func boardsByCoordinates(names []field) (boards []*column) {
	groups := map[namePattern][]coordinate{}
	for i, name := range names {
		if m := coordinateName().FindStringSubmatch(strings.ToLower(name.Name)); m != nil {
			first, _ := strconv.Atoi(m[2] + m[5])
			second, _ := strconv.Atoi(m[4] + m[6])
			key := namePattern{m[1], m[3]}
			if key.secondIs("r", "row", "y") {
				first, second = second, first
			}
			groups[key] = append(groups[key], coordinate{i, first, second})
		}
	}
	for key, cells := range groups {
		if c := key.column(names, cells); c != nil {
			boards = append(boards, c)
		}
	}
	return boards
}

// secondIs reports whether one of the words stands before the second number.
func (k namePattern) secondIs(words ...string) bool {
	return slices.Contains(words, strings.Trim(k.separator, "_ "))
}

// column returns the board that the cells make, or nil if they are far from filling a rectangle.
func (k namePattern) column(names []field, cells []coordinate) *column {
	namesAxis := k.secondIs("r", "row", "y", "c", "col", "column", "x")
	slices.SortFunc(cells, func(a, b coordinate) int { return cmp.Or(a.row-b.row, a.col-b.col) })
	byCol := func(a, b coordinate) int { return a.col - b.col }
	rows := cells[len(cells)-1].row - cells[0].row + 1
	cols := slices.MaxFunc(cells, byCol).col - slices.MinFunc(cells, byCol).col + 1
	isCounting := k.separator == "" && cols == 10 // as t10 to t25 are
	// Other things are often numbered in two pairs, so a 2x2 board must be complete, and name an axis.
	isDoubtful := rows == 2 && cols == 2 && (len(cells) < rows*cols || !namesAxis)
	if min(rows, cols) < 2 || len(cells) < rows*cols-maxMissing || isCounting || isDoubtful {
		return nil
	}
	c := &column{width: cols}
	for _, cell := range cells {
		c.addCell(cell.index)
	}
	c.Name, c.role = names[c.cells[0]].Name, roleOfCells(finalAxis().ReplaceAllString(k.prefix, ""))
	distinct := slices.CompactFunc(cells, func(a, b coordinate) bool { return a.row == b.row && a.col == b.col })
	switch {
	case len(distinct) != rows*cols || len(c.cells) != rows*cols:
		c.problem = fmt.Sprintf("the columns like %s lack or repeat a cell of a %dx%d board",
			syntax.Quote(c.Name), rows, cols)
	case !slices.IsSorted(c.cells) && !namesAxis:
		c.problem = fmt.Sprintf(`it is ambiguous which number is the row in the columns like %s; `+
			`name them as in "r1c2"`, syntax.Quote(c.Name))
	}
	return c
}
