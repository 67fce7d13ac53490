package general

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFrontierPopsInOrderOfF(t *testing.T) {
	const words = 100 // so that a bucket needs several chunks
	q, r := frontier{nodeWords: words, byRank: map[int64]*bucket{}}, rand.New(rand.NewPCG(1, 0))
	var want []int64
	for step := 0; step < 3000 || len(want) > 0; step++ {
		for i := 0; i < 4 && step < 3000; i++ {
			n, f := make(node, words), 32*r.Int64N(6) // These collide in the cache.
			n[pathWord], n[words-1] = uint64(f)<<3, uint64(f)
			q.push(n, f)
			want = append(want, f)
		}
		slices.Sort(want)
		require.Equal(t, want[0], q.minF())
		require.Empty(t, q.pop(nil, 1, want[0]))
		for n := range slices.Chunk(q.pop(nil, r.IntN(7), math.MaxInt64), words) {
			require.EqualValues(t, want[0], n[words-1])
			want = want[1:]
		}
	}
	require.Empty(t, q.byRank)
	require.Equal(t, int64(len(q.spare))*chunkBytes(q.largestChunk()), q.bytes)
}
