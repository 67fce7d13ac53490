package upgrade

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCounterReportsInBatches(t *testing.T) {
	policy, w := newPolicy(t, 1<<30)
	counter := Counter{Tracker: policy.Start(w)}
	reported := func() int64 { return policy.totalWork.Load() / int64(ExpansionCost) }

	require.NoError(t, counter.Step(w, batchSize-1, 0))
	assert.Zero(t, reported())
	require.NoError(t, counter.Step(w, 1, 0))
	require.NoError(t, counter.Step(w, 5, 0))
	assert.EqualValues(t, batchSize, reported())
	require.NoError(t, counter.Flush(w))
	assert.EqualValues(t, batchSize+5, reported())

	require.NoError(t, new(Counter).Step(w, batchSize, 0), "a counter needs no tracker")
}
