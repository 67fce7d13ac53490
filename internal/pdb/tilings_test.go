package pdb

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// The oracle tries every subset of the groups that the set has a table for.
func TestTilingsAreAllTheExactCovers(t *testing.T) {
	shape := grid.Shape{Rows: 3, Cols: 3}
	spec := Spec{Shape: shape, Partitions: []Partition{{0b000_000_110, 0b000_011_000, 0b011_000_000, 0b100_100_000}}}
	w := jobtest.Worker(t)
	handle, err := NewStore(w.Pool(), "").Get(w, spec)
	require.NoError(t, err)
	defer handle.Release()

	const allCells = pattern.Cells(1<<9 - 1)
	for blankHome := range shape.Cells() {
		var groups []pattern.Cells
		for homes := range allCells {
			if homes.Len() == 2 && !homes.Has(blankHome) && handle.Set.lookup(homes, blankHome) != nil {
				groups = append(groups, homes)
			}
		}
		var want, got []Partition
		for subset := range 1 << len(groups) {
			var partition Partition
			var covered pattern.Cells
			for i, homes := range groups {
				if subset>>i&1 == 1 {
					partition, covered = append(partition, homes), covered|homes
				}
			}
			if len(partition) == 4 && covered.Len() == 8 {
				want = append(want, partition)
			}
		}
		for _, partition := range handle.Set.Tilings(blankHome).All {
			got = append(got, slices.Sorted(slices.Values(partition)))
		}
		assert.ElementsMatch(t, want, got, "blank at %d", blankHome)
	}
	assert.Greater(t, len(handle.Set.Tilings(0).All), 1)
}
