package conflict

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func TestChangeEqualsTheDifferenceOfEstimates(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 5}, {Rows: 9, Cols: 8}} {
		p := grid.Random(r, shape, r.IntN(shape.Cells()))
		h := New(p)
		for range 400 {
			if cell, legal := shape.Step(p.Blank, grid.Up+grid.Dir(r.IntN(4))); legal {
				distance, _ := p.ManhattanAndMisplaced()
				want := [2]int{h.Estimate() + h.Change(cell, p.Blank), distance + h.ManhattanChange(cell, p.Blank)}
				p.SwapBlank(cell)
				distance, _ = p.ManhattanAndMisplaced()
				require.Equal(t, want, [2]int{New(p).Estimate(), distance})
			}
		}
	}
}

func TestLongestIncreasing(t *testing.T) {
	for digits, want := range map[string]int{"": 0, "4": 1, "321": 1, "123": 3, "31425": 3, "25134": 3} {
		require.Equal(t, want, longestIncreasing([]uint8(digits)), digits)
	}
}
