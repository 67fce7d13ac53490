package network

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func TestFeaturesOfACornerWindow(t *testing.T) {
	// The blank belongs in the bottom right corner. Swapping it with the tile on cell 1 leaves the
	// top left corner's window with five walls, the blank, and three tiles on their goal cells.
	shape := grid.Shape{Rows: 3, Cols: 7}
	p := grid.Solved(shape, shape.Cells()-1)
	p.SwapBlank(1)
	features := func(cell int) (features []Feature) {
		for _, row := range NewWindows(shape, p.BlankHome()).AppendRows(nil, &p, cell) {
			features = append(features, FeatureOf(row))
		}
		return features
	}
	assert.ElementsMatch(t, []Feature{
		{Kind: BlankGoalKind, Offset: [2]int{2, maxOffset}},
		{Kind: EdgeKind, Offset: [2]int{-maxEdgeDistance, -maxEdgeDistance}},
		{Kind: OtherKind},
		{Kind: WallKind, WindowCell: [2]int{-1, -1}},
		{Kind: WallKind, WindowCell: [2]int{-1, 0}},
		{Kind: WallKind, WindowCell: [2]int{-1, 1}},
		{Kind: WallKind, WindowCell: [2]int{0, -1}},
		{Kind: WallKind, WindowCell: [2]int{1, -1}},
		{Kind: TileKind, WindowCell: [2]int{0, 0}},
		{Kind: TileKind, WindowCell: [2]int{1, 0}},
		{Kind: TileKind, WindowCell: [2]int{1, 1}},
	}, features(0))

	// The swapped tile is two rows and five columns from its goal cell, and the five is clamped.
	assert.Contains(t, features(shape.Cells()-1), Feature{Kind: TileKind, Offset: [2]int{-2, -maxOffset}})
}
