package npuzzle

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Goal says which arrangement wins. It is a [Layout], or a *[Board] of the
// same size, whose tiles as they stand are then the goal.
type Goal interface {
	// arrange returns the winning tiles, row after row, in a slice of their own.
	arrange(shape grid.Shape) ([]uint16, error)
}

// A Layout is a [Goal] that suits boards of every size.
type Layout string

// The layouts, each shown for the eight puzzle.
const (
	BlankLast  Layout = "last"   // 1 2 3/4 5 6/7 8 0: the default, and what "" means
	BlankFirst Layout = "first"  // 0 1 2/3 4 5/6 7 8
	Spiral     Layout = "spiral" // 1 2 3/8 0 4/7 6 5: clockwise from the top left, the blank last
)

var layouts = [...]Layout{BlankLast, BlankFirst, Spiral}

func (l Layout) arrange(shape grid.Shape) ([]uint16, error) {
	cells := make([]uint16, shape.Cells())
	switch l {
	case BlankLast, "":
		for cell := range cells {
			cells[cell] = uint16((cell + 1) % len(cells))
		}
	case BlankFirst:
		for cell := range cells {
			cells[cell] = uint16(cell)
		}
	case Spiral:
		clockwise := [...]grid.Dir{grid.Up: grid.Right, grid.Right: grid.Down, grid.Down: grid.Left, grid.Left: grid.Up}
		cell, heading := 0, grid.Right
		for tile := 1; tile < len(cells); tile++ {
			cells[cell] = uint16(tile)
			if next, ok := shape.Step(cell, heading); !ok || cells[next] != 0 {
				heading = clockwise[heading]
			}
			cell += shape.Offset(heading)
		}
	default:
		return nil, invalid(fmt.Sprintf("unknown goal %q: the layouts are last, first and spiral", string(l)))
	}
	return cells, nil
}

func (b *Board) arrange(shape grid.Shape) ([]uint16, error) {
	if !b.exists() {
		return nil, fmt.Errorf("the goal: %w", errNoBoard)
	}
	if b.goal.Shape != shape {
		return nil, invalid(fmt.Sprintf("the goal is %v, but the board is %v", b.goal.Shape, shape))
	}
	return slices.Clone(b.cells), nil
}

// A goalState is a Goal worked out for one shape. It never changes, so boards share it.
type goalState struct {
	grid.Shape
	cells []uint16
	homes []home // for each tile
}

type home struct {
	cell     uint16
	row, col uint8
}

func resolve(goal Goal, shape grid.Shape) (*goalState, error) {
	if l, ok := goal.(*Layout); goal == nil || ok && l == nil {
		goal = BlankLast
	}
	cells, err := goal.arrange(shape)
	if err != nil {
		return nil, err
	}
	return newGoalState(shape, cells), nil
}

func newGoalState(shape grid.Shape, cells []uint16) *goalState {
	homes := make([]home, len(cells))
	for cell, tile := range cells {
		homes[tile] = home{uint16(cell), uint8(cell / shape.Cols), uint8(cell % shape.Cols)}
	}
	return &goalState{shape, cells, homes}
}

func (t *goalState) equal(other *goalState) bool {
	return t == other || t != nil && other != nil && t.Shape == other.Shape && slices.Equal(t.cells, other.cells)
}

// layout returns the layout that t is, if it is one.
func (t *goalState) layout() (Layout, bool) {
	for _, l := range layouts {
		if cells, err := l.arrange(t.Shape); err == nil && slices.Equal(cells, t.cells) {
			return l, true
		}
	}
	return "", false
}

// SetGoal changes the goal and leaves the tiles where they are. A nil goal means
// [BlankLast]; of a *Board, the tiles are copied. An unknown layout or a board of
// another size is an error that wraps [ErrInvalidBoard], and changes nothing.
func (b *Board) SetGoal(g Goal) error {
	if !b.exists() {
		return errNoBoard
	}
	t, err := resolve(g, b.goal.Shape)
	if err == nil {
		b.goal = t
	}
	return err
}

// Goal returns a new, solved board with the size and goal of b.
func (b *Board) Goal() *Board {
	if !b.exists() {
		return new(Board)
	}
	return newBoard(slices.Clone(b.goal.cells), b.goal)
}

// checkSolvable returns the error that a solver gives for b before any search.
func (b *Board) checkSolvable() error {
	if !b.exists() {
		return errNoBoard
	}
	if b.Solvable() {
		return nil
	}
	// Most unsolvable boards were meant for another convention.
	var hint string
	other, lead := b.Clone(), "; it is solvable for the goal"
	for _, l := range layouts {
		if other.SetGoal(l) == nil && other.Solvable() {
			hint += fmt.Sprintf("%s %q", lead, l)
			lead = " or"
		}
	}
	return fmt.Errorf("%w: no moves reach its goal%s", ErrUnsolvable, hint)
}
