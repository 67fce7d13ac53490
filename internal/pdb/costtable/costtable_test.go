package costtable

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// randomRules returns rules with repeats, open cells and costs of up to highest, each only some of the time.
func randomRules(r *rand.Rand, shape grid.Shape, highest int32) *grid.Rules {
	goal, costs, counts := []int32{0}, []int32{0}, []int32{1}
	for len(goal) < shape.Cells() {
		if len(counts) == 1 || r.IntN(4) > 0 {
			costs, counts = append(costs, 1+r.Int32N(highest)), append(counts, 0)
		}
		goal = append(goal, int32(len(counts)-1))
		counts[len(counts)-1]++
	}
	r.Shuffle(len(goal), func(i, j int) { goal[i], goal[j] = goal[j], goal[i] })
	for _, cell := range r.Perm(len(goal))[:r.IntN(3)*2] {
		goal[cell] = grid.Open
	}
	return grid.NewRules(shape, goal, costs, counts)
}

// relaxedCosts is the oracle: the least cost of every board if the tiles outside the group are alike, need no
// home, and cost other. It uses the Bellman-Ford algorithm on whole boards.
func relaxedCosts(r *grid.Rules, g Group, other int64) map[string]int64 {
	const outside = 31
	least, queue := map[string]int64{}, []string{}
	for winner := range r.Winners() {
		board := make([]byte, len(winner))
		for cell, tile := range winner {
			if board[cell] = byte(tile); tile != 0 && g.Tiles>>tile&1 == 0 {
				board[cell] = outside
			}
		}
		least[string(board)], queue = 0, append(queue, string(board))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		blank := slices.Index([]byte(queue[0]), 0)
		for d := grid.Up; d <= grid.Down; d++ {
			from, ok := r.Step(blank, d)
			if !ok {
				continue
			}
			next, cost := []byte(queue[0]), least[queue[0]]+other
			if next[blank], next[from] = next[from], 0; next[blank] != outside {
				cost += int64(r.Costs[next[blank]]) - other
			}
			if known, ok := least[string(next)]; !ok || cost < known {
				least[string(next)], queue = cost, append(queue, string(next))
			}
		}
	}
	return least
}

func TestTablesAgainstAPlainSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	exact := 0
	for i := range 90 {
		shape := []grid.Shape{{Rows: 2, Cols: 3}, {Rows: 3, Cols: 3}, {Rows: 6, Cols: 2}}[i%3]
		rules := randomRules(r, shape, []int32{1, 4, 1_000_000}[i/3%3])
		g := Group{Tiles: 2 | 1<<(1+r.IntN(len(rules.Counts)-1)), EveryMove: r.IntN(2) == 0}
		w := jobtest.Worker(t)
		set, err := New(w, &Spec{KindOf(rules), [][]Group{{g}}})
		require.NoError(t, err)
		require.NoError(t, set.Build(w, func(int64) {}))

		table, other := set.Views[0][0], int64(0)
		if g.EveryMove {
			other = otherCost(rules, g)
		}
		isExact := slices.Max(rules.Costs) <= 4 && table.Unit <= 2 && (!g.EveryMove || table.Unit == 1)
		for board, want := range relaxedCosts(rules, g, other) {
			var masks Masks
			for cell, tile := range []byte(board) {
				if masks[tile] |= 1 << cell; !g.EveryMove && g.Tiles>>tile&1 == 1 {
					want -= rules.Term(uint16(tile), cell)
				}
			}
			for _, tile := range g.members() {
				if !g.EveryMove {
					want -= rules.SurplusCost(tile)
				}
			}
			got := int64(*table.Entry(&masks, slices.Index([]byte(board), 0))) * table.Unit
			if got > want || isExact && got != min(want, unreached*table.Unit) {
				t.Fatalf("%+v, %+v: %v has %d, want %d", rules, g, []byte(board), got, want)
			}
		}
		if isExact {
			exact++
		}
	}
	assert.Greater(t, exact, 40)
}

func TestEverySetOfCellsHasItsOwnRank(t *testing.T) {
	c, err := newCohorts(jobtest.Worker(t), grid.Shape{Rows: 5, Cols: 5}, 3, true)
	require.NoError(t, err)
	next := 0
	for _, occupied := range setsOf(25, 3) {
		for blank := range 25 {
			if occupied>>blank&1 == 0 {
				require.Equal(t, next, c.cohortOf(occupied, blank))
				next++
			}
		}
	}
	assert.Equal(t, 2300*22, next)
}

// BenchmarkBuild builds tables of the fifteen puzzle, where a tile costs its number. The table of seven tiles
// does not fit in the processor's cache, and is left out under -short.
func BenchmarkBuild(b *testing.B) {
	goal, costs, counts := make([]int32, 16), make([]int32, 16), make([]int32, 16)
	for tile := range int32(16) {
		goal[tile], costs[tile], counts[tile] = tile, tile, 1
	}
	kind := KindOf(grid.NewRules(grid.Shape{Rows: 4, Cols: 4}, goal, costs, counts))
	for _, tiles := range []uint32{0b1110_1100 << 8, 0b1110_1110 << 8, 0b1111_1110 << 8} {
		size := bits.OnesCount32(tiles)
		b.Run(fmt.Sprint(size, "-tiles"), func(b *testing.B) {
			if size > 6 && testing.Short() {
				b.Skip("it takes many seconds")
			}
			w, entries := jobtest.Worker(b), int64(0)
			for b.Loop() {
				set, err := New(w, &Spec{kind, [][]Group{{{Tiles: tiles}}}})
				require.NoError(b, err)
				require.NoError(b, set.Build(w, func(int64) {}))
				entries += set.Entries
				set.Free()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(entries), "ns/entry")
		})
	}
}
