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

// Batching, subtrees and incremental updates together must expand exactly the nodes that a plain
// search does. The ancestors of the subtrees are expanded only once, by rebalance, so they are counted
// separately.
func TestIterationsMatchPlainSearch(t *testing.T) {
	set, _ := buildSet(t, pdb.Spec{Shape: elevenPuzzle.shape, PruneLength: 8, Partitions: []pdb.Partition{
		{0b000000_001110, 0b000011_110000, 0b111100_000000}, {0b001001_001000, 0b010010_010010, 0b100100_100100},
	}})
	r, anySplit := rand.New(rand.NewPCG(1, 1)), false
	for range 6 {
		p := grid.Random(r, elevenPuzzle.shape, 0)
		var s *search
		result := requireOptimal(t, p, func(w *job.Worker) (err error) {
			s, err = newSearch(w, set, problem{puzzle: p, roots: allPaths()})
			require.NoError(t, err)
			for s.bound = s.minBound(); ; s.bound += boundStep {
				w.Job.RaiseBound(s.bound)
				if err := s.iterate(w); err != nil {
					return err
				}
				ancestors := countAncestors(s.subtrees)
				require.Equal(t, plainCount(set, &p, int32(p.Blank), s.bound), int64(s.expanded())+ancestors)
				anySplit = anySplit || ancestors > 0
				require.NoError(t, s.rebalance(w))
			}
		})
		require.Equal(t, s.bound, result.Length)
	}
	require.True(t, anySplit, "no iteration was large enough to be split into subtrees")
}

// countAncestors returns the number of distinct nodes above the roots of the subtrees.
func countAncestors(subtrees []*subtree) int64 {
	ancestors := map[string]bool{}
	for _, t := range subtrees {
		for depth := range t.path {
			ancestors[fmt.Sprintf("%d", t.path[:depth])] = true
		}
	}
	return int64(len(ancestors))
}
