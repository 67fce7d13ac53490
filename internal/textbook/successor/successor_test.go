package successor

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func TestAListHasTheLegalMovesInOrder(t *testing.T) {
	order := [4]grid.Dir{grid.Right, grid.Up, grid.Down, grid.Left}
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 4, Cols: 3}, {Rows: 3, Cols: 256}} {
		table := make(Table, shape.Cells())
		table.Fill(shape, order)
		for cell := range table {
			for last, list := range table[cell] {
				var want, got [][2]int
				for _, move := range order {
					if next, ok := shape.Step(cell, move); ok && move != grid.Dir(last).Opposite() {
						want = append(want, [2]int{int(move), next})
					}
				}
				for ; list != 0; list = list.Rest() {
					move, offset := list.First()
					got = append(got, [2]int{int(move), cell + offset})
				}
				require.Equal(t, want, got, "%v, cell %d, after %d", shape, cell, last)
			}
		}
	}
}
