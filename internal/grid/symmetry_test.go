package grid

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImagesOfARectangle(t *testing.T) {
	s := Shape{2, 3}
	// Each list gives the original cells in the order in which they appear on the image.
	for sym, want := range [numSymmetries][]int{
		0:                               {0, 1, 2, 3, 4, 5},
		flipRows:                        {3, 4, 5, 0, 1, 2},
		flipCols:                        {2, 1, 0, 5, 4, 3},
		flipRows | flipCols:             {5, 4, 3, 2, 1, 0},
		Transpose:                       {0, 3, 1, 4, 2, 5},
		Transpose | flipRows:            {3, 0, 4, 1, 5, 2},
		Transpose | flipCols:            {2, 5, 1, 4, 0, 3},
		Transpose | flipRows | flipCols: {5, 2, 4, 1, 3, 0},
	} {
		got := make([]int, s.Cells())
		for cell := range got {
			got[Symmetry(sym).Cell(s, cell)] = cell
		}
		assert.Equal(t, want, got, "symmetry %d", sym)
	}
}

func TestUpright(t *testing.T) {
	assert.Equal(t, []Symmetry{0, 1, 2, 3}, Shape{3, 2}.Upright())
	assert.Equal(t, []Symmetry{4, 5, 6, 7}, Shape{2, 3}.Upright())
	assert.Equal(t, []Symmetry{0, 1, 2, 3, 4, 5, 6, 7}, Shape{3, 3}.Upright())
}

func TestRestoredMovesReachTheOriginalOfTheImage(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, s := range testShapes {
		for sym := range numSymmetries {
			p := Random(r, s, r.IntN(s.Cells()))
			image := sym.Puzzle(p)
			moves := scramble(r, &image, 40)
			sym.Restore(moves)
			p.Move(moves...)
			require.Equal(t, image, sym.Puzzle(p), "%v, symmetry %d", s, sym)
		}
	}
}

func TestCanonicalIsTheSameForAllImages(t *testing.T) {
	for _, s := range testShapes {
		for home := range s.Cells() {
			want := s.Canonical(home).Puzzle(Solved(s, home))
			require.GreaterOrEqual(t, want.Rows, want.Cols)
			for sym := range numSymmetries {
				image := sym.Puzzle(Solved(s, home))
				require.Equal(t, want, image.Canonical(image.Blank).Puzzle(image))
				if image.Shape == want.Shape {
					require.LessOrEqual(t, want.Blank, image.Blank)
				}
			}
		}
	}
}
