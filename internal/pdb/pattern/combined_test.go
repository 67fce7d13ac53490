package pattern

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// buildCombined builds the combined table for the group of l.
func buildCombined(tb testing.TB, l *Lookup, blankHome int) *Combined {
	tb.Helper()
	p := CombinedPattern{l.pattern, int(l.tableCell[blankHome])}
	c := NewCombined(l.index, p, make([]uint64, p.Words()))
	require.NoError(tb, c.Build(jobtest.Worker(tb), l.bits[l.offset/64:], func(int64) {}))
	return c
}

// naiveFullDistances is the oracle: a plain breadth-first search over the states of naiveDistances, in
// which every move costs 1.
func naiveFullDistances(shape grid.Shape, blankHome int, group []int) map[string]int {
	goal := []byte{byte(blankHome)}
	for _, home := range group {
		goal = append(goal, byte(home))
	}
	distances := map[string]int{string(goal): 0}
	for queue := []string{string(goal)}; len(queue) > 0; queue = queue[1:] {
		for d := grid.Up; d <= grid.Down; d++ {
			next := []byte(queue[0])
			cell, ok := shape.Step(int(next[0]), d)
			if !ok {
				continue
			}
			if tile := slices.Index(next, byte(cell)); tile > 0 {
				next[tile] = next[0]
			}
			next[0] = byte(cell)
			if _, seen := distances[string(next)]; !seen {
				distances[string(next)] = distances[queue[0]] + 1
				queue = append(queue, string(next))
			}
		}
	}
	return distances
}

func TestCombinedTableMatchesNaiveSearches(t *testing.T) {
	for _, c := range []testView{
		{2, 2, 3, [][]int{{0, 1}}},
		{2, 3, 1, [][]int{{0, 3, 4, 5}}}, // half of its states are unreachable
		{3, 3, 0, [][]int{{1, 3}}},
		{3, 3, 4, [][]int{{0, 1, 2, 5, 8}}},
		{2, 5, 7, [][]int{{0, 1, 5, 6}}},
		{3, 4, 5, [][]int{{2, 3, 6}}},
	} {
		l, group := c.lookups(t, true)[0], c.groups[0]
		additive := naiveDistances(c.shape(), c.blankHome, group)
		for state, full := range naiveFullDistances(c.shape(), c.blankHome, group) {
			// Tiles outside the group are ignored, so they can all have the blank's label.
			p := grid.Puzzle{Shape: c.shape(), Tiles: slices.Repeat([]uint16{uint16(c.blankHome)}, c.rows*c.cols), Blank: int(state[0])}
			for i, home := range group {
				p.Tiles[state[i+1]] = uint16(home)
			}
			d := []descent{l.newDescent(&p)}
			if finishDescents(d); int(d[0].full) != full || int(d[0].additive) != additive[state] {
				t.Fatalf("%v, state %v: got %d and %d, want %d and %d", c, []byte(state), d[0].additive, d[0].full, additive[state], full)
			}
		}
	}
}

// The name and the bits of a stored table must never change.
func TestCombinedTablesKeepTheirFormat(t *testing.T) {
	c := testView{3, 3, 0, [][]int{{5, 6, 7, 8}}}
	table := c.lookups(t, true)[0].Combined
	data, err := binary.Append(nil, binary.LittleEndian, []uint64(table.bits))
	require.NoError(t, err)
	assert.Equal(t, CanonicalCombined(c.shape(), 0x1e0, c.blankHome), table.pattern)
	assert.Equal(t, "3x3-combined4-000000f-8-v1", table.pattern.String())
	assert.Equal(t, uint32(0x9b0f7334), crc32.ChecksumIEEE(data))
}
