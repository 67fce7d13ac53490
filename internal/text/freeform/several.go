package freeform

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// This file finds whole boards in what would otherwise be the rows or the cells of one.

// boardsIn returns the boards of some rows from one line, each as its rows, if that is the only
// way to read them. Otherwise it returns nil.
func (s *Parser) boardsIn(rows []row) (boards [][]row) {
	if len(rows) == 1 {
		if groups := digitGroups(rows[0]); groups != nil && !mayBeNumbers(rows[0]) {
			return [][]row{groups}
		}
		rows = s.partsOf(rows[0])
	}
	// At the limit, the line may have had more than were cut from it.
	if len(rows) < 2 || len(rows) > grid.MaxSide {
		return nil
	}
	for _, r := range rows {
		if packed, ok := r.unpacked(); ok && packed.width >= 6 {
			r = packed
		}
		if r.width < 4 || !s.isBoard(r) {
			return nil
		}
		boards = append(boards, []row{r})
	}
	return boards
}

// partsOf cuts a row into what could be boards: its cells if they are long, or under Pairs its halves.
func (s *Parser) partsOf(r row) []row {
	const leastPacked = 6
	switch cells := r.filled(); {
	case len(cells) < 2:
	case len(cells[0].text()) >= leastPacked:
		return rowsOf(cells, 1)
	case s.pairer.ByOrder && len(cells)%2 == 0:
		return rowsOf(cells, len(cells)/2)
	}
	return nil
}

// rowsOf cuts some cells into rows of a width.
func rowsOf(cells []cell, width int) (rows []row) {
	for part := range slices.Chunk(cells, width) {
		whole := part[0].span
		if last := part[len(part)-1]; last.line == whole.line {
			whole.to = last.to
		}
		rows = append(rows, row{span: whole, cells: part, width: len(part)})
	}
	return rows
}

// digitGroups reads "631 072 458" as the rows of a board, or returns nil.
func digitGroups(r row) []row {
	const fewest, most = 6, 16 // cells
	if r.width < 2 || r.packed {
		return nil
	}
	cells := r.filled()
	if width := len(cells[0].text()); width < 2 || width*r.width < fewest || width*r.width > most {
		return nil
	}
	rows := unpackAll(rowsOf(cells, 1))
	if !rows[0].packed {
		return nil
	}
	if _, fault := tilesOf(rows); fault != nil {
		return nil
	}
	return rows
}

// mayBeNumbers reports whether a row could belong to a grid of its width.
func mayBeNumbers(r row) bool {
	return !slices.ContainsFunc(r.filled(), func(c cell) bool {
		return !isDigits(c.text()) || c.text()[0] == '0' || c.value >= r.width*grid.MaxSide
	})
}

// deliverGroups delivers each of some rows that made no grid as a board in groups of digits, and
// reports whether they all were.
func (s *Parser) deliverGroups(rows []row) bool {
	if slices.ContainsFunc(rows, func(r row) bool { return digitGroups(r) == nil }) {
		return false
	}
	for _, r := range rows {
		s.deliver(tilesOf(digitGroups(r)))
	}
	return true
}
