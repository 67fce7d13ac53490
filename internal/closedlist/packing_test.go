package closedlist

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestKeysAgreeWithTheirBoards(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, cells := range []int{4, 6, 9, 12, 15, 16, 18, 24, 25, 36, 100, 1000} {
		p := NewPacking(cells)
		for range 200 {
			var tiles []uint16
			for _, tile := range r.Perm(cells) {
				tiles = append(tiles, uint16(tile))
			}
			key, back := p.Pack(tiles), make([]uint16, cells)
			blank := p.Unpack(key, back)
			require.Equal(t, tiles, back)
			require.Equal(t, slices.Index(tiles, 0), blank)

			to, child := (blank+1+r.IntN(cells-1))%cells, make(Key, len(key))
			p.Child(child, key, to-blank)
			tiles[blank], tiles[to] = tiles[to], 0
			require.Equal(t, p.Pack(tiles), child)
		}
	}
}
