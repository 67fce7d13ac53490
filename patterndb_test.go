package npuzzle_test

import (
	"errors"
	"runtime"
	"slices"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestPatternDBAgainstTheOracle(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		var s npuzzle.Solver
		var all, odd, even []int
		for tile := 1; tile < puzzletest.Cells(o.Goal); tile++ {
			if all = append(all, tile); tile%2 == 1 {
				odd = append(odd, tile)
			} else {
				even = append(even, tile)
			}
		}
		exact, err := s.PatternDB(t.Context(), o.Goal, all)
		require.NoError(t, err)
		halves, err := s.PatternDB(t.Context(), o.Goal, odd, even)
		require.NoError(t, err)
		partial, err := s.PatternDB(t.Context(), o.Goal, odd)
		require.NoError(t, err)
		for i, tiles := range o.Sample(3000) {
			b, distance := o.Board(tiles), o.Distance[tiles]
			if sum := halves.Estimate(b); exact.Estimate(b) != distance || sum > distance || sum < npuzzle.Manhattan.Estimate(b) {
				t.Fatalf("%s is %d away, but estimated %d and %d", b.Line(), distance, exact.Estimate(b), sum)
			}
			if i%400 != 0 {
				continue
			}
			for _, solve := range textbookSolvers {
				for _, h := range []npuzzle.Heuristic{halves, partial} {
					found, err := solve(&s, t.Context(), b, h)
					require.NoError(t, err)
					puzzletest.RequireShortest(t, b, found, distance)
				}
			}
		}
		requireIncrementalEqualsEstimate(t, o.Goal, halves)
		requireIncrementalEqualsEstimate(t, o.Goal, partial)

		unsolvable := []byte(o.Order[0])
		one, two := slices.Index(unsolvable, 1), slices.Index(unsolvable, 2)
		unsolvable[one], unsolvable[two] = 2, 1
		assert.NotPanics(t, func() { exact.Estimate(o.Board(string(unsolvable))) })
		_, err = s.AStar(t.Context(), o.Board(string(unsolvable)), exact)
		require.ErrorIs(t, err, npuzzle.ErrUnsolvable)
	})
}

func TestPatternDBErrors(t *testing.T) {
	s, b := &npuzzle.Solver{MaxMemory: 64 << 20}, puzzletest.Solved(4, 4, nil)
	for want, groups := range map[string][][]int{
		"at least one group":                        nil,
		"group 2 has no tiles":                      {{1}, {}},
		"group 1 names 0":                           {{0}},
		"names 16, but the board has no such tile":  {{1, 16}},
		"tile 2 is in group 1 and again in group 2": {{1, 2}, {2, 3}},
		"group 1 has 9 tiles":                       {{1, 2, 3, 4, 5, 6, 7, 8, 9}},
		"64 MiB is not enough":                      {{1, 2, 3, 4, 5, 6, 7, 8}},
	} {
		_, err := s.PatternDB(t.Context(), b, groups...)
		require.ErrorContains(t, err, want)
		assert.Equal(t, want == "group 1 has 9 tiles", errors.Is(err, errors.ErrUnsupported), want)
		assert.Equal(t, want == "64 MiB is not enough", errors.Is(err, npuzzle.ErrMemoryLimit), want)
	}
	_, err := s.PatternDB(t.Context(), puzzletest.Solved(6, 6, nil), []int{1})
	require.ErrorContains(t, err, "up to 25 cells")

	h, err := s.PatternDB(t.Context(), b, []int{1, 2})
	require.NoError(t, err)
	for _, other := range []*npuzzle.Board{puzzletest.Shuffled(puzzletest.Seeded(31), 4, 4, npuzzle.Spiral), puzzletest.Shuffled(puzzletest.Seeded(31), 2, 8, nil)} {
		assert.Zero(t, h.Estimate(other)+h.Estimate(nil))
		_, err = s.IDAStar(t.Context(), other, npuzzle.Weighted(h, 2))
		require.ErrorContains(t, err, "another size or goal")
	}
}

func TestAPatternDBDoesNotKeepItsSolverAlive(t *testing.T) {
	s, b := &npuzzle.Solver{MaxMemory: 32 << 20}, puzzletest.Shuffled(puzzletest.Seeded(32), 4, 4, nil)
	h, err := s.PatternDB(t.Context(), b, []int{1, 2})
	require.NoError(t, err)
	want, store := h.Estimate(b), weak.Make(npuzzle.StoreOf(s))
	require.Eventually(t, func() bool {
		runtime.GC()
		return store.Value() == nil
	}, puzzletest.Timeout, time.Millisecond)
	assert.Equal(t, want, h.Estimate(b))
}

func TestAnUnreachablePatternDBReleasesItsMemory(t *testing.T) {
	var s npuzzle.Solver
	_, err := s.PatternDB(t.Context(), puzzletest.Solved(4, 4, nil), []int{1, 2, 3})
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		runtime.GC()
		npuzzle.StoreOf(&s).Trim(0)
		return npuzzle.PoolOf(&s).MemoryUsed() == 0
	}, puzzletest.Timeout, time.Millisecond)
}
