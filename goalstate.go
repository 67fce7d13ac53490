package npuzzle

import (
	"errors"
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// This file has the part of a Board that no move changes.

// A goalState holds a board's size, tiles, costs and goal. It is immutable, so boards share it.
//
// Within a Board, tiles are numbered from 1 without gaps. Those are the user's numbers too, unless the user's
// have gaps, as a picture with repeated tiles may.
type goalState struct {
	grid.Shape
	numbering
	cells  []uint16    // a board that wins, row after row
	homes  []home      // indexed by tile
	layout Layout      // the standard layout that is this goal, or ""
	rules  *grid.Rules // nil for a plain board, which has no costs, repeated tiles or open cells
}

// A home is a tile's first goal cell, with what else a heuristic needs to know about the tile.
type home struct {
	position // -1, -1 if the goal does not name the tile
	cost     int32
	cell     uint16
	isOnly   bool // there is one such tile, and it must go here
}

// A position is a row and a column.
type position struct{ row, col int }

func (g *goalState) positionOf(cell int) position { return position{cell / g.Cols, cell % g.Cols} }

// nearestHome returns the goal cell of a tile that is nearest to a position. The tile must have one.
func (g *goalState) nearestHome(tile uint16, at position) (home position) {
	if g.homes[tile].isOnly {
		return g.homes[tile].position
	}
	home.row, home.col = g.rules.NearestHome(tile, at.row, at.col)
	return home
}

func (g *goalState) hasCosts() bool { return g.rules != nil && g.rules.HasCosts() }

// hasSurplus reports whether the goal names a tile less often than the board has it.
func (g *goalState) hasSurplus(tile uint16) bool { return g.rules != nil && g.rules.HasSurplus(tile) }

// A numbering lists the user's number of each tile, in increasing order. It is nil if they are the same.
type numbering []uint16

func (n numbering) number(tile uint16) int {
	if n == nil {
		return int(tile)
	}
	return int(n[tile])
}

// numbers returns the user's numbers of some tiles, which may be the same slice.
func (n numbering) numbers(tiles []uint16) []uint16 {
	if n == nil {
		return tiles
	}
	numbers := make([]uint16, len(tiles))
	for i, tile := range tiles {
		numbers[i] = n[tile]
	}
	return numbers
}

// tile returns the tile that has the user's number, given how many different tiles there are.
func (n numbering) tile(number, count int) (tile int, ok bool) {
	if n == nil || number < 0 || number > syntax.MaxTile {
		return number, 0 <= number && number < count
	}
	return slices.BinarySearch(n, uint16(number))
}

// A tileSet says which tiles a board has. Its slices are indexed by tile.
type tileSet struct {
	numbering
	counts, costs []int32
}

// newTileSet returns the tiles of a board, at a cost of 1 each. It changes cells from the user's numbers to tiles.
func newTileSet(cells []uint16) tileSet {
	var t tileSet
	t.counts = make([]int32, len(cells))
	isPlain := true
	for i := 0; isPlain && i < len(cells); i++ {
		if isPlain = int(cells[i]) < len(cells) && t.counts[cells[i]] == 0; isPlain {
			t.counts[cells[i]] = 1
		}
	}
	if !isPlain {
		t.numbering = slices.Compact(slices.Sorted(slices.Values(cells)))
		t.counts = make([]int32, len(t.numbering))
		for i, number := range cells {
			tile, _ := slices.BinarySearch(t.numbering, number)
			cells[i] = uint16(tile)
			t.counts[tile]++
		}
	}
	t.costs = slices.Repeat([]int32{1}, len(t.counts))
	t.costs[0] = 0
	return t
}

// tileSet returns the tiles of the boards that have this goal. The caller may change the costs.
func (g *goalState) tileSet() tileSet {
	if g.rules != nil {
		return tileSet{g.numbering, g.rules.Counts, slices.Clone(g.rules.Costs)}
	}
	t := newTileSet(slices.Clone(g.cells))
	t.numbering = g.numbering
	return t
}

// wanted returns the tile that the goal names on each cell, or grid.Open.
func (g *goalState) wanted() []int32 {
	if g.rules != nil {
		return g.rules.Goal
	}
	wanted := make([]int32, len(g.cells))
	for cell, tile := range g.cells {
		wanted[cell] = int32(tile)
	}
	return wanted
}

// resolve returns the goal that an arrangement specifies for these tiles, or an error if it names a tile more
// often than they have it.
func (t tileSet) resolve(shape grid.Shape, a arrangement) (*goalState, error) {
	wanted, spare := make([]int32, len(a.numbers)), slices.Clone(t.counts)
	var open []int
	for cell, number := range a.numbers {
		if a.open != nil && a.open[cell] {
			wanted[cell], open = grid.Open, append(open, cell)
			continue
		}
		tile, ok := t.tile(int(number), len(spare))
		switch {
		case (!ok || spare[tile] == 0) && a.isLayout:
			return nil, invalidBoard("a standard goal needs tiles numbered from 1 without repeats; write the goal out")
		case !ok:
			return nil, invalidBoard(fmt.Sprintf("the goal has tile %d, but the board does not", number))
		case spare[tile] == 0:
			return nil, invalidBoard(syntax.TooMany(int(number)))
		}
		wanted[cell] = int32(tile)
		spare[tile]--
	}
	if len(open) == 1 {
		wanted[open[0]] = int32(slices.Index(spare, 1))
	}
	return newGoalState(shape, t, wanted), nil
}

// newGoalState returns the goalState for tiles and a goal that they can meet.
func newGoalState(shape grid.Shape, t tileSet, wanted []int32) *goalState {
	g := &goalState{Shape: shape, numbering: t.numbering, cells: make([]uint16, len(wanted))}
	g.homes = make([]home, len(t.counts))
	for tile, cost := range t.costs {
		g.homes[tile] = home{position: position{-1, -1}, cost: cost}
	}
	for cell, tile := range slices.Backward(wanted) {
		if g.cells[cell] = uint16(tile); tile != grid.Open {
			g.homes[tile] = home{g.positionOf(cell), t.costs[tile], uint16(cell), t.counts[tile] == 1}
		}
	}
	isPartial := slices.Contains(wanted, grid.Open)
	if isPartial || len(t.counts) < len(wanted) || slices.Max(t.costs) > 1 {
		g.rules = grid.NewRules(shape, wanted, t.costs, t.counts)
		for winner := range g.rules.Winners() {
			copy(g.cells, winner)
			break
		}
	}
	if !isPartial && t.numbering == nil {
		g.layout = layoutOf(shape, g.cells)
	}
	return g
}

// layoutOf returns the first standard layout that has the given cells, or "" if there is none.
func layoutOf(shape grid.Shape, cells []uint16) Layout {
	for _, l := range layouts {
		if slices.Equal(shape.Arrange(string(l)), cells) {
			return l
		}
	}
	return ""
}

// equal reports whether two goals have the same shape, tiles, costs and winning boards. Either may be nil.
func (g *goalState) equal(other *goalState) bool {
	if g == other {
		return true
	}
	return g != nil && other != nil && g.Shape == other.Shape && slices.Equal(g.cells, other.cells) &&
		slices.Equal(g.numbering, other.numbering) && g.rules.Equal(other.rules)
}

// isWinner reports whether an arrangement of the tiles wins.
func (g *goalState) isWinner(cells []uint16) bool {
	if g.rules == nil {
		return slices.Equal(cells, g.cells)
	}
	for cell, tile := range cells {
		if !g.rules.Accepts(tile, cell) {
			return false
		}
	}
	return true
}

// checkPlain returns an error that wraps errors.ErrUnsupported unless the board is plain.
func (g *goalState) checkPlain(feature string) error {
	if g.rules != nil {
		return fmt.Errorf("%w: %s is not available for tile costs, repeated tiles or partial goals",
			errors.ErrUnsupported, feature)
	}
	return nil
}
