package pattern

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// buildLookup builds the table for the tiles whose homes are in group, and returns a Lookup for it.
func buildLookup(tb testing.TB, shape grid.Shape, blankHome int, group []int) *Lookup {
	tb.Helper()
	var homes Cells
	for _, home := range group {
		homes |= 1 << home
	}
	p, sym := Canonical(shape, homes, blankHome)
	w := jobtest.Worker(tb)
	x, err := NewIndex(w, p.Shape, len(group))
	require.NoError(tb, err)
	const offset = 3 // a table need not start at the first word
	bits := make(Bits, offset+x.Words())
	require.NoError(tb, x.Build(w, p, bits[offset:], func(int64) {}))
	return NewLookup(x, bits, offset, p, shape, sym)
}

// naiveDistances is the oracle: a breadth-first search that shares no code with the builder. A state is
// the blank's cell followed by the cell of each tile in the group. A move costs 1 if it moves one of
// those tiles, and 0 otherwise.
func naiveDistances(shape grid.Shape, blankHome int, group []int) map[string]int {
	goal := []byte{byte(blankHome)}
	for _, home := range group {
		goal = append(goal, byte(home))
	}
	distances := map[string]int{}
	for layer, distance := []string{string(goal)}, 0; len(layer) > 0; distance++ {
		var nextLayer []string
		for i := 0; i < len(layer); i++ {
			if _, seen := distances[layer[i]]; seen {
				continue
			}
			distances[layer[i]] = distance
			for cell := range shape.Cells() {
				next := []byte(layer[i])
				if shape.Distance(cell, int(next[0])) != 1 {
					continue
				}
				if tile := slices.Index(next, byte(cell)); tile > 0 {
					next[0], next[tile] = next[tile], next[0]
					nextLayer = append(nextLayer, string(next))
				} else {
					next[0] = byte(cell)
					layer = append(layer, string(next))
				}
			}
		}
		layer = nextLayer
	}
	return distances
}

func TestBuildMatchesNaiveSearch(t *testing.T) {
	for _, c := range []struct {
		rows, cols, blankHome int
		group                 []int
	}{
		{2, 2, 3, []int{0, 1, 2}},
		{2, 3, 1, []int{0, 3, 4, 5}},
		{3, 3, 0, []int{1, 3}}, // the group's homes enclose the blank's home
		{3, 3, 8, []int{1, 3}}, // the same group, with the blank's home in the other region
		{3, 3, 4, []int{0, 1, 2, 5, 8}},
		{2, 4, 7, []int{0, 1, 2, 3, 4, 5, 6}},
		{3, 4, 5, []int{2, 3, 6, 11}},
		{4, 4, 0, []int{1, 4, 15}},
		{2, 12, 9, []int{8, 21}},
		{5, 5, 12, []int{0, 17, 24}},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			if testing.Short() && c.rows*c.cols > 9 {
				t.Skip("exhaustive")
			}
			t.Parallel()
			shape := grid.Shape{Rows: c.rows, Cols: c.cols}
			l := buildLookup(t, shape, c.blankHome, c.group)
			for state, want := range naiveDistances(shape, c.blankHome, c.group) {
				// Tiles outside the group are ignored, so they can all have the blank's label.
				p := grid.Puzzle{Shape: shape, Tiles: slices.Repeat([]uint16{uint16(c.blankHome)}, shape.Cells()), Blank: int(state[0])}
				for i, home := range c.group {
					p.Tiles[state[i+1]] = uint16(home)
				}
				if got := int(l.Entry(&p).Distance); got != want {
					t.Fatalf("state %v: the table gives %d, want %d", []byte(state), got, want)
				}
			}
		})
	}
}
