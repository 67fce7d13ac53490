package pattern

// This file implements sets of cells as bitboards: bit i of a word stands for cell i. Shifting the word
// moves every cell of a set at once, so a zero-tile region takes only a few operations to flood-fill.

import (
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// Cells is a set of cells. Bit i is set if it contains cell i.
type Cells uint32

// cellSlots is the number of bits in a Cells. Reducing a cell number modulo cellSlots does not change
// it, but lets the compiler omit the check on a shift count or an array index.
const cellSlots = 32

// Len returns the number of cells in c.
func (c Cells) Len() int { return bits.OnesCount32(uint32(c)) }

// Has reports whether cell is in c.
func (c Cells) Has(cell int) bool { return c>>cell&1 != 0 }

// lowest returns the lowest cell in c, which must not be empty.
func (c Cells) lowest() int { return bits.TrailingZeros32(uint32(c)) }

// afterMove returns c with the cell from replaced by the cell to.
func (c Cells) afterMove(from, to uint8) Cells { return c ^ 1<<(from%cellSlots) ^ 1<<(to%cellSlots) }

// countBelow returns the number of cells in c that are lower than cell. If c is the occupied set, this
// is the position in the permutation of the tile on cell.
func (c Cells) countBelow(cell uint8) int { return (c & (1<<(cell%cellSlots) - 1)).Len() }

// freeRank returns the number of free cells below the blank's, if c is the occupied set.
func (c Cells) freeRank(blank uint8) uint8 { return uint8((^c).countBelow(blank)) }

// nextCombination returns the numerically next set with as many cells as c. It is Gosper's hack.
func (c Cells) nextCombination() Cells {
	carried := c + c&-c
	return carried | (c^carried)>>2>>c.lowest()
}

// Image returns the image under sym of c, which is a set of cells of shape.
func (c Cells) Image(sym grid.Symmetry, shape grid.Shape) Cells {
	var image Cells
	for ; c != 0; c &= c - 1 {
		image |= 1 << sym.Cell(shape, c.lowest())
	}
	return image
}

// A geometry holds the masks for moving sets of cells on a board of one shape.
type geometry struct {
	cols                   int
	all, firstCol, lastCol Cells
	odd                    Cells // the cells whose row and column have an odd sum
}

func newGeometry(shape grid.Shape) geometry {
	g := geometry{cols: shape.Cols, all: 1<<shape.Cells() - 1}
	for row := range shape.Rows {
		g.firstCol |= 1 << (row * shape.Cols)
	}
	for cell := range shape.Cells() {
		g.odd |= Cells(shape.Distance(0, cell)%2) << cell
	}
	g.lastCol = g.firstCol << (shape.Cols - 1)
	return g
}

// neighbours returns the cells that are one step in direction d from a cell of c.
func (g geometry) neighbours(c Cells, d grid.Dir) Cells {
	switch d {
	case grid.Up:
		return c >> g.cols
	case grid.Left:
		return (c &^ g.firstCol) >> 1
	case grid.Right:
		return (c &^ g.lastCol) << 1
	default:
		return (c << g.cols) & g.all
	}
}

// adjacent returns the cells that are one step in any direction from a cell of c.
func (g geometry) adjacent(c Cells) Cells {
	return (c>>(g.cols%cellSlots) | (c&^g.firstCol)>>1 | (c&^g.lastCol)<<1 | c<<(g.cols%cellSlots)) & g.all
}

// region returns the zero-tile region of a blank on cell: all the cells that it can reach without
// entering an occupied one.
func (g geometry) region(occupied Cells, cell int) Cells {
	region := Cells(1) << cell
	for {
		adjacent := g.adjacent(region)
		if adjacent&^occupied&^region == 0 {
			return region
		}
		region |= adjacent &^ occupied
	}
}

// parity returns the number of odd cells in occupied, modulo 2. A move takes one tile from an odd cell
// to an even one or the reverse, so it always flips the parity of the occupied set.
func (g *geometry) parity(occupied Cells) int { return (occupied & g.odd).Len() % 2 }
