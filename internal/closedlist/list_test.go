package closedlist

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestAListAgreesWithAMap(t *testing.T) {
	for i := range 4 {
		keepFirst, hasCosts, unit := i%2 == 0, i >= 2, int64(1)
		if hasCosts {
			unit = 1 << 40
		}
		w, r := jobtest.Worker(t), rand.New(rand.NewPCG(1, 0))
		list := NewList(w, 2, hasCosts)
		list.KeepFirst = keepFirst
		edges, ids := map[[2]uint64]Edge{}, map[[2]uint64]ID{}
		for range 20_000 {
			key := [2]uint64{r.Uint64N(100), r.Uint64N(100)}
			edge := Edge{Parent: ID(r.Uint32()), Move: grid.Up + grid.Dir(r.IntN(4)), Cost: r.Int64N(50) * unit}
			old, known := edges[key]
			wantAdded := !known || !keepFirst && edge.Cost < old.Cost
			if !known {
				ids[key] = ID(len(ids))
			}
			if wantAdded {
				edges[key] = edge
			}
			id, added, err := list.Add(key[:], edge)
			require.NoError(t, err)
			if id != ids[key] || added != wantAdded || list.Edge(id) != edges[key] || [2]uint64(list.Key(id)) != key {
				t.Fatalf("key %v: got ID %d, added %v and %v", key, id, added, list.Edge(id))
			}
		}
		require.Equal(t, len(ids), list.Len())
		list.Free()
		require.Zero(t, w.Pool().MemoryUsed())
	}
}

func TestPathFollowsAShorterPathToAnAncestor(t *testing.T) {
	list := NewList(jobtest.Worker(t), 1, false)
	defer list.Free()
	add := func(key uint64, edge Edge) ID {
		id, _, err := list.Add(Key{key}, edge)
		require.NoError(t, err)
		return id
	}
	start := add(0, Edge{})
	first := add(1, Edge{start, grid.Up, 1})
	second := add(2, Edge{first, grid.Left, 2})
	third := add(3, Edge{second, grid.Down, 3})
	require.Empty(t, list.Path(start))
	require.Equal(t, []grid.Dir{grid.Up, grid.Left, grid.Down}, list.Path(third))
	add(2, Edge{start, grid.Right, 1})
	require.Equal(t, []grid.Dir{grid.Right, grid.Down}, list.Path(third))
}
