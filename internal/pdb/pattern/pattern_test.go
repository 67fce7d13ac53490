package pattern

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// Table files are named after canonical patterns, so these names must never change.
func TestAllImagesOfAGroupHaveTheSameName(t *testing.T) {
	for _, c := range []struct {
		rows, cols, blankHome int
		homes                 Cells
		want                  string
	}{
		{4, 4, 3, 0xf7, "4x4-tiles7-00000f7-3"},
		{3, 3, 0, 0b1010, "3x3-tiles2-000000a-0"},
		{3, 3, 8, 0b1010, "3x3-tiles2-000000a-2"},
		{2, 3, 0, 0b111110, "3x2-tiles5-000001f-5"},
	} {
		shape := grid.Shape{Rows: c.rows, Cols: c.cols}
		for image := range grid.Symmetry(8) {
			homes := c.homes.Image(image, shape)
			p, sym := Canonical(image.Shape(shape), homes, image.Cell(shape, c.blankHome))
			require.Equal(t, c.want, p.String())
			require.Equal(t, p.Homes, homes.Image(sym, image.Shape(shape)))
		}
	}
}
