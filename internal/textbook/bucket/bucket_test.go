package bucket

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/closedlist"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestABucketPopsLikeASortedList(t *testing.T) {
	const parents = 24
	w, moveTable := jobtest.Worker(t), grid.Shape{Rows: 5, Cols: 5}.MoveTable()
	closed := closedlist.NewExplored(w, closedlist.NewPacking(25), &moveTable, false)
	defer closed.Free()
	for i := range parents {
		tiles := make([]uint16, 25)
		tiles[i] = 1
		_, _, err := closed.AddBoard(tiles, closedlist.Edge{})
		require.NoError(t, err)
	}
	b, err := NewAllocator(w, closed).New()
	require.NoError(t, err)

	r := rand.New(rand.NewPCG(1, 0))
	var want []Node // the next to be popped is last
	for range 5000 {
		if len(want) > 0 && r.IntN(2) == 0 {
			require.Equal(t, want[len(want)-1], b.Pop())
			want = want[:len(want)-1]
		} else {
			// These values of G and H collide in the allocator's cache.
			n := Node{closedlist.ID(r.IntN(parents)), grid.Up + grid.Dir(r.IntN(4)), 1 + 32*r.Int64N(4), 4 * r.Int64N(4)}
			require.NoError(t, b.Push(n))
			want = append(want, n)
			slices.SortStableFunc(want, func(a, b Node) int { return int(cmp.Or(b.H-a.H, b.G-a.G)) })
		}
		require.Equal(t, len(want) == 0, b.Empty())
	}
}
