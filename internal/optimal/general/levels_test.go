package general

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb/costtable"
)

func TestEveryViewIsAdmissibleAndFitsInANode(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		shape := grid.Shape{Rows: 2 + r.IntN(4), Cols: 2 + r.IntN(4)}
		goal, costs, counts := []int32{0}, []int32{0}, []int32{1}
		for repeats := r.IntN(5); len(goal) < shape.Cells(); counts[len(counts)-1]++ {
			if len(counts) == 1 || r.IntN(5) >= repeats {
				costs, counts = append(costs, 1+r.Int32N(20)), append(counts, 0)
			}
			goal = append(goal, int32(len(counts)-1))
		}
		for _, cell := range r.Perm(len(goal))[:r.IntN(len(goal)+1)] {
			goal[cell] = grid.Open
		}
		for _, level := range levels(costtable.KindOf(grid.NewRules(shape, goal, costs, counts))) {
			lookups := 0
			for _, view := range level.General.Views {
				var used uint32
				for _, g := range view {
					require.True(t, g.Tiles != 0 && g.Tiles&(used|1) == 0 && (!g.EveryMove || len(view) == 1), "%v", level.General)
					used, lookups = used|g.Tiles, lookups+1
				}
			}
			require.True(t, lookups <= maxLookups && len(level.General.Views) <= maxViews)
		}
	}
}
