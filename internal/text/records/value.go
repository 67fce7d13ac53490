package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file finds the records in one JSON value. Most values are a record themselves, but data sets are
// also saved under a key, as in {"puzzles": [...]}, or by column, as in {"board": [...], "goal": [...]}.

// maxNesting is the most objects and lists that may enclose a record.
const maxNesting = 4

// An item is a JSON value that is a record, or holds records.
type item struct {
	value   field
	columns []field // its entries in the lists that stand beside its own
	outer   *record
	depth   int
}

// record returns the members of an object. Any other value is a record whose only field is the board.
func (it item) record() *record {
	it.value.role = syntax.BoardRole
	fields := []field{it.value}
	if it.value.kind == '{' {
		fields = members(it.value)
		assignRoles(fields)
	}
	return &record{Position: it.value.Position, fields: append(fields, it.columns...), outer: it.outer}
}

// open returns the result of an item that is a record, or else the items in it.
func (p FieldParser) open(it item) (Result, []item) {
	r := it.record()
	if it.outer == nil && len(r.fields) == 1 && r.fields[0].role == syntax.GoalRole {
		goal := p.goalOf(r, field{}, syntax.Board{Grid: &syntax.Grid{Shape: p.Size}})
		if goal.Err != nil || !goal.Board.Goal.IsZero() {
			return Result{Result: goal, GoalAt: &r.Position}, nil
		}
	}
	own, found := p.read(r)
	if found && len(r.named()) > 0 {
		return own, nil
	}
	if unnamed := r.with(syntax.NoRole); p.areNumberedBoards(unnamed, r, it.depth) {
		isUnnamed := func(f field) bool { return f.role == syntax.NoRole }
		return own, p.itemsOf(it, unnamed, slices.DeleteFunc(r.fields, isUnnamed))
	}
	var items []item
	holders, others := p.holders(r, it.depth)
	for _, it.value = range holders {
		if len(holders) > 1 && !isSection(it.value) {
			own.Err = ambiguous("the board", holders[0], holders[1])
			return own, nil
		} else if it.value.role != syntax.NoRole || !p.holdsBoard(it.value.Text) {
			items = append(items, p.itemsOf(it, valuesOf(it.value), others)...)
		}
	}
	return own, items
}

// holders divides the fields of r into those that hold its boards and the others. Beside a field that is
// named as the boards, bare boards are ignored like any other field.
func (p FieldParser) holders(r *record, depth int) (holders, others []field) {
	hasNamed := slices.ContainsFunc(r.named(), func(f field) bool { return p.holdsRecords(f, r, depth) })
	for _, f := range r.fields {
		isUnnamed := f.role == syntax.NoRole
		isIgnored := hasNamed && isUnnamed && !isSection(f)
		if !isIgnored && (p.holdsRecords(f, r, depth) || isUnnamed && p.holdsBoard(f.Text)) {
			holders = append(holders, f)
		} else {
			others = append(others, f)
		}
	}
	return holders, others
}

// isSection reports whether a field holds whole records, and so cannot be the start or the goal of another.
func isSection(f field) bool {
	values := valuesOf(f)
	return f.role != syntax.StartRole && len(values) > 0 && values[0].kind == '{' &&
		item{value: values[0]}.record().named() != nil
}

// valuesOf returns the elements of a list, or of an object whose keys are numbered. Any other object is one value.
func valuesOf(f field) []field {
	if values := members(f); f.kind != '{' || len(values) > 0 && areNumbered(values) {
		return values
	}
	return []field{f}
}

// holdsRecords reports whether a field of r has a board inside it. One with a mistake counts too.
func (p FieldParser) holdsRecords(f field, r *record, depth int) bool {
	if f.role > syntax.StartRole || depth == maxNesting {
		return false
	}
	values, boards := valuesOf(f), 0
	sizes := &record{fields: r.with(syntax.RowsRole, syntax.ColsRole), goals: map[grid.Shape]syntax.Result{}}
	for _, value := range values {
		inner := item{value: value, outer: sizes}.record()
		if slices.ContainsFunc(inner.named(), resemblesBoard) ||
			slices.ContainsFunc(inner.fields, func(g field) bool { return p.holdsRecords(g, inner, depth+1) }) {
			return true
		}
		// A row of a board that has a mistake in it may look like a board of four cells.
		if value.kind != '{' && p.holdsBoard(value.Text) {
			return true
		} else if _, found := p.read(inner); found {
			boards++
		}
	}
	return boards > 0 && values[0].kind == '{' || f.role != syntax.NoRole && boards > 1 && boards == len(values)
}

// resemblesBoard reports whether the numbers in a field are those of a board, with at most one mistake.
func resemblesBoard(f field) bool {
	numbers := syntax.Numbers(f.Text)
	n := len(numbers)
	tiles := slices.DeleteFunc(numbers, func(tile int) bool { return tile > n })
	slices.Sort(tiles)
	return f.kind != '{' && n > 5 && len(slices.Compact(tiles)) >= n-1
}

// itemsOf returns an item for each of the values in holder, which has other fields beside it. A goal, a size,
// an answer or an ID that has an entry for each value is a column, and each item gets its own entry.
func (p FieldParser) itemsOf(holder item, values, others []field) []item {
	items := make([]item, len(values))
	shared := &record{outer: holder.outer, goals: map[grid.Shape]syntax.Result{}}
	size, _ := p.sizeOf(&record{fields: others, outer: holder.outer})
	first, _ := p.parse(values[0], size)
	for _, f := range others {
		var entries []field
		if f.role > syntax.StartRole && f.kind == holder.value.kind {
			entries = members(f)
		}
		isColumn := slices.EqualFunc(entries, values, func(a, b field) bool {
			return f.kind == '[' || a.Name == b.Name
		})
		if isColumn && (f.role == syntax.GoalRole || f.role == syntax.MentionsGoal) {
			_, err := p.parse(f, cmp.Or(first.Grid, &syntax.Grid{Shape: size}).Shape)
			isColumn = err != nil // The entries may be the rows or the cells of one goal.
		}
		if !isColumn {
			shared.fields = append(shared.fields, f)
			continue
		}
		for i, entry := range entries {
			entry.Name, entry.role = f.Name, f.role
			items[i].columns = append(items[i].columns, entry)
		}
	}
	for i, value := range values {
		items[i].value, items[i].outer, items[i].depth = value, shared, holder.depth+1
	}
	return items
}

// areNumberedBoards reports whether some fields of r are a list of boards or records, as "puzzle1" and "puzzle2"
// may be. Numbered fields that hold other things belong to one record.
func (p FieldParser) areNumberedBoards(fields []field, r *record, depth int) bool {
	return len(fields) > 1 && areNumbered(fields) && slices.ContainsFunc(fields, func(f field) bool {
		_, err := p.parse(f, p.Size)
		return err == nil || err.Grid != nil || resemblesBoard(f) || p.holdsRecords(f, r, depth)
	})
}

// areNumbered reports whether the names of the fields differ only in their digits.
func areNumbered(fields []field) bool {
	stem := func(f field) string { return strings.TrimRight(f.Name, "0123456789") }
	return !slices.ContainsFunc(fields, func(f field) bool { return stem(f) == f.Name || stem(f) != stem(fields[0]) })
}
