package optimal

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/tables"
)

// plainCount is how many boards an iteration expands, by recursion with a fresh estimate at every step.
func plainCount(set *tables.Set, p *grid.Puzzle, state int32, movesLeft int) (expanded int64) {
	if n := newNode(set, p); n.estimate() > movesLeft {
		return 0
	}
	for move, next := range set.Pruner[state] {
		if d := grid.Up + grid.Dir(move); next >= 0 {
			p.Move(d)
			expanded += plainCount(set, p, next, movesLeft-1)
			p.Move(d.Opposite())
		}
	}
	return expanded + 1
}

// Batches, tasks and updates must together visit just what a plain search does. The
// boards above the tasks are expanded once, by plan, and are counted apart.
func TestIterationsMatchAPlainSearch(t *testing.T) {
	pool, budget := crew.NewPool(3), memory.NewBudget(1<<30)
	spec := tables.Spec{Shape: grid.Shape{Rows: 4, Cols: 3}, Pruning: 8, Partitions: []tables.Partition{
		{0b000000_001110, 0b000011_110000, 0b111100_000000}, {0b001001_001000, 0b010010_010010, 0b100100_100100},
	}}
	hold, err := tables.NewStore(pool, budget, "").Get(t.Context(), spec, func(tables.Status) {})
	require.NoError(t, err)
	r, split := rand.New(rand.NewPCG(1, 1)), false
	for range 6 {
		p := grid.Random(r, spec.Shape, 0)
		s := &Search{Set: hold.Set, Pool: pool, Budget: budget, Tally: func(_, _ int64) error { return nil }}
		it := &iteration{Search: s, tasks: []*task{{node: newNode(hold.Set, &p)}}}
		for it.bound = it.tasks[0].estimate(); pool.Team(t.Context(), 3, it.work) == nil; {
			above := map[string]bool{}
			for _, task := range it.tasks {
				for depth := range task.path {
					above[fmt.Sprintf("%d", task.path[:depth])] = true
				}
			}
			require.Equal(t, plainCount(hold.Set, &p, int32(p.Blank), it.bound), int64(totalSize(it.tasks))+int64(len(above)))
			split = split || len(above) > 0
			it = &iteration{Search: s, bound: it.bound + 2, tasks: it.plan()}
		}
		solution := *it.solution.Load()
		p.Move(solution...)
		require.True(t, p.IsSolved())
		require.Len(t, solution, it.bound)
	}
	require.True(t, split, "no iteration was large enough to share out")
}
