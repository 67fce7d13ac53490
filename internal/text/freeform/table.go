package freeform

import (
	"slices"
	"strconv"
	"strings"
)

// A table is a spreadsheet with a board to a line, among other columns, under a header that names them.
type table struct {
	delimiter byte
	columns   int

	first, width int // of the board's columns; first is -1 if their names do not say
	goal         int // the column that has the goal, or -1
}

// readTableRow reports whether it has used a line up, as a table's header or as one of its rows.
func (s *Scanner) readTableRow(text span) bool {
	if t := s.table; t != nil && hasDigit(text.text()) {
		if fields := text.split(t.delimiter); len(fields) == t.columns && s.headerOf(text) == nil {
			s.readRecord(text, fields)
			return true
		}
	}
	if !hasWord(text.text()) {
		return false
	}
	if s.table = s.headerOf(text); s.table != nil {
		s.flush()
		s.endBlock()
	}
	return s.table != nil
}

// headerOf returns the table that a line is the header of, or nil.
func (s *Scanner) headerOf(text span) *table {
	t := &table{delimiter: loosestDelimiter(text), goal: -1}
	if t.delimiter == 0 || !hasWord(text.text()) || strings.ContainsAny(text.text(), openers+closers+":=/>") {
		return nil
	}
	var names []string
	for _, field := range text.split(t.delimiter) {
		names = append(names, strings.ToLower(field.trim(" \t").text()))
	}
	t.columns, t.width = len(names), s.Size.Cells()
	isStart := func(name string) bool { return slices.Contains([]string{"board", "state", "start", "puzzle"}, name) }
	if t.width > 0 && t.columns > t.width {
		t.first = numberedRun(names, t.width)
		others := names
		if t.first >= 0 {
			others = slices.Concat(names[:t.first], names[t.first+t.width:])
		}
		// A number among the other names makes it a row, perhaps of a solved board.
		if !slices.ContainsFunc(others, isDigits) {
			return t
		}
	}
	if slices.ContainsFunc(names, isStart) && !hasDigit(text.text()) && t.delimiter != '|' && t.delimiter != '\t' {
		t.first, t.width, t.goal = slices.IndexFunc(names, isStart), 1, slices.Index(names, "goal")
		return t
	}
	return nil
}

// numberedRun returns the first of so many names that end in 0, 1, 2 or 1, 2, 3 and so on, or -1.
func numberedRun(names []string, length int) int {
	run, last := 0, 0
	for i, name := range names {
		number, err := strconv.Atoi(name[len(strings.TrimRight(name, "0123456789")):])
		switch {
		case err == nil && run > 0 && number == last+1:
			run++
		case err == nil && number <= 1:
			run = 1
		default:
			run = 0
		}
		if last = number; run == length {
			return i + 1 - length
		}
	}
	return -1
}

func (s *Scanner) readRecord(text span, fields []span) {
	t := s.table
	columns := func(first int) span { return span{text.line, fields[first].from, fields[first+t.width-1].to} }
	first, found := t.first, 0
	for i := 0; t.first < 0 && i+t.width <= len(fields) && i < 64; i++ {
		if r := newRow(columns(i)); r.width > 0 && s.isBoard(r) {
			first = i
			found++
		}
	}
	if t.first < 0 && found != 1 {
		s.interrupt(text.fault("it is not clear which columns hold the board: number their names, as in t1, t2, t3"))
		return
	}
	s.readLine(columns(first))
	s.endBlock()
	if t.goal >= 0 {
		s.readGoal(fields[t.goal].trim(" \t"))
	}
}
