package optimal

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// plainCount is how many boards an iteration expands, by recursion with a fresh estimate at every step.
func plainCount(set *pdb.Set, p *grid.Puzzle, state int32, movesLeft int) (expanded int64) {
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
	e, w := newEngine(t)
	spec := pdb.Spec{Shape: grid.Shape{Rows: 4, Cols: 3}, Pruning: 8, Partitions: []pdb.Partition{
		{0b000000_001110, 0b000011_110000, 0b111100_000000}, {0b001001_001000, 0b010010_010010, 0b100100_100100},
	}}
	hold, err := e.store.Get(w, spec)
	require.NoError(t, err)
	r, split := rand.New(rand.NewPCG(1, 1)), false
	for range 6 {
		p := grid.Random(r, spec.Shape, 0)
		s := newSearch(hold.Set, route{puzzle: p, roots: [][]grid.Dir{nil}})
		result := prove(t, p, func(w *job.Worker) error {
			for s.bound = s.tasks[0].node.estimate(); ; s.bound += 2 {
				w.Job.RaiseBound(s.bound)
				if err := s.iterate(w); err != nil {
					return err
				}
				above := map[string]bool{}
				for _, task := range s.tasks {
					for depth := range task.path {
						above[fmt.Sprintf("%d", task.path[:depth])] = true
					}
				}
				want := plainCount(hold.Set, &p, int32(p.Blank), s.bound)
				require.Equal(t, want, int64(totalSize(s.tasks))+int64(len(above)))
				split = split || len(above) > 0
				require.NoError(t, s.plan(w))
			}
		})
		require.Equal(t, s.bound, result.Length)
	}
	require.True(t, split, "no iteration was large enough to share out")
}
