package pdb

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestCostIsLowerOnceASetIsCached(t *testing.T) {
	for metric, spec := range specsByMetric {
		w := jobtest.Worker(t)
		s := NewStore(w.Pool(), t.TempDir())
		buildCost, minBytes := s.Cost(spec)
		require.NoError(t, s.Prepare(w, spec))
		loadCost, _ := s.Cost(spec)
		assert.Less(t, loadCost, buildCost, metric)
		assert.Positive(t, minBytes, metric)
		assert.LessOrEqual(t, minBytes, w.Pool().MemoryUsed(), metric)
	}
}
