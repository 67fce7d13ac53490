package pattern

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestCompactIndexMatchesTheFullOne(t *testing.T) {
	w := jobtest.Worker(t)
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 4, Cols: 3}, {Rows: 5, Cols: 3}, {Rows: 4, Cols: 4}, {Rows: 8, Cols: 2}} {
		for tiles := 1; tiles <= min(MaxTiles, shape.Cells()-1); tiles++ {
			x, err := NewIndex(w, shape, tiles)
			require.NoError(t, err)
			require.NoError(t, x.forEachOccupiedSet(w, func(occupied Cells, rank int) {
				for free := x.all &^ occupied; free != 0; free &= free - 1 {
					blank, set := uint8(free.lowest()), x.compact.setRank(uint16(occupied))
					if int(set) != rank || x.compact.block(set, occupied.freeRank(blank)) != x.block(occupied, blank) {
						t.Fatalf("%v, occupied %b, blank %d", shape, occupied, blank)
					}
				}
			}))
		}
	}
}
