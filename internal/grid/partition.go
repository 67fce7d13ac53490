package grid

import (
	"cmp"
	"slices"
)

// SnakePartition divides all the cells except excluded into the given number of compact groups, whose
// sizes differ by at most one. Tiles whose homes are close together obstruct each other most, so
// compact groups give the best pattern databases.
//
// The board is divided into bands of rows. A path crosses the first band column by column from left to
// right, the second from right to left, and so on. Each group is a consecutive part of that path.
func (s Shape) SnakePartition(excluded, groups int) [][]int {
	bandRows := max(1, s.Cols/2)
	pathPosition := func(cell int) int {
		band, col := cell/s.Cols/bandRows, cell%s.Cols
		if band%2 == 1 {
			col = s.Cols - 1 - col
		}
		return band*s.Cols + col
	}
	var path []int
	for cell := range s.Cells() {
		if cell != excluded {
			path = append(path, cell)
		}
	}
	slices.SortStableFunc(path, func(a, b int) int { return cmp.Compare(pathPosition(a), pathPosition(b)) })
	partition := make([][]int, groups)
	for i, cell := range path {
		group := ((i+1)*groups - 1) / len(path)
		partition[group] = append(partition[group], cell)
	}
	return partition
}
