package freeform

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A counts sees that lone numbers above a board each mean something. One alone may be anything, as
// courses write a size, a count, or the puzzle's name there. But some formats have a second that
// says where the blank belongs, and dropping that would change the goal.
type counts struct {
	above []cell // the lone numbers since the last block

	promised cell // a number that can only be a count of the boards, if its line is not nil
	before   int  // the blocks before that
}

// explain takes a block, which is nil if it was a fault. It returns a fault if the numbers above it
// cannot all be explained.
func (c *counts) explain(g *syntax.Grid, blocks int) *syntax.Error {
	numbers := c.above
	c.above = nil
	if len(numbers) < 2 || g == nil {
		return nil
	}
	first, second := numbers[len(numbers)-2], numbers[len(numbers)-1]
	isSide := func(n cell) bool { return g.Rows == g.Cols && n.value == g.Rows }
	isName := func(n cell) bool { return n.value == g.Cells()-1 || n.value == g.Cells() }
	rest := numbers[:len(numbers)-2]
	switch {
	case slices.Contains([][2]int{{g.Rows, g.Cols}, {g.Cols, g.Rows}}, [2]int{first.value, second.value}):
	case isName(first) && isSide(second), isSide(first) && isName(second):
	case first.value == blocks && (isSide(second) || isName(second)): // the board's index
	case isSide(second), isName(second), second.value == blocks:
		rest = append(rest, first)
	case isSide(first):
		rest = append(rest, second)
	default:
		return second.fault(fmt.Sprintf("%s, under %s on line %d, is neither a size nor a count of boards; "+
			"if it is the blank's home, remove it and give the goal", second.quote(), first.quote(), first.line.number))
	}
	if len(rest) > 1 {
		return rest[0].fault(rest[0].quote() + " is one number too many above a board")
	}
	if len(rest) == 1 && c.promised.line == nil {
		c.promised, c.before = rest[0], blocks-1
	}
	return nil
}

// verify returns a fault if a count has proved wrong. It may count starts with their goals as one.
func (c *counts) verify(total int) *syntax.Error {
	blocks := total - c.before
	if c.promised.line == nil || blocks == c.promised.value || blocks == 2*c.promised.value {
		return nil
	}
	return c.promised.fault(fmt.Sprintf("%s is not the size, nor the count of the boards, which is %d",
		c.promised.quote(), blocks))
}
