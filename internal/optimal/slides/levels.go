package slides

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
)

// pictures has, by the number of colours, the colourings of the fifteen puzzle with the blank's home
// in a corner. Tiles of one colour may end on any of its cells, so compact colours estimate best.
var pictures = map[int][2]string{
	3: {"0112/1122/1322/3333", "0112/3112/3122/3332"},
	4: {"0112/3122/3324/3444", "0111/2222/3333/4444"},
	5: {"0122/1122/3345/3345", "0111/2222/3333/4455"},
}

// tiers returns the sets for a kind of board, smallest first. Each has more colours than the last.
func tiers(k kind) (specs []pdb.Spec) {
	const (
		mostBoards, mostIndexBytes = 6e9, 16 << 20
		leastStep                  = 8 // from one tier's size to the next
		tiny                       = 20_000
	)
	for colours := 2; colours < k[0].shape.Cells(); colours++ {
		var colourings []slidetable.Colouring
		for _, g := range slices.Compact(slices.Clone(k[:])) {
			colourings = append(colourings, colour(g, colours, 0))
			if colours < g.shape.Cells()-1 { // or else the first is exact
				colourings = append(colourings, colour(g, colours, 1))
			}
		}
		boards := colourings[0].Boards()
		if boards*int64(len(colourings)) > mostBoards || colourings[0].IndexBytes() > mostIndexBytes {
			break
		}
		// A tier takes the place of the last, unless that is worth having on the way.
		if last := len(specs) - 1; last >= 0 && (boards <= tiny ||
			last > 0 && specs[last].Colourings[0].Boards() < leastStep*specs[last-1].Colourings[0].Boards()) {
			specs = specs[:last]
		}
		specs = append(specs, pdb.Spec{Colourings: colourings})
	}
	return specs
}

// colour gives a goal's tiles so many colours, each to about as many as another. The two
// variants have little in common, so each rules out boards that the other lets pass.
func colour(g goal, colours, variant int) slidetable.Colouring {
	c := slidetable.Colouring{Shape: g.shape}
	if picture := pictures[colours][variant]; picture != "" && g == (goal{shape: grid.Shape{Rows: 4, Cols: 4}}) {
		for cell, digit := range strings.ReplaceAll(picture, "/", "") {
			c.Goal |= slidetable.Word(digit-'0') << (4 * cell)
		}
		return c
	}
	turn := []grid.Symmetry{0, grid.Transpose}[variant]
	turned := turn.Shape(g.shape)
	for i, cells := range turned.SnakePartition(turn.Cell(g.shape, g.blankHome), colours) {
		for _, cell := range cells {
			c.Goal |= slidetable.Word(i+1) << (4 * turn.Cell(turned, cell))
		}
	}
	return c
}
