package pattern

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func build(tb testing.TB, shape grid.Shape, blankHome int, group []int) *Lookup {
	tb.Helper()
	var homes Cells
	for _, home := range group {
		homes |= 1 << home
	}
	p, turn := Canonical(shape, homes, blankHome)
	w := jobtest.Worker(tb)
	x, err := NewIndex(w, p.Shape, len(group))
	require.NoError(tb, err)
	const offset = 3
	bits := make(Bits, offset+x.Words())
	require.NoError(tb, x.Build(w, p, bits[offset:], func(int64) {}))
	return NewLookup(x, bits, offset, p, shape, turn)
}

// naiveDistances shares nothing with the builder. A state is the blank's cell and
// then each tile's; a move costs 1 if it shifts one of those tiles, and otherwise 0.
func naiveDistances(shape grid.Shape, blankHome int, group []int) map[string]int {
	goal := []byte{byte(blankHome)}
	for _, home := range group {
		goal = append(goal, byte(home))
	}
	distances := map[string]int{}
	for layer, distance := []string{string(goal)}, 0; len(layer) > 0; distance++ {
		var further []string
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
					further = append(further, string(next))
				} else {
					next[0] = byte(cell)
					layer = append(layer, string(next))
				}
			}
		}
		layer = further
	}
	return distances
}

func TestTablesEqualANaiveSearch(t *testing.T) {
	for _, c := range []struct {
		rows, cols, blankHome int
		group                 []int
	}{
		{2, 2, 3, []int{0, 1, 2}},
		{2, 3, 1, []int{0, 3, 4, 5}},
		{3, 3, 0, []int{1, 3}}, // the blank's home is walled in
		{3, 3, 8, []int{1, 3}}, // the same tiles, but it is not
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
			l := build(t, shape, c.blankHome, c.group)
			for state, want := range naiveDistances(shape, c.blankHome, c.group) {
				// The blank's name will do for every tile outside the group.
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

func TestReorderingsMoveOneTile(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for tiles := 1; tiles <= MaxTiles; tiles++ {
		tables, compact := newReorderings(tiles, 4), new(shifts)
		compact.init(tiles, &tables)
		for range 2000 {
			var labels []uint8
			for _, label := range r.Perm(tiles) {
				labels = append(labels, uint8(label))
			}
			if i, j := r.IntN(tiles), r.IntN(tiles); grid.Abs(i-j) <= 4 {
				before, label := orderOf(labels), labels[i]
				require.Equal(t, orderOf(slices.Insert(slices.Delete(labels, i, i+1), j, label)), tables[i][j][before])
			}
		}
		for i := range tiles {
			for j, table := range tables[i] {
				for order, want := range table {
					if got := compact.apply(uint16(order), i, j); got != want {
						t.Fatalf("%d tiles, order %d, place %d to %d: got %d, want %d", tiles, order, i, j, got, want)
					}
				}
			}
		}
	}
}
