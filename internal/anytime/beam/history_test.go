package beam

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

func TestEdgeToReversesTheAssignmentOfSlots(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for slots := 1; slots < 100; slots++ {
		// Choose random edges. Each slot goes to its last edge, and the others wait to be copied.
		es := make(edgeSet, (slots+slotsPerWord-1)/slotsPerWord)
		var copied []edge
		want := map[int]edge{}
		for e := range edge(4 * slots) {
			if random.IntN(1+slots%5) == 0 {
				es.add(e)
				if sibling, ok := want[e.slot()]; ok {
					copied = append(copied, sibling)
				}
				want[e.slot()] = e
			}
		}
		// The copied children take the lowest free slots.
		for slot := 0; len(copied) > 0; slot++ {
			if _, taken := want[slot]; !taken {
				want[slot], copied = copied[0], copied[1:]
			}
		}
		for slot, e := range want {
			require.Equal(t, e, es.edgeTo(slot))
		}
	}
}

func TestPathThroughALargeHistoryNoticesCancellation(t *testing.T) {
	es := make(edgeSet, wordsPerPoll/2)
	es.add(newEdge(0, grid.Left))
	h := history{depths: []edgeSet{es, es, es}}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := job.NewPool(1, 1<<30).Run(ctx, job.Options{}, func(w *job.Worker) error {
		path, err := h.path(w, 3, 0)
		require.NoError(t, err)
		require.Equal(t, []grid.Dir{grid.Left, grid.Left, grid.Left}, path)
		cancel()
		_, err = h.path(w, 3, 0)
		return err
	})
	require.ErrorIs(t, err, context.Canceled)
}
