package npuzzle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Goal specifies the arrangements of tiles that win. It is a [Layout], a *[Board] of the same size, or the
// result of [Only]. When a board is used as a goal, its current arrangement is the one that wins.
type Goal interface {
	arrange(shape grid.Shape) (arrangement, error)
}

// An arrangement is a Goal for one size, in the user's numbers. It must not be modified.
type arrangement struct {
	numbers  []uint16 // row after row; unless the goal is from text, they are a whole board
	open     []bool   // which cells accept any tile, or nil if none does
	isLayout bool
}

// Any accepts any tile or the blank, in the goal that is passed to [FromStartAndGoal].
const Any = -1

// A Layout is a standard [Goal] that applies to boards of any size. It needs tiles numbered from 1
// without repeats.
type Layout string

// The standard layouts, each shown for the eight puzzle.
const (
	BlankLast  Layout = "last"   // 1 2 3/4 5 6/7 8 0; the default, and the meaning of ""
	BlankFirst Layout = "first"  // 0 1 2/3 4 5/6 7 8
	Spiral     Layout = "spiral" // 1 2 3/8 0 4/7 6 5; clockwise from the top left, ending with the blank
)

var layouts = [...]Layout{BlankLast, BlankFirst, Spiral}

// Goal returns a new, solved board with the size, tiles, costs and goal of b. If several arrangements
// win, it has one of them, and always the same.
func (b *Board) Goal() *Board {
	if !b.exists() {
		return new(Board)
	}
	return newBoard(slices.Clone(b.goal.cells), b.goal)
}

// SetGoal changes the goal of b and leaves its tiles where they are. A nil goal means [BlankLast].
// If g is a *Board, its tiles are copied, so later changes to it do not affect b.
//
// If g is an unknown layout or a board of another size, or names a tile more often than b has it, SetGoal
// leaves b unchanged and returns an error that wraps [ErrInvalidBoard].
func (b *Board) SetGoal(g Goal) error {
	if !b.exists() {
		return errNoBoard
	}
	a, err := arrange(g, b.goal.Shape)
	if err != nil {
		return err
	}
	state, err := b.goal.tileSet().resolve(b.goal.Shape, a)
	if err == nil {
		b.goal = state
	}
	return err
}

// Only returns the goal g with [Any] on every cell that does not hold one of the given tiles; 0 is the blank. So
// Only(BlankLast, 1, 2, 3, 4) is the first row of the fifteen puzzle. A nil g means [BlankLast]. If g does not
// have one of the tiles, using the result as a goal is an error.
func Only(g Goal, tiles ...int) Goal { return partialGoal{g, slices.Sorted(slices.Values(tiles))} }

type partialGoal struct {
	whole Goal
	tiles []int // sorted
}

func (p partialGoal) arrange(shape grid.Shape) (arrangement, error) {
	a, err := arrange(p.whole, shape)
	if err != nil {
		return a, err
	}
	open, missing := syntax.OpenExcept(a.numbers, a.open, p.tiles)
	if missing != "" {
		return a, invalidBoard(missing)
	}
	a.open = open
	return a, nil
}

// arrange is g.arrange, where a nil goal means BlankLast.
func arrange(g Goal, shape grid.Shape) (arrangement, error) {
	// A *Layout also implements Goal, and calling arrange on a nil one would panic.
	if g == nil || g == (*Layout)(nil) {
		g = BlankLast
	}
	return g.arrange(shape)
}

func (l Layout) arrange(shape grid.Shape) (arrangement, error) {
	a := arrangement{numbers: shape.Arrange(string(cmp.Or(l, BlankLast))), isLayout: true}
	if a.numbers == nil {
		return a, invalidBoard(fmt.Sprintf("unknown goal %q: the layouts are last, first and spiral", string(l)))
	}
	return a, nil
}

func (b *Board) arrange(shape grid.Shape) (arrangement, error) {
	if !b.exists() {
		return arrangement{}, fmt.Errorf("the goal: %w", errNoBoard)
	}
	if b.goal.Shape != shape {
		return arrangement{}, invalidBoard(fmt.Sprintf("the goal is %v, but the board is %v", b.goal.Shape, shape))
	}
	return arrangement{numbers: b.goal.numbers(b.cells)}, nil
}

// arrangement returns the goal in the user's numbers.
func (g *goalState) arrangement() arrangement {
	a := arrangement{numbers: g.numbers(g.cells)}
	if g.rules != nil && slices.Contains(g.rules.Goal, grid.Open) {
		for _, tile := range g.rules.Goal {
			a.open = append(a.open, tile == grid.Open)
		}
	}
	return a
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
