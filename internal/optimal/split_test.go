package optimal

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func TestRangesHaveSimilarSizes(t *testing.T) {
	const n = 10
	set, w := buildSet(t, levels(fifteenPuzzle)[0])
	// Reversing the tiles gives a hard puzzle, and the swap makes it solvable.
	p := grid.Solved(fifteenPuzzle.shape, 0)
	slices.Reverse(p.Tiles[1:])
	p.Tiles[1], p.Tiles[2] = p.Tiles[2], p.Tiles[1]

	unsplit, err := newSearch(w, set, newProblem(p, forwards))
	require.NoError(t, err)
	unsplit.sampler = newSampler(unsplit.problem, samplesPerRange*n)
	require.NoError(t, unsplit.warmUp(w, unsplit.minBound()+12))
	ranges := unsplit.sampler.completed.divide(n, boundaryLimit)
	require.Len(t, ranges, n)

	var sizes []float64
	for _, r := range ranges {
		s, err := newSearch(w, set, r.problem(p))
		require.NoError(t, err)
		s.bound = unsplit.bound + boundStep
		require.NoError(t, s.iterate(w))
		sizes = append(sizes, s.expanded())
	}
	assert.Less(t, slices.Max(sizes), 3*slices.Min(sizes), sizes)
}
