package job

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func TestSubjobHasItsOwnSolutionAndSharesTheCounts(t *testing.T) {
	pool := NewPool(1, 100)
	parent, err := pool.Run(t.Context(), Options{Bound: 10}, func(w *Worker) error {
		solved, err := w.RunSubjob(Options{Bound: 2}, func(w *Worker) error {
			require.NoError(t, w.Reserve(100))
			w.Count(3, 5)
			w.Job.Offer(make([]grid.Dir, 2))
			return w.Step(0, 0)
		})
		require.NoError(t, err)
		assert.True(t, solved.Optimal())
		assert.Zero(t, pool.MemoryUsed())

		tooLong, err := w.RunSubjob(Options{MaxLength: 4}, func(w *Worker) error {
			w.Job.RaiseBound(4)
			require.NoError(t, w.Step(0, 0))
			w.Job.RaiseBound(5)
			err := w.Step(0, 0)
			assert.Error(t, err)
			return err
		})
		assert.Equal(t, 6, tooLong.Bound)
		return err
	})
	require.NoError(t, err)
	parent.Elapsed = 0
	assert.Equal(t, Result{Bound: 10, CostBound: 10, Expanded: 3, Generated: 5}, parent)
}
