package slides

// This file chooses the tables for each level of the upgrade policy. More colours give a better
// heuristic and a larger table.

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
)

// fifteenPuzzle is the goal of a 4x4 board whose blank has its home in a corner.
var fifteenPuzzle = goal{shape: grid.Shape{Rows: 4, Cols: 4}, blankHome: 0}

// fifteenPuzzleColourings maps a number of colours to the two colourings for fifteenPuzzle, written row
// by row. A tile may end on any cell of its colour, so compact areas of colour give the best heuristic.
var fifteenPuzzleColourings = map[int][2]string{
	3: {"0112/1122/1322/3333", "0112/3112/3122/3332"},
	4: {"0112/3122/3324/3444", "0111/2222/3333/4444"},
	5: {"0122/1122/3345/3345", "0111/2222/3333/4455"},
}

// levels returns the sets of tables for a pair of goals, smallest first. Each level has more colours
// than the one before.
func levels(goals goalPair) (specs []pdb.Spec) {
	const (
		maxStates     = 6e9      // the limit on the abstract states of all the tables of a level
		maxIndexBytes = 16 << 20 // the limit on the index of one table
	)
	for colours := 2; colours < goals[0].shape.Cells(); colours++ {
		var colourings []slidetable.Colouring
		for _, g := range slices.Compact(slices.Clone(goals[:])) {
			colourings = append(colourings, newColouring(g, colours, 0))
			// If every tile has its own colour, the first table is exact and a second would add nothing.
			if colours < g.shape.Cells()-1 {
				colourings = append(colourings, newColouring(g, colours, 1))
			}
		}
		first := colourings[0]
		if first.States()*int64(len(colourings)) > maxStates || first.IndexBytes() > maxIndexBytes {
			break
		}
		specs = appendLevel(specs, pdb.Spec{Colourings: colourings})
	}
	return specs
}

// appendLevel appends next to specs. It first drops the last level if that is not a useful intermediate
// step: if next is itself trivial to build, or if the last level is not much larger than the one before.
func appendLevel(specs []pdb.Spec, next pdb.Spec) []pdb.Spec {
	const (
		trivialStates = 20_000 // the size up to which a table is trivial to build
		minGrowth     = 8      // the ratio between the sizes of consecutive levels
	)
	states := func(spec pdb.Spec) int64 { return spec.Colourings[0].States() }
	last := len(specs) - 1
	nextIsTrivial := last >= 0 && states(next) <= trivialStates
	lastAddsLittle := last >= 1 && states(specs[last]) < minGrowth*states(specs[last-1])
	if nextIsTrivial || lastAddsLittle {
		specs = specs[:last]
	}
	return append(specs, next)
}

// newColouring divides the tiles of g about equally among the given number of colours. The variant is 0
// or 1. The two variants have little in common, so each prunes nodes that the other does not.
func newColouring(g goal, colours, variant int) slidetable.Colouring {
	c := slidetable.Colouring{Shape: g.shape}
	if rows := fifteenPuzzleColourings[colours][variant]; rows != "" && g == fifteenPuzzle {
		for cell, digit := range strings.ReplaceAll(rows, "/", "") {
			c.Goal = c.Goal.With(cell, int(digit-'0'))
		}
		return c
	}
	// Variant 1 partitions the transposed board. Both symmetries are their own inverses.
	sym := []grid.Symmetry{0, grid.Transpose}[variant]
	image := sym.Shape(g.shape)
	for i, cells := range image.SnakePartition(sym.Cell(g.shape, g.blankHome), colours) {
		for _, cell := range cells {
			c.Goal = c.Goal.With(sym.Cell(image, cell), i+1)
		}
	}
	return c
}
