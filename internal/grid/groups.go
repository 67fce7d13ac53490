package grid

import (
	"cmp"
	"slices"
)

// SnakePartition cuts a path that winds down the board into groups of cells, and leaves one cell out.
// Tiles that belong close together get in each other's way most, so compact groups estimate best.
func (s Shape) SnakePartition(without, groups int) [][]int {
	band := max(1, s.Cols/2) // rows that the path covers in one sweep
	along := func(cell int) int {
		sweep, col := cell/s.Cols/band, cell%s.Cols
		if sweep%2 == 1 {
			col = s.Cols - 1 - col
		}
		return sweep*s.Cols + col
	}
	var path []int
	for cell := range s.Cells() {
		if cell != without {
			path = append(path, cell)
		}
	}
	slices.SortStableFunc(path, func(a, b int) int { return cmp.Compare(along(a), along(b)) })
	cut := make([][]int, groups)
	for i, cell := range path {
		group := ((i+1)*groups - 1) / len(path)
		cut[group] = append(cut[group], cell)
	}
	return cut
}
