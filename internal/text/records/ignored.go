package records

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file checks that the fields that are not read could not have been meant as a goal or a size.

// assignRoles gives each field the role of its name.
func assignRoles(fields []field) {
	// What the check command writes about an answer may look like a goal, and never is one.
	isGraded := slices.ContainsFunc(fields, func(f field) bool { return f.Name == "verdict" })
	for i, f := range fields {
		if fields[i].role = syntax.RoleOf(f.Name); isGraded && slices.Contains(gradeFields, f.Name) {
			fields[i].role = gradeRole
		}
	}
}

var gradeFields = []string{"final", "mistakes", "error"}

const gradeRole = syntax.MentionsSize + 1

// findIgnoredGoal returns a doubt if a field of r that is not read holds a layout's name, or a board of
// the same size as start but with other tiles. holder is the field that start was read from.
func (p FieldParser) findIgnoredGoal(r *record, holder field, start *syntax.Grid) *syntax.Error {
	ignored := r.with(syntax.NoRole, syntax.BoardRole, syntax.StartRole, syntax.MentionsSize)
	if !p.ReadsAnswers {
		ignored = append(ignored, r.with(syntax.AnswerRole)...)
	}
	// Columns that each hold a cell make a board too. The fields from runStart on are distinct tiles.
	runStart, after := 0, map[int]int{}
	for i, f := range ignored {
		tile, err := strconv.Atoi(f.Text)
		if err != nil || tile < 0 || tile >= start.Cells() {
			runStart = i + 1
		} else if runStart, after[tile] = max(runStart, after[tile]), i+1; i+1-runStart == start.Cells() && i > 3 &&
			ignored[runStart].Position != holder.Position {
			return doubtAbout(ignored[runStart], "and those after it hold a board")
		}
		if f == holder {
			continue
		}
		for _, goal := range p.goalsIn(f, start.Shape, maxNesting) {
			if goal.Grid == nil {
				return doubtAbout(f, "holds the name of one")
			} else if !goal.Grid.Equal(start) {
				return doubtAbout(f, "holds a board of the same size")
			}
		}
	}
	return nil
}

// goalsIn returns the layouts and the boards of a shape in a field, down to a depth of nesting.
func (p FieldParser) goalsIn(f field, shape grid.Shape, depth int) (goals []syntax.Goal) {
	if layout, ok := syntax.LayoutNamed(f.Text); ok {
		return []syntax.Goal{layout}
	}
	if len(f.Text) < shape.Cells() {
		return nil
	}
	if f.kind != '{' && len(f.Text) <= syntax.MaxText {
		for _, r := range p.Parse(f.Text, shape) {
			if r.Err == nil && r.Board.Shape == shape && isUnmistakable(f.Text, r.Board) {
				goals = append(goals, syntax.Goal{Grid: r.Board.Grid})
			} else if r.Err != nil && r.Err.Grid != nil && r.Err.Grid.Shape == shape && r.Err.Grid.HasMarks() {
				goals = append(goals, syntax.Goal{Grid: r.Err.Grid})
			}
		}
	}
	if goals == nil && depth > 0 {
		for _, member := range members(f) {
			goals = append(goals, p.goalsIn(member, shape, depth-1)...)
		}
	}
	return goals
}

func doubtAbout(f field, problem string) *syntax.Error {
	return f.NewError(fmt.Sprintf(`this record has no goal, but the field %s %s; if that is the goal, name the field `+
		`"goal", and otherwise %s`, syntax.Quote(f.Name), problem, syntax.GiveTheGoal))
}

// checkIgnoredSize returns an error if a flat list was read as a square for want of a given size, while
// fields such as "shape" hold the sides of another board of as many cells.
func checkIgnoredSize(r *record, shape, given grid.Shape) *syntax.Error {
	previous := 0
	for ; r != nil && given == (grid.Shape{}); r = r.outer {
		for _, f := range r.with(syntax.MentionsSize) {
			for _, n := range syntax.Numbers(f.Text[:min(len(f.Text), 100)]) {
				if syntax.IsOtherShape(previous, n, shape) {
					return f.NewError(fmt.Sprintf(`the field %s suggests that this list is not %v; `+
						`give its size in fields named "rows" and "cols"`, syntax.Quote(f.Name), shape))
				}
				previous = n
			}
		}
	}
	return nil
}
