package beam

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestCompactionKeepsThePathsInUse(t *testing.T) {
	const width, depth = 50, 1000
	w, random := jobtest.Worker(t), rand.New(rand.NewPCG(3, 3))
	h, err := newHistory(w)
	require.NoError(t, err)
	links, paths := make([]int32, width), make([][]grid.Dir, width)
	inUse := func(yield func(*int32) bool) {
		for i := 0; i < len(links) && yield(&links[i]); {
			i++
		}
	}
	for range depth {
		require.NoError(t, h.makeSpace(w, width, inUse))
		parentLinks, parentPaths := slices.Clone(links), slices.Clone(paths)
		for i := range links {
			parent, s := random.IntN(width), newStep(grid.Up+grid.Dir(random.IntN(4)), 1+random.IntN(3))
			links[i], paths[i] = h.add(parentLinks[parent], s), s.appendTo(slices.Clip(parentPaths[parent]))
		}
	}
	for i, link := range links {
		require.Equal(t, paths[i], h.path(link))
	}
	require.Less(t, job.SizeOf[link](cap(h.links)), historyBytes(width, depth))
}

func TestCompactionOfALargeHistoryNoticesCancellation(t *testing.T) {
	h := history{make([]link, 2*linksPerPoll)}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := job.NewPool(1, 1<<30).Run(ctx, job.Options{}, func(w *job.Worker) error {
		cancel()
		require.ErrorIs(t, h.compact(w, func(func(*int32) bool) {}), context.Canceled)
		return nil
	})
	require.NoError(t, err)
}
