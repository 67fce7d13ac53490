package npuzzle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Goal specifies the arrangement of tiles that wins. It is either a [Layout] or a *[Board] of the
// same size. When a board is used as a goal, its current arrangement is the one that wins.
type Goal interface {
	// arrange returns a new slice of the winning tiles, row after row.
	arrange(shape grid.Shape) ([]uint16, error)
}

// A Layout is a standard [Goal] that applies to boards of any size.
type Layout string

// The standard layouts, each shown for the eight puzzle.
const (
	BlankLast  Layout = "last"   // 1 2 3/4 5 6/7 8 0; the default, and the meaning of ""
	BlankFirst Layout = "first"  // 0 1 2/3 4 5/6 7 8
	Spiral     Layout = "spiral" // 1 2 3/8 0 4/7 6 5; clockwise from the top left, ending with the blank
)

var layouts = [...]Layout{BlankLast, BlankFirst, Spiral}

// Goal returns a new, solved board with the size and goal of b.
func (b *Board) Goal() *Board {
	if !b.exists() {
		return new(Board)
	}
	return newBoard(slices.Clone(b.goal.cells), b.goal)
}

// SetGoal changes the goal of b and leaves its tiles where they are. A nil goal means [BlankLast].
// If g is a *Board, its tiles are copied, so later changes to it do not affect b.
//
// If g is an unknown layout or a board of another size, SetGoal leaves b unchanged and returns an
// error that wraps [ErrInvalidBoard].
func (b *Board) SetGoal(g Goal) error {
	if !b.exists() {
		return errNoBoard
	}
	state, err := resolveGoal(g, b.goal.Shape)
	if err != nil {
		return err
	}
	b.goal = state
	return nil
}

func (l Layout) arrange(shape grid.Shape) ([]uint16, error) {
	cells := shape.Arrange(string(cmp.Or(l, BlankLast)))
	if cells == nil {
		return nil, invalidBoard(fmt.Sprintf("unknown goal %q: the layouts are last, first and spiral", string(l)))
	}
	return cells, nil
}

func (b *Board) arrange(shape grid.Shape) ([]uint16, error) {
	if !b.exists() {
		return nil, fmt.Errorf("the goal: %w", errNoBoard)
	}
	if b.goal.Shape != shape {
		return nil, invalidBoard(fmt.Sprintf("the goal is %v, but the board is %v", b.goal.Shape, shape))
	}
	return slices.Clone(b.cells), nil
}

// A goalState is the winning arrangement for one board size. It is immutable, so boards share it.
type goalState struct {
	grid.Shape
	cells  []uint16 // the winning tiles, row after row
	homes  []home   // indexed by tile
	layout Layout   // the standard layout that has these cells, or ""
}

// A home is a tile's goal cell, both as an index into cells and as a position.
type home struct {
	cell uint16
	position
}

// A position is a row and a column.
type position struct{ row, col int }

func (g *goalState) positionOf(cell int) position { return position{cell / g.Cols, cell % g.Cols} }

// resolveGoal returns the arrangement that a Goal specifies for a shape. A nil goal means BlankLast.
func resolveGoal(goal Goal, shape grid.Shape) (*goalState, error) {
	// A *Layout also implements Goal, and calling arrange on a nil one would panic.
	if goal == nil || goal == (*Layout)(nil) {
		goal = BlankLast
	}
	cells, err := goal.arrange(shape)
	if err != nil {
		return nil, err
	}
	return newGoalState(shape, cells), nil
}

// newGoalState returns a goalState that takes ownership of cells.
func newGoalState(shape grid.Shape, cells []uint16) *goalState {
	homes := make([]home, len(cells))
	for cell, tile := range cells {
		homes[tile] = home{uint16(cell), position{cell / shape.Cols, cell % shape.Cols}}
	}
	return &goalState{Shape: shape, cells: cells, homes: homes, layout: layoutOf(shape, cells)}
}

// equal reports whether two goals have the same shape and tiles. Either may be nil.
func (g *goalState) equal(other *goalState) bool {
	if g == other {
		return true
	}
	return g != nil && other != nil && g.Shape == other.Shape && slices.Equal(g.cells, other.cells)
}

// layoutOf returns the first standard layout that has the given cells, or "" if there is none.
func layoutOf(shape grid.Shape, cells []uint16) Layout {
	for _, l := range layouts {
		if arranged, err := l.arrange(shape); err == nil && slices.Equal(arranged, cells) {
			return l
		}
	}
	return ""
}

// checkSolvable returns an error if b cannot reach its goal. Most unsolvable boards were written for
// a different goal, so the error names the standard layouts that b can reach.
func (b *Board) checkSolvable() error {
	if !b.exists() {
		return errNoBoard
	}
	if b.Solvable() {
		return nil
	}
	var reachable []string
	trial := b.Clone()
	for _, l := range layouts {
		if trial.SetGoal(l) == nil && trial.Solvable() {
			reachable = append(reachable, strconv.Quote(string(l)))
		}
	}
	hint := ""
	if len(reachable) > 0 {
		hint = "; it is solvable for the goal " + strings.Join(reachable, " or ")
	}
	return fmt.Errorf("%w: no moves reach its goal%s", ErrUnsolvable, hint)
}
