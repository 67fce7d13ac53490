package slidetable

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// A node is a state of the oracle's search: an unpacked board and the axis of its next slide.
type node struct {
	cells [MaxCells]uint8
	blank int
	axis  Axis
}

func (n node) board() (b Board) {
	for cell, colour := range n.cells {
		b |= Board(colour) << (4 * cell)
	}
	return b
}

// naiveDistances is the oracle: a breadth-first search that moves one tile at a time. A move along the
// current axis costs 0, and changing the axis costs 1.
func naiveDistances(c Colouring) map[node]int {
	var goal node
	for cell := range c.Shape.Cells() {
		if goal.cells[cell] = uint8(c.Goal.At(cell)); goal.cells[cell] == 0 {
			goal.blank = cell
		}
	}
	distances := map[node]int{}
	for distance, layer := 0, []node{goal}; len(layer) > 0; distance++ {
		var nextLayer []node
		for i := 0; i < len(layer); i++ {
			n := layer[i]
			if _, seen := distances[n]; seen {
				continue
			}
			distances[n] = distance
			nextLayer = append(nextLayer, node{n.cells, n.blank, n.axis.Other()})
			for _, d := range [][]grid.Dir{{grid.Left, grid.Right}, {grid.Up, grid.Down}}[n.axis] {
				if to, ok := c.Shape.Step(n.blank, d); ok {
					next := node{n.cells, to, n.axis}
					next.cells[n.blank], next.cells[to] = n.cells[to], 0
					layer = append(layer, next)
				}
			}
		}
		layer = nextLayer
	}
	return distances
}

func TestBuildMatchesNaiveSearch(t *testing.T) {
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
		for n, want := range naiveDistances(c) {
			if got := table.Distance(n.board(), uint8(n.blank), n.axis); got != want {
				t.Fatalf("%v: board %x, axis %d: got distance %d, want %d", c, n.board(), n.axis, got, want)
			}
		}
		table.Free()
	}
}
