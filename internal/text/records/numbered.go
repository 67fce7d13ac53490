package records

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file finds the boards of a table that has a column for each cell, with names such as t1 to t9.

// maxMissing is the most cells that a board's columns may lack and still be taken for a board with a mistake.
const maxMissing = 2

// A series is the names of a header that differ only in the number at their end.
type series struct {
	prefix  string
	indices map[int]int // by number, the name's index in the header
}

// numberedBoards returns, for each name of a header, the board that it is a cell of, or nil. The numbers give
// the order of the cells, so the names may stand in any order, as they do when t10 is sorted before t2.
func numberedBoards(names []field, p FieldParser) []*column {
	boards := make([]*column, len(names))
	assign := func(c *column) {
		for _, i := range c.cells {
			boards[i] = c
		}
	}
	for _, s := range findSeries(names) {
		if c := s.column(p); c != nil && (!isData(names[c.cells[0]].Name) || areNames(c, names)) {
			assign(c)
		}
	}
	for _, c := range boardsByCoordinates(names) {
		assign(c) // It replaces any series that is one of its rows, such as r1c1 to r1c9.
	}
	return boards
}

// areNames reports whether the bare numbers above a board's cells are names, and not a row of tiles. They
// must be sorted, as numbers or as text, and have another name beside them.
func areNames(c *column, names []field) bool {
	run := names[slices.Min(c.cells):c.end]
	byName := func(a, b field) int { return strings.Compare(a.Name, b.Name) }
	return len(c.cells) < len(names) && len(run) == len(c.cells) &&
		(slices.IsSorted(c.cells) || slices.IsSortedFunc(run, byName))
}

// findSeries groups the names that end in a number. A number that repeats starts a new series.
func findSeries(names []field) (all []series) {
	latest := map[string]series{}
	for i, name := range names {
		prefix := strings.TrimRight(name.Name, "0123456789")
		number, err := strconv.Atoi(name.Name[len(prefix):])
		if err != nil {
			continue
		}
		key := strings.ToLower(strings.TrimRight(prefix, " _"))
		s, ok := latest[key]
		if _, repeats := s.indices[number]; !ok || repeats {
			s = series{prefix, map[int]int{}}
			all, latest[key] = append(all, s), s
		}
		s.indices[number] = i
	}
	return all
}

// column returns the board that s holds, or nil. Its cells are numbered from 0 or 1, without a gap. A goal
// is returned even if a few of its cells are missing, so that it gets an error and is not ignored.
func (s series) column(p FieldParser) *column {
	const smallestSquare = 9
	c := new(column)
	c.Name, c.role = s.prefix, roleOfCells(s.prefix)
	numbers := slices.Sorted(maps.Keys(s.indices))
	count := 0
	for count < len(numbers) && numbers[count] == min(numbers[0], 1)+count {
		count++
	}
	switch {
	case isBoardLength(count, p):
		numbers = numbers[:count]
	case c.role != syntax.GoalRole || len(numbers) < cmp.Or(p.Size.Cells(), smallestSquare)-maxMissing:
		return nil
	}
	for _, number := range numbers {
		c.addCell(s.indices[number])
	}
	return c
}

// roleOfCells returns the role of a series, given what its names start with.
func roleOfCells(prefix string) syntax.Role {
	role := syntax.RoleOf(prefix)
	if strings.EqualFold(strings.Trim(prefix, "_ "), "g") || role == syntax.GoalRole || role == syntax.MentionsGoal {
		return syntax.GoalRole
	}
	return syntax.BoardRole
}

// isBoardLength reports whether a flat list of the given length would be a board.
func isBoardLength(cells int, p FieldParser) bool {
	if p.Size.Cells() > 0 {
		return cells == p.Size.Cells()
	}
	side := int(math.Sqrt(float64(cells)))
	return side > 2 && side*side == cells
}
