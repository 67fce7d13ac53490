package optimal

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestRebalanceReservesOnlyTheCurrentSubtrees(t *testing.T) {
	set, _ := buildSet(t, levels(fifteenPuzzle)[0])
	w := jobtest.WorkerOn(t, job.NewPool(1, 1<<30))
	p := grid.Random(rand.New(rand.NewPCG(5, 5)), fifteenPuzzle.shape, 0)
	s, err := newSearch(w, set, newProblem(p, forwards))
	require.NoError(t, err)
	require.NoError(t, s.warmUp(w, s.minBound()+10))
	require.Greater(t, len(s.subtrees), 10)

	want := job.SizeOf[*subtree](cap(s.subtrees))
	for _, tree := range s.subtrees {
		want += job.SizeOf[subtree](1) + job.SizeOf[grid.Dir](len(tree.path))
	}
	require.Equal(t, want, w.Pool().MemoryUsed())
}
