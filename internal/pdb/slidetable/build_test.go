package slidetable

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// A stand is a board, cell by cell, and the axis of its next slide.
type stand struct {
	cells [MaxCells]uint8
	blank int
	axis  Axis
}

func (s stand) word() (w Word) {
	for cell, colour := range s.cells {
		w |= Word(colour) << (4 * cell)
	}
	return w
}

// plainDistances is a breadth-first search that moves a tile at a time. Going on along an axis
// costs nothing, and turning costs one.
func plainDistances(c Colouring) map[stand]int {
	var goal stand
	for cell := range c.Shape.Cells() {
		if goal.cells[cell] = uint8(c.Goal.At(cell)); goal.cells[cell] == 0 {
			goal.blank = cell
		}
	}
	distances := map[stand]int{}
	for distance, layer := 0, []stand{goal}; len(layer) > 0; distance++ {
		var turned []stand
		for i := 0; i < len(layer); i++ {
			s := layer[i]
			if _, seen := distances[s]; seen {
				continue
			}
			distances[s] = distance
			turned = append(turned, stand{s.cells, s.blank, s.axis.Other()})
			for _, d := range [][]grid.Dir{{grid.Left, grid.Right}, {grid.Up, grid.Down}}[s.axis] {
				if to, ok := c.Shape.Step(s.blank, d); ok {
					next := stand{s.cells, to, s.axis}
					next.cells[s.blank], next.cells[to] = s.cells[to], 0
					layer = append(layer, next)
				}
			}
		}
		layer = turned
	}
	return distances
}

func TestEveryEntryEqualsAPlainSearch(t *testing.T) {
	for _, c := range []Colouring{
		{grid.Shape{Rows: 2, Cols: 2}, 0x3210},
		{grid.Shape{Rows: 2, Cols: 3}, 0x543201},
		{grid.Shape{Rows: 3, Cols: 3}, 0x443302211},
		{grid.Shape{Rows: 5, Cols: 2}, 0x3332221110},
		{grid.Shape{Rows: 4, Cols: 4}, 0x2222_2222_2221_2110},
		{grid.Shape{Rows: 2, Cols: 8}, 0x0222_2221_2222_2211},
	} {
		w := jobtest.Worker(t)
		table, err := New(w, c)
		require.NoError(t, err)
		require.NoError(t, table.Build(w, func(int64) {}))
		for s, want := range plainDistances(c) {
			if got := table.Distance(s.word(), uint8(s.blank), s.axis); got != want {
				t.Fatalf("%v: %x along %d is at %d, not %d", c, s.word(), s.axis, want, got)
			}
		}
		table.Free()
	}
}
