package upgrade

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// newPolicy returns a policy whose levels have one table each, of 3, 5 and 8 tiles, and a worker
// in a pool with the given memory limit.
func newPolicy(t *testing.T, maxBytes int64) (*Policy, *job.Worker) {
	t.Helper()
	pool := job.NewPool(2, maxBytes)
	registry := NewRegistry(pdb.NewStore(pool, ""), func(shape grid.Shape) (specs []pdb.Spec) {
		for _, homes := range []pattern.Cells{0b1110, 0b111110, 0xff00} {
			specs = append(specs, pdb.Spec{Shape: shape, Partitions: []pdb.Partition{{homes}}})
		}
		return specs
	})
	return registry.Policy(grid.Shape{Rows: 4, Cols: 4}), jobtest.WorkerOn(t, pool)
}

func TestPrepareChoosesTheHighestLevelThatFits(t *testing.T) {
	policy, w := newPolicy(t, 100<<20)
	require.NoError(t, policy.Prepare(w))
	assert.Equal(t, 1, policy.Start(w).Level)

	policy, w = newPolicy(t, 1<<10)
	require.ErrorIs(t, policy.Prepare(w), job.ErrMemoryLimit)
}

func TestRegistryHasOnePolicyForEachKind(t *testing.T) {
	registry := NewRegistry(nil, func(levels int) []pdb.Spec { return make([]pdb.Spec, levels) })
	assert.Same(t, registry.Policy(1), registry.Policy(1))
	assert.Len(t, registry.Policy(2).Levels, 2)
}
