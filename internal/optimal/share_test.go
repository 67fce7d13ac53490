package optimal

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/anytime/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

func TestRootsCoverJustThePathsOfAShare(t *testing.T) {
	const depth = 6
	r := rand.New(rand.NewPCG(1, 2))
	p := grid.Solved(grid.Shape{Rows: 4, Cols: 3}, 4)
	all := firstPaths(p, 1<<30, depth)
	for range 200 {
		ends := [][]grid.Dir{all[r.IntN(len(all))][:r.IntN(depth)], all[r.IntN(len(all))][:r.IntN(depth)]}
		slices.SortFunc(ends, slices.Compare)
		share := Range{From: ends[0], To: ends[1]}
		if r.IntN(5) == 0 {
			share.To = nil
		}
		roots := share.roots(p)
		for _, path := range all {
			want := slices.Compare(path, share.From) >= 0 && (len(share.To) == 0 || slices.Compare(path, share.To) < 0)
			below := 0
			for _, root := range roots {
				below += oneIf(slices.Equal(root, path[:len(root)]))
			}
			require.Equal(t, oneIf(want), below, "%v in %v", path, share)
		}
	}
}

// The order of a stored share's paths rests on these.
func TestTheStandardTurnsNeverChange(t *testing.T) {
	for shape, want := range map[grid.Shape][]grid.Symmetry{
		{Rows: 3, Cols: 3}: {0, 0, 2, 4, 0, 6, 1, 1, 3},
		{Rows: 3, Cols: 4}: {4, 4, 6, 6, 4, 4, 6, 6, 5, 5, 7, 7},
		{Rows: 4, Cols: 4}: {0, 0, 2, 2, 4, 0, 2, 6, 5, 1, 3, 7, 1, 1, 3, 3},
	} {
		var turns []grid.Symmetry
		for home := range shape.Cells() {
			turns = append(turns, shape.Canonical(home))
		}
		assert.Equal(t, want, turns)
	}
}

// Each way to search, in either direction and under any tilings, must find the same length.
func TestEveryRouteAndTilingAgree(t *testing.T) {
	e, w := newEngine(t)
	shape := grid.Shape{Rows: 4, Cols: 3}
	spec := library(shape, []string{".aa/baa/bbc/bcc", "a.b/aab/abb/ccc", "aaa/.ab/cbb/ccb", "aab/a.b/abb/ccc", ".ab/aab/abb/ccc"})
	hold, err := e.store.Get(w, spec)
	require.NoError(t, err)
	r := rand.New(rand.NewPCG(2, 2))
	for range 10 {
		p := grid.Random(r, shape, r.IntN(shape.Cells()))
		want := prove(t, p, func(w *job.Worker) error { return e.Solve(w, p) })
		for _, backwards := range []bool{false, true} {
			route := newRoute(p, backwards)
			all := hold.Set.Tilings(route.puzzle.BlankHome()).All
			require.NotEmpty(t, all)
			first := r.IntN(len(all))
			pr := &proof{engine: e, puzzle: p, route: route, views: all[first:min(first+pdb.MaxViews, len(all))]}
			pr.climb = &upgrade.Tracker{Policy: new(upgrade.Policy), Handle: hold}
			require.Equal(t, want.Length, prove(t, p, pr.deepen).Length)
		}
	}
}

func TestEstimatesAndChoices(t *testing.T) {
	e, w := newEngine(t)
	hold, err := e.store.Get(w, tiers(fifteen.shape, 0)[0])
	require.NoError(t, err)
	r := rand.New(rand.NewPCG(3, 3))
	for range 3 {
		way := newRoute(grid.Random(r, fifteen.shape, 0), false)
		s := newSearch(hold.Set, way)
		bound := s.leastBound() + 6
		estimator, err := newEstimator(w, 1<<16, 1)
		require.NoError(t, err)
		whole, err := estimator.estimate(w, s, bound, 1<<16)
		require.NoError(t, err)
		want := plainCount(hold.Set, &way.puzzle, int32(way.puzzle.Blank), bound)
		assert.InDelta(t, want, whole, 50, "a sample of everything is a count, but for the goals")
		sampled, err := estimator.estimate(w, s, bound, 200)
		require.NoError(t, err)
		assert.InEpsilon(t, whole, sampled, 0.35)

		poor := candidate{route: &way, views: []pdb.Partition{hold.Set.Views[0].Partition}}
		best, err := (&chooser{set: hold.Set, bound: bound}).choose(w, poor, []*route{&way}, 1e6)
		require.NoError(t, err)
		poor.size, err = estimator.estimate(w, newSearch(hold.Set.Tilings(0).Set(poor.views), way), bound, 1<<16)
		require.NoError(t, err)
		assert.Less(t, best.cost(), 1.1*poor.cost())
	}
}

func TestSharesAreOfLikeSize(t *testing.T) {
	const n = 10
	e, w := newEngine(t)
	hold, err := e.store.Get(w, tiers(fifteen.shape, 0)[0])
	require.NoError(t, err)
	p := grid.Solved(fifteen.shape, 0)
	slices.Reverse(p.Tiles[1:])
	p.Tiles[1], p.Tiles[2] = p.Tiles[2], p.Tiles[1]
	s := newSearch(hold.Set, newRoute(p, false))
	s.sampler = &sampler{room: 64 * n}
	require.NoError(t, s.rehearse(w, s.leastBound()+12))
	shares := s.sampler.last.cut(n, longestEnd)
	require.Len(t, shares, n)

	var sizes []float64
	for _, share := range shares {
		part := newRoute(p, false)
		part.roots = share.roots(part.puzzle)
		search := newSearch(hold.Set, part)
		search.bound = s.bound + 2
		require.NoError(t, search.iterate(w))
		sizes = append(sizes, totalSize(search.tasks))
	}
	assert.Less(t, slices.Max(sizes), 3*slices.Min(sizes), sizes)
}

func TestAProofTurnsRoundWhenThatIsFarCheaper(t *testing.T) {
	e, _ := newEngine(t)
	r, turned := rand.New(rand.NewPCG(4, 4)), 0
	for range 12 {
		p := grid.Random(r, grid.Shape{Rows: 4, Cols: 3}, 0)
		want := prove(t, p, func(w *job.Worker) error { return e.Solve(w, p) })
		pr := &proof{engine: e, puzzle: p, route: newRoute(p, false)}
		pr.kind = pr.route.kind()
		pr.climb = e.ladders.Policy(pr.kind).Start()
		got := prove(t, p, func(w *job.Worker) error {
			rote, err := rowbyrow.Solve(w, p, nil)
			require.NoError(t, err)
			w.Job.Offer(rote)
			w.Job.RaiseBound(want.Length - 6)
			require.NoError(t, pr.climb.UpgradeTo(w, 0))
			changed, err := pr.turnRound(w, time.Hour)
			require.NoError(t, err)
			turned += oneIf(changed)
			pr.climb.Close()
			return pr.run(w)
		})
		require.Equal(t, want.Length, got.Length)
	}
	assert.Positive(t, turned)
}
