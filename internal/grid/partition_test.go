package grid

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSnakePartitionOfTheFifteenPuzzle(t *testing.T) {
	want := [][]int{{4, 1, 5, 2, 6}, {3, 7, 11, 15, 10}, {14, 9, 13, 8, 12}}
	assert.Equal(t, want, Shape{4, 4}.SnakePartition(0, 3))
}

func TestSnakePartitionCoversTheBoardEvenly(t *testing.T) {
	for _, s := range testShapes {
		for excluded := range s.Cells() {
			for groups := 1; groups < s.Cells(); groups++ {
				partition := s.SnakePartition(excluded, groups)
				require.Len(t, partition, groups)
				covered, minSize := []int{excluded}, (s.Cells()-1)/groups
				for _, group := range partition {
					require.Contains(t, []int{minSize, minSize + 1}, len(group))
					covered = append(covered, group...)
				}
				slices.Sort(covered)
				require.Len(t, covered, s.Cells())
				for i, cell := range covered {
					require.Equal(t, i, cell)
				}
			}
		}
	}
}
