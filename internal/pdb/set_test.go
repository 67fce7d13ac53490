package pdb

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestSymmetricGroupsShareATableButNotASlot(t *testing.T) {
	const topRow, leftColumn, centre = 0x000e, 0x1110, 0x0060
	spec := specOf(Partition{topRow, centre})
	spec.Partitions = append(spec.Partitions, Partition{leftColumn})
	assert.Len(t, spec.Patterns(), 2)

	w := jobtest.Worker(t)
	handle, err := NewStore(w.Pool(), "").Get(w, spec)
	require.NoError(t, err)
	defer handle.Release()
	views := handle.Set.Views
	require.Len(t, views, 2)
	assert.Equal(t, []uint8{0, 1, 2}, []uint8{views[0].ByTile[3].Slot, views[0].ByTile[5].Slot, views[1].ByTile[4].Slot})
	assert.Nil(t, views[0].ByTile[4].Lookup)
}
