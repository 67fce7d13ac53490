package optimal

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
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
	ranges, err := unsplit.sampler.completed.divide(w, n, boundaryLimit, nil)
	require.NoError(t, err)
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

// allPathsOfLength is the oracle for shallowPaths.
func allPathsOfLength(p grid.Puzzle, path []grid.Dir, blank, length int) (paths [][]grid.Dir) {
	if len(path) == length {
		return [][]grid.Dir{slices.Clone(path)}
	}
	for move := grid.Up; move <= grid.Down; move++ {
		if next, ok := p.Step(blank, move); ok && (len(path) == 0 || path[len(path)-1] != move.Opposite()) {
			paths = append(paths, allPathsOfLength(p, append(path, move), next, length)...)
		}
	}
	return paths
}

func TestASmallSampleIsFilledWithShallowPaths(t *testing.T) {
	const n, length = 1000, 7
	problem := newProblem(grid.Solved(grid.Shape{Rows: 7, Cols: 7}, 24), forwards)
	p := problem.puzzle
	sampled := allPathsOfLength(p, nil, p.Blank, 5)
	want := slices.Concat(sampled, allPathsOfLength(p, nil, p.Blank, length))
	slices.SortFunc(want, slices.Compare)

	rand.New(rand.NewPCG(1, 1)).Shuffle(len(sampled), func(i, j int) { sampled[i], sampled[j] = sampled[j], sampled[i] })
	ranges, err := sample{problem, sampled}.divide(jobtest.Worker(t), n, length, nil)
	require.NoError(t, err)
	require.Len(t, ranges, n)
	for i := 1; i < n; i++ {
		require.Equal(t, want[i*len(want)/n], ranges[i].From)
		require.Equal(t, ranges[i-1].To, ranges[i].From)
	}
}

func TestEveryStepOfDivideNoticesCancellation(t *testing.T) {
	p := grid.Solved(fifteenPuzzle.shape, 0)
	paths := allPathsOfLength(p, nil, p.Blank, 12)
	for name, step := range map[string]job.Engine{
		"sortPaths":    func(w *job.Worker) error { return sortPaths(w, paths) },
		"mergePaths":   func(w *job.Worker) error { _, err := mergePaths(w, paths, paths); return err },
		"shallowPaths": func(w *job.Worker) error { _, err := shallowPaths(w, p, maxSamples, boundaryLimit); return err },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := job.NewPool(1, 1<<30).Run(ctx, job.Options{}, func(w *job.Worker) error {
			cancel()
			return step(w)
		})
		require.ErrorIs(t, err, context.Canceled, name)
	}
}
