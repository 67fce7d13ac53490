// Package pattern builds and reads additive pattern tables.
//
// A table follows one group of tiles, and holds for each of their arrangements
// the fewest moves of those tiles that bring them home. No move is counted by two
// groups, so the tables of disjoint groups add up to a lower bound (Korf and
// Felner, "Disjoint pattern database heuristics", 2002).
//
// An arrangement includes the region of free cells that the blank is in
// (Clausecker and Reinefeld, "Zero-aware pattern databases with 1-bit
// compression", 2019). Each move of a tile in the group then changes the distance
// by exactly one, and a table need store only bit 1 of it: that tells a search
// which way the distance went. The distance itself comes from walking downhill.
//
// A table is a row of blocks, one for each set of occupied cells and region. A
// block has a bit for each order of the tiles, read in the order of the cells. A
// sideways move keeps that order, and a vertical one carries a tile past a few others.
//
// build.go makes a table, lookup.go reads one entry, and batch.go reads many at once.
package pattern

import (
	"fmt"
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
)

const (
	// MaxCells is the size of the largest board that can have tables.
	MaxCells = 25
	// MaxTiles is the size of the largest group: its orders must fit 16 bits.
	MaxTiles = 8
)

// A Cells is a set of cells, a bit for each.
type Cells uint32

// Len returns the number of cells in c.
func (c Cells) Len() int { return bits.OnesCount32(uint32(c)) }

// Has reports whether cell is in c.
func (c Cells) Has(cell int) bool { return c>>cell&1 != 0 }

// first returns the lowest cell of c.
func (c Cells) first() int { return bits.TrailingZeros32(uint32(c)) }

// moved returns the set with one cell in place of another.
func (c Cells) moved(from, to uint8) Cells { return c ^ 1<<(from%32) ^ 1<<(to%32) }

// below returns how many cells of c come before cell.
func (c Cells) below(cell uint8) int { return (c & (1<<(cell&31) - 1)).Len() }

// Image returns what a symmetry of shape makes of c.
func (c Cells) Image(y grid.Symmetry, shape grid.Shape) Cells {
	var image Cells
	for ; c != 0; c &= c - 1 {
		image |= 1 << y.Cell(shape, c.first())
	}
	return image
}

// A Pattern says what a table is a table of.
type Pattern struct {
	Shape grid.Shape
	Homes Cells // of the group's tiles
	Blank int   // the first cell of the region where the blank belongs
}

// Canonical returns the pattern for the tiles that belong on homes, turned so that
// all its images are the same Pattern, and the symmetry that turns it so.
func Canonical(shape grid.Shape, homes Cells, blankHome int) (Pattern, grid.Symmetry) {
	var best Pattern
	var turn grid.Symmetry
	for i, y := range shape.Upright() {
		p := Pattern{Shape: y.Shape(shape), Homes: homes.Image(y, shape)}
		p.Blank = newTerrain(p.Shape).region(p.Homes, y.Cell(shape, blankHome)).first()
		if i == 0 || p.Homes < best.Homes || p.Homes == best.Homes && p.Blank < best.Blank {
			best, turn = p, y
		}
	}
	return best, turn
}

// String returns a name that no other pattern has.
func (p Pattern) String() string {
	return fmt.Sprintf("%v-tiles%d-%07x-%d", p.Shape, p.Homes.Len(), uint32(p.Homes), p.Blank)
}

// A terrain moves whole sets of cells at once.
type terrain struct {
	cols                   int
	all, firstCol, lastCol Cells
	light                  Cells // as on a chessboard
}

func newTerrain(shape grid.Shape) terrain {
	t := terrain{cols: shape.Cols, all: 1<<shape.Cells() - 1}
	for row := range shape.Rows {
		t.firstCol |= 1 << (row * shape.Cols)
	}
	for cell := range shape.Cells() {
		t.light |= Cells(shape.Distance(0, cell)%2) << cell
	}
	t.lastCol = t.firstCol << (shape.Cols - 1)
	return t
}

// step returns the neighbours of c in direction d.
func (t terrain) step(c Cells, d grid.Dir) Cells {
	switch d {
	case grid.Up:
		return c >> t.cols
	case grid.Left:
		return c &^ t.firstCol >> 1
	case grid.Right:
		return c &^ t.lastCol << 1
	default:
		return c << t.cols & t.all
	}
}

// region returns the cells that a blank on cell reaches without moving an occupied one.
func (t terrain) region(occupied Cells, cell int) Cells {
	for region := Cells(1) << cell; ; {
		around := t.step(region, grid.Up) | t.step(region, grid.Left) |
			t.step(region, grid.Right) | t.step(region, grid.Down)
		if around&^occupied&^region == 0 {
			return region
		}
		region |= around &^ occupied
	}
}
