package optimal

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestRootsCoverExactlyThePathsInRange(t *testing.T) {
	const depth = 6
	r := rand.New(rand.NewPCG(1, 2))
	p := grid.Solved(elevenPuzzle.shape, 4)
	paths, err := shallowPaths(jobtest.Worker(t), p, 1<<30, depth)
	require.NoError(t, err)
	randomBoundary := func() []grid.Dir { return paths[r.IntN(len(paths))][:r.IntN(depth)] }
	for range 200 {
		boundaries := [][]grid.Dir{randomBoundary(), randomBoundary()}
		slices.SortFunc(boundaries, slices.Compare)
		part := Range{From: boundaries[0], To: boundaries[1]}
		if r.IntN(5) == 0 {
			part.To = nil
		}
		roots := part.roots(p)
		for _, path := range paths {
			inRange := slices.Compare(path, part.From) >= 0 && (len(part.To) == 0 || slices.Compare(path, part.To) < 0)
			matchingRoots := 0
			for _, root := range roots {
				matchingRoots += oneIf(slices.Equal(root, path[:len(root)]))
			}
			require.Equal(t, oneIf(inRange), matchingRoots, "%v in %v", path, part)
		}
	}
}

func TestCheckRejectsInvalidRanges(t *testing.T) {
	const bound = 3
	p := grid.Solved(fifteenPuzzle.shape, 0) // the blank can move only right or down
	right, down := []grid.Dir{grid.Right}, []grid.Dir{grid.Down}
	for _, valid := range []Range{{}, {From: right}, {To: down}, {From: right, To: down}} {
		assert.NoError(t, valid.Check(p, bound))
	}
	for _, c := range []struct {
		invalid Range
		want    string
	}{
		{Range{From: down, To: right}, "ends before it begins"},
		{Range{From: down, To: down}, "ends before it begins"},
		{Range{From: slices.Repeat(right, bound)}, "too long"},
		{Range{To: []grid.Dir{grid.Up}}, "not a valid path"},
		{Range{From: []grid.Dir{grid.Right, grid.Left}}, "not a valid path"},
	} {
		assert.ErrorContains(t, c.invalid.Check(p, bound), c.want)
	}
}

// The order of the paths in a stored Range depends on these symmetries.
func TestCanonicalOrientationsNeverChange(t *testing.T) {
	for shape, want := range map[grid.Shape][]grid.Symmetry{
		{Rows: 3, Cols: 3}: {0, 0, 2, 4, 0, 6, 1, 1, 3},
		{Rows: 3, Cols: 4}: {4, 4, 6, 6, 4, 4, 6, 6, 5, 5, 7, 7},
		{Rows: 4, Cols: 4}: {0, 0, 2, 2, 4, 0, 2, 6, 5, 1, 3, 7, 1, 1, 3, 3},
	} {
		var got []grid.Symmetry
		for blankHome := range shape.Cells() {
			got = append(got, shape.Canonical(blankHome))
		}
		assert.Equal(t, want, got)
	}
}
