// Package pattern builds and reads additive pattern databases that take one bit per entry.
//
// A pattern database tracks one group of tiles and treats all the other tiles as indistinguishable.
// What remains of a board is called an abstract state. For every abstract state, the database gives
// the distance to the goal: the minimum number of moves of the group's tiles that brings them all to
// their goal cells, or homes. Moves of other tiles are free. No move is then counted by two disjoint
// groups, so the sum of their distances is an admissible heuristic: it never overestimates.
//
// The databases are zero-aware. The group's tiles split the other cells into connected regions, and an
// abstract state includes the region that contains the blank, which is called the zero-tile region.
// Every move of a tile in the group then changes the distance by exactly one. The stored table needs
// only bit 1 (the second lowest) of each distance, because a search that knows a parent's distance can
// tell from this bit whether the child's is one more or one less.
//
// # Papers
//
//   - Culberson and Schaeffer, "Pattern databases", 1998.
//   - Korf and Felner, "Disjoint pattern database heuristics", 2002.
//   - Clausecker and Reinefeld, "Zero-aware pattern databases with 1-bit compression", 2019.
//
// # Outline
//
// An abstract state has three parts: the set of cells that the group occupies, the zero-tile region,
// and the permutation in which the tiles appear when those cells are read in order. A table is an array
// of blocks, one for each occupied set and region, and a block has one bit for each permutation.
//
//   - index.go ranks occupied sets and regions, which gives a state's block.
//   - permutation.go ranks permutations, which gives the bit within the block.
//   - build.go fills a table by breadth-first search from the goal.
//   - walk.go finds the distance of a board, and lookup.go updates it after a move.
//   - view.go does many such updates at once, for the optimal solver. On up to 16 cells, pair.go does
//     the same with less memory, using the index in compact.go.
//   - combined.go, buildcombined.go and descent.go add a second kind of table, with another lower bound.
//   - cells.go has the operations on sets of cells that the other files use.
//
// # Costs
//
// For k tiles on n cells, a table has n!/(n-k)! bits times the mean number of regions, and each block
// is padded to a multiple of 64 bits. An [Index] takes 16 bytes per occupied set, and serves all tables
// with the same shape and k. Building a table takes scratch memory of twice its size, plus 16 bytes per
// block. Updating a distance after a move takes constant time, with two reads that are likely to miss
// the CPU cache. Finding a distance from scratch takes time proportional to that distance.
package pattern

import (
	"fmt"

	"github.com/npuzzle/npuzzle/internal/grid"
)

const (
	// MaxCells is the number of cells of the largest board that can have pattern databases.
	MaxCells = 25
	// MaxTiles is the size of the largest group. The rank of a permutation must fit in 16 bits.
	MaxTiles = 8
)

// A Pattern identifies a pattern database by its abstract goal state.
type Pattern struct {
	Shape       grid.Shape
	Homes       Cells // the goal cells of the group's tiles
	BlankRegion int   // the lowest cell of the goal's zero-tile region
}

// Canonical returns the pattern for the group of tiles with the given homes, and the symmetry that maps
// the board onto that pattern. Groups that are rotations or reflections of each other get the same
// Pattern, so they can share a table. If several symmetries give that Pattern, the one that maps
// blankHome to the lowest cell is chosen, so that such groups can share a combined table too.
func Canonical(shape grid.Shape, homes Cells, blankHome int) (Pattern, grid.Symmetry) {
	var best Pattern
	var bestSym grid.Symmetry
	for i, sym := range shape.Upright() {
		p := Pattern{Shape: sym.Shape(shape), Homes: homes.Image(sym, shape)}
		p.BlankRegion = newGeometry(p.Shape).region(p.Homes, sym.Cell(shape, blankHome)).lowest()
		if i == 0 || p.less(best) || p == best && sym.Cell(shape, blankHome) < bestSym.Cell(shape, blankHome) {
			best, bestSym = p, sym
		}
	}
	return best, bestSym
}

// less orders the patterns of one shape.
func (p Pattern) less(q Pattern) bool {
	if p.Homes != q.Homes {
		return p.Homes < q.Homes
	}
	return p.BlankRegion < q.BlankRegion
}

// String returns a name that is unique to p. Table files are named after it, so it must never change.
func (p Pattern) String() string {
	return fmt.Sprintf("%v-tiles%d-%07x-%d", p.Shape, p.Homes.Len(), uint32(p.Homes), p.BlankRegion)
}
