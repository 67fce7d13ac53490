package search

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestDefaultPartition(t *testing.T) {
	tiles := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	assert.Equal(t, Partition{{1, 2, 3}}, defaultPartition(tiles[:3]))
	assert.Equal(t, Partition{{1, 2, 3, 4}, {5, 6, 7, 8}}, defaultPartition(tiles[:8]))
	assert.Equal(t, Partition{{1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}, {11, 12, 13, 14, 15}}, defaultPartition(tiles[:15]))
}

func TestBuildTakesMaximumOfPartitions(t *testing.T) {
	b := npuzzle.MustParse("8 6 7/2 5 4/3 0 1")
	estimate := func(partitions ...Partition) int {
		h, err := Pattern.Build(t.Context(), new(npuzzle.Solver), b, partitions)
		require.NoError(t, err)
		return h.Estimate(b)
	}
	weak, strong := Partition{{1}}, Partition{{1, 2, 3}, {4, 5, 6}}
	assert.Less(t, estimate(weak), estimate(strong))
	assert.Equal(t, estimate(strong), estimate(weak, strong))
}

func TestBuildRejectsUnknownTile(t *testing.T) {
	_, err := Pattern.Build(t.Context(), new(npuzzle.Solver), npuzzle.MustParse("1 2/0 3"), []Partition{{{4}}})
	assert.ErrorAs(t, err, new(PartitionError))
}
