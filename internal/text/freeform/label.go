package freeform

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file reads titles and labels. One is skipped only if it gives neither a goal nor a size.

// commonWords are the start and goal words that also occur in prose. They count only as a whole name.
var commonWords = []string{"from", "input", "to", "end", "final", "solved"}

var (
	numberedPuzzle = syntax.LazyRegexp(
		`(?i)^\W*(puzzle|case|test|problem|instance|example|level)[\W_]*(case\W*)?\d+\W*$`)
	sizeInProse = syntax.LazyRegexp(`\d+ ?([xX*]|by) ?\d+`)
)

// wordsOf returns the words of a title in lower case, without its numbers.
func wordsOf(title string) []string {
	return strings.FieldsFunc(strings.ToLower(strings.Join(syntax.Words(title), " ")), func(r rune) bool {
		return r == ' ' || isDigit(r)
	})
}

// nameRole returns the role that a title would have as the name of a field.
func nameRole(title string) syntax.Role { return syntax.RoleOf(strings.Join(wordsOf(title), " ")) }

// roleOf returns what a title says about the grid after it.
func roleOf(title string) pairing.Role {
	switch role := nameRole(title); {
	case hasDigit(title) && numberedPuzzle().MatchString(title):
		return pairing.NewPuzzle
	case role == syntax.GoalRole:
		return pairing.Goal
	case role == syntax.StartRole:
		return pairing.Start
	}
	words := slices.DeleteFunc(wordsOf(title), func(word string) bool {
		return word == "the" || word == "is" || syntax.RoleOf(word) == syntax.BoardRole
	})
	index := func(roles ...syntax.Role) int {
		return slices.IndexFunc(words, func(word string) bool {
			return slices.Contains(roles, syntax.RoleOf(word)) && !slices.Contains(commonWords, word)
		})
	}
	switch goal := index(syntax.GoalRole, syntax.MentionsGoal); {
	case index(syntax.StartRole) >= 0:
		return pairing.Start
	case goal == 0 || goal > 0 && len(words) <= 3:
		return pairing.MaybeGoal
	}
	return pairing.Plain
}

// namesBoard reports whether a role is that of a start or a goal.
func namesBoard(r pairing.Role) bool { return r != pairing.Plain && r != pairing.NewPuzzle }

// isNamed reports whether a label says that a board follows.
func isNamed(label string) bool {
	return roleOf(label) != pairing.Plain || nameRole(label) == syntax.BoardRole
}

// readTitle reads a line of prose.
func (p *Parser) readTitle(text span) {
	p.endBoard()
	if p.pairer.ExpectsGoal() && p.readLayout(text.text()) {
		return
	}
	t, words := titleOf(roleOf(text.text()), text), wordsOf(text.text())
	t.MayBeClosing = t.Role == pairing.Goal && slices.Contains(commonWords, words[len(words)-1])
	if last := len(words) - 1; t.Role == pairing.MaybeGoal && slices.Contains(grid.Layouts, words[last]) {
		t.Role = pairing.Goal
		p.addTitle(t)
		p.pairer.AddGoal(syntax.Goal{}, text.errorf(`%s may name the goal: write "Goal: %s"`, t.Quoted, words[last]))
		return
	}
	p.noteSize(text, syntax.NoRole)
	p.addTitle(t)
}

// readLabel reads a label. Its value is empty if cells follow, which are read next.
func (p *Parser) readLabel(name span, value tokens) {
	t, role := titleOf(roleOf(name.text()), name), nameRole(name.text())
	isGoal := t.Role == pairing.Goal || t.Role == pairing.MaybeGoal
	value = value.trim(padding | closer)
	_, isLayout := syntax.LayoutNamed(value.text())
	switch {
	case !value.hasText():
		if isGoal {
			t.Role = pairing.Goal
		}
	case isGoal && syntax.IsNotAGoal(value.text()) &&
		(t.Role == pairing.MaybeGoal || slices.Contains(commonWords, wordsOf(name.text())[0])):
		t.Role = pairing.Plain
	case isGoal, isLayout && p.pairer.ExpectsGoal():
		t.Role = pairing.Goal
		if p.addTitle(t); !p.readLayout(value.text()) {
			p.pairer.AddGoal(syntax.Goal{}, value.span().errorf(unknownGoal+ifTitle, value.span().quote()))
		}
		return
	case isLayout:
		p.pairer.AddError(name.errorf(`%s has the name of a goal after it: call it "Goal:"`+ifTitle, t.Quoted))
	default:
		if p.noteSize(value.span(), role); t.Role == pairing.Start {
			t.Role = pairing.Plain
		}
	}
	p.noteSize(name, syntax.NoRole)
	p.addTitle(t)
}

const (
	unknownGoal = "unknown goal %s: write last, first, spiral or a board"
	ifTitle     = `; if this line is only a title, put "#" before it`
)

// readLayout reads the name of a standard goal, and reports whether text was one.
func (p *Parser) readLayout(text string) bool {
	goal, ok := syntax.LayoutNamed(text)
	if ok {
		p.pairer.AddGoal(goal, nil)
	}
	return ok
}

func titleOf(role pairing.Role, text span) pairing.Title {
	return pairing.Title{Role: role, Position: text.position(), Quoted: text.quote()}
}

func (p *Parser) addTitle(t pairing.Title) {
	p.indexed, p.block.size, p.isAnnotated = false, grid.Shape{}, true
	p.pairer.AddTitle(t)
}

// noteSize remembers text that mentions a size, as "A 2x8 puzzle" does, or is the value of a label that
// has the role of a side.
func (p *Parser) noteSize(text span, role syntax.Role) {
	if match := sizeInProse().FindStringIndex(text.text()); match != nil {
		p.headers.mention = text.slice(match[0], match[1])
	} else if (role == syntax.RowsRole || role == syntax.ColsRole) && hasDigit(text.text()) {
		p.headers.mention = text
	}
}

// checkMentionedSize returns an error if a flat list was read as a square for want of a given size, while
// the text above it mentions another size of as many cells.
func (p *Parser) checkMentionedSize(list row, shape grid.Shape) *syntax.Error {
	sides := syntax.Numbers(p.headers.mention.text())
	if len(sides) == 1 {
		sides = append(sides, shape.Cells()/max(sides[0], 1))
	}
	isGiven := p.Size != grid.Shape{} || p.headers.listShape == shape || p.pairer.GoalShape() == shape
	if isGiven || len(sides) == 0 || !syntax.IsOtherShape(sides[0], sides[1], shape) {
		return nil
	}
	return list.errorf("%s on line %d suggests that this list is not %v: give the size, or separate the rows with /",
		p.headers.mention.quote(), p.headers.mention.line.number, shape)
}
