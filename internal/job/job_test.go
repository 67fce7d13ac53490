package job

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func TestJobStopsWhenItsBoundReachesItsSolution(t *testing.T) {
	result, err := NewPool(2, 1).Run(t.Context(), Options{Bound: 3}, func(w *Worker) error {
		w.Job.Offer(make([]grid.Dir, 7))
		w.Job.Offer(make([]grid.Dir, 9))
		w.Job.RaiseBound(4)
		w.Job.RaiseBound(1)
		assert.Equal(t, 5, w.Job.Result().Bound)
		require.NoError(t, w.Step(0, 0))
		w.Job.RaiseBound(6)
		return w.Parallel(2, spin)
	})
	require.NoError(t, err)
	assert.True(t, result.Optimal())
	assert.Len(t, result.Path, 7)
}

func TestMetricLength(t *testing.T) {
	path := []grid.Dir{grid.Up, grid.Up, grid.Left, grid.Up, grid.Right, grid.Right, grid.Right}
	assert.Equal(t, 7, Moves.Length(path))
	assert.Equal(t, 4, Slides.Length(path))
	assert.Zero(t, Slides.Length(nil))
}
