package npuzzle

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const hardestEight = "8 6 7/2 5 4/3 0 1" // 31 moves

// cachingSolver returns a solver, and the warnings that it has given.
func cachingSolver(dir string) (*Solver, *[]error) {
	warnings := new([]error)
	return &Solver{CacheDir: dir, Progress: func(p Progress) {
		if p.Warning != nil {
			*warnings = append(*warnings, p.Warning)
		}
	}}, warnings
}

// requireExactTables checks that s has the table of the whole eight puzzle. With it,
// the search never leaves a shortest path, and this board has 40 of those.
func requireExactTables(t *testing.T, s *Solver) {
	t.Helper()
	b := MustParse(hardestEight)
	found, err := s.Solve(t.Context(), b)
	require.NoError(t, err)
	requireShortest(t, b, found, 31)
	require.Less(t, found.Stats.Expanded, int64(40*31))
}

func filesIn(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := map[string][]byte{}
	for _, e := range entries {
		files[e.Name()], err = os.ReadFile(filepath.Join(dir, e.Name()))
		require.NoError(t, err)
	}
	return files
}

func TestDamagedFilesAreRebuilt(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "not", "there", "yet")
	b := MustParse(hardestEight)
	require.NoError(t, (&Solver{CacheDir: dir}).Prepare(t.Context(), b))
	good := filesIn(t, dir)
	require.Len(t, good, 2)
	for name, whole := range good {
		damages := [][]byte{{}, whole[:10], whole[:64], whole[:len(whole)-1], append(slices.Clone(whole), 0)}
		for _, at := range []int{0, 8, 12, 16, 24, 63, 64, len(whole) / 2, len(whole) - 1} {
			flipped := slices.Clone(whole)
			flipped[at] ^= 4
			damages = append(damages, flipped)
		}
		for other, content := range good {
			if other != name {
				damages = append(damages, content)
			}
		}
		for _, damaged := range damages {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), damaged, 0o600))
			s, warnings := cachingSolver(dir)
			require.NoError(t, s.Prepare(t.Context(), b))
			require.Len(t, *warnings, 1)
			require.ErrorContains(t, (*warnings)[0], name)
			requireExactTables(t, s)
			require.Equal(t, good, filesIn(t, dir))
		}
	}
}

func TestAFolderThatCannotBeWrittenCostsOnlyTheSaving(t *testing.T) {
	// Beneath a plain file, not even root can write.
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	dir := filepath.Join(file, "cache")

	s, warnings := cachingSolver(dir)
	found, err := s.Solve(t.Context(), MustParse("9 3 6 11/15 8 7 5/10 12 14 2/0 1 4 13"))
	require.NoError(t, err)
	assert.Len(t, found.Moves, 57)
	require.NotEmpty(t, *warnings)
	require.ErrorContains(t, (*warnings)[0], "cannot save tables in "+dir)

	require.ErrorContains(t, s.Prepare(t.Context(), MustParse(hardestEight)), "cannot save tables")
	requireExactTables(t, s)

	require.NoError(t, os.Remove(file))
	require.NoError(t, s.Prepare(t.Context(), MustParse(hardestEight)))
	assert.Len(t, filesIn(t, dir), 2, "Prepare saves tables that it already had")
}

func TestOneTableThatCannotBeSavedLosesNoOther(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "3x2-tiles5-000001f-5.table", "in the way"), 0o700))
	require.ErrorContains(t, (&Solver{CacheDir: dir}).Prepare(t.Context(), solved(3, 2, nil)), "cannot save tables")
	assert.FileExists(t, filepath.Join(dir, "3x2-pruning10.table"))
}

func TestSolversShareAFolder(t *testing.T) {
	dir := t.TempDir()
	var solvers sync.WaitGroup
	for range 8 {
		solvers.Add(1)
		go func() {
			defer solvers.Done()
			s, warnings := cachingSolver(dir)
			assert.NoError(t, s.Prepare(t.Context(), MustParse(hardestEight)))
			assert.Empty(t, *warnings)
		}()
	}
	solvers.Wait()
	assert.Len(t, filesIn(t, dir), 2)

	// The other corner's tables are the same ones, turned.
	require.NoError(t, (&Solver{CacheDir: dir}).Prepare(t.Context(), solved(3, 3, BlankFirst)))
	assert.Len(t, filesIn(t, dir), 2)
}

// The files in testdata were written by the first release that had their kind, and must never be replaced.
func TestVersionOneFilesStillOpen(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "tables-v1"))))
	stored := filesIn(t, dir)
	s, warnings := cachingSolver(dir)

	o := newOracle(solved(3, 2, nil))
	require.NoError(t, s.Prepare(t.Context(), o.goal))
	for tiles, distance := range o.distance {
		found, err := s.Solve(t.Context(), o.board(tiles))
		require.NoError(t, err)
		requireShortest(t, o.board(tiles), found, distance)
	}

	for want, layer := range bySlides(solved(2, 3, nil)) {
		for _, b := range layer {
			requireFewestSlides(t, s, b, want)
		}
	}

	loaded, err := s.PatternDB(t.Context(), solved(5, 5, nil), []int{1, 2, 6})
	require.NoError(t, err)
	built, err := new(Solver).PatternDB(t.Context(), solved(5, 5, nil), []int{1, 2, 6})
	require.NoError(t, err)
	for r, i := seeded(30), 0; i < 2000; i++ {
		b := shuffled(r, 5, 5, nil)
		require.Equal(t, built.Estimate(b), loaded.Estimate(b))
	}
	assert.Empty(t, *warnings)
	assert.Equal(t, stored, filesIn(t, dir), "the stored files were not the ones used")
}

func TestPrepareTakesTheBestThatFits(t *testing.T) {
	b := solved(4, 4, nil)
	s := &Solver{MaxMemory: 32 << 20}
	require.NoError(t, s.Prepare(t.Context(), b))
	assert.InDelta(t, 5<<20, s.pool.MemoryUsed(), 2<<20)
	require.ErrorIs(t, (&Solver{MaxMemory: 1 << 20}).Prepare(t.Context(), b), ErrMemoryLimit)
	require.ErrorIs(t, s.Prepare(t.Context(), nil), ErrInvalidBoard)
	require.NoError(t, s.Prepare(t.Context(), solved(6, 6, nil)))
}

func TestPatternDBAgainstTheOracle(t *testing.T) {
	forEachOracle(t, func(t *testing.T, o *oracle) {
		var s Solver
		var all, odd, even []int
		for tile := 1; tile < len(o.goal.cells); tile++ {
			if all = append(all, tile); tile%2 == 1 {
				odd = append(odd, tile)
			} else {
				even = append(even, tile)
			}
		}
		exact, err := s.PatternDB(t.Context(), o.goal, all)
		require.NoError(t, err)
		halves, err := s.PatternDB(t.Context(), o.goal, odd, even)
		require.NoError(t, err)
		partial, err := s.PatternDB(t.Context(), o.goal, odd)
		require.NoError(t, err)
		for i, tiles := range o.sample(3000) {
			b, distance := o.board(tiles), o.distance[tiles]
			if sum := halves.Estimate(b); exact.Estimate(b) != distance || sum > distance || sum < Manhattan.Estimate(b) {
				t.Fatalf("%s is %d away, but estimated %d and %d", b.Line(), distance, exact.Estimate(b), sum)
			}
			if i%400 != 0 {
				continue
			}
			for _, solve := range textbookSolvers {
				for _, h := range []Heuristic{halves, partial} {
					found, err := solve(&s, t.Context(), b, h)
					require.NoError(t, err)
					requireShortest(t, b, found, distance)
				}
			}
		}
		requireFollows(t, o.goal, halves)
		requireFollows(t, o.goal, partial)

		unsolvable := []byte(o.order[0])
		one, two := slices.Index(unsolvable, 1), slices.Index(unsolvable, 2)
		unsolvable[one], unsolvable[two] = 2, 1
		assert.NotPanics(t, func() { exact.Estimate(o.board(string(unsolvable))) })
		_, err = s.AStar(t.Context(), o.board(string(unsolvable)), exact)
		require.ErrorIs(t, err, ErrUnsolvable)
	})
}

func TestPatternDBErrors(t *testing.T) {
	s, b := &Solver{MaxMemory: 64 << 20}, solved(4, 4, nil)
	for want, groups := range map[string][][]int{
		"at least one group":                        nil,
		"group 2 names no tile":                     {{1}, {}},
		"group 1 names 0":                           {{0}},
		"names 16, but tiles run from 1 to 15":      {{1, 16}},
		"tile 2 is in group 1 and again in group 2": {{1, 2}, {2, 3}},
		"group 1 has 9 tiles":                       {{1, 2, 3, 4, 5, 6, 7, 8, 9}},
		"64 MiB is not enough":                      {{1, 2, 3, 4, 5, 6, 7, 8}},
	} {
		_, err := s.PatternDB(t.Context(), b, groups...)
		require.ErrorContains(t, err, want)
	}
	_, err := s.PatternDB(t.Context(), solved(6, 6, nil), []int{1})
	require.ErrorContains(t, err, "up to 25 cells")

	h, err := s.PatternDB(t.Context(), b, []int{1, 2})
	require.NoError(t, err)
	for _, other := range []*Board{shuffled(seeded(31), 4, 4, Spiral), shuffled(seeded(31), 2, 8, nil)} {
		assert.Zero(t, h.Estimate(other)+h.Estimate(nil))
		_, err = s.IDAStar(t.Context(), other, Weighted(h, 2))
		require.ErrorContains(t, err, "another size or goal")
	}
}

func TestAPatternDBOutlivesItsSolverAlone(t *testing.T) {
	s, b := &Solver{MaxMemory: 32 << 20}, shuffled(seeded(32), 4, 4, nil)
	h, err := s.PatternDB(t.Context(), b, []int{1, 2})
	require.NoError(t, err)
	want, store := h.Estimate(b), weak.Make(s.tables)
	require.Eventually(t, func() bool {
		runtime.GC()
		return store.Value() == nil
	}, patience, time.Millisecond)
	assert.Equal(t, want, h.Estimate(b))
}

func TestADroppedPatternDBGivesItsMemoryBack(t *testing.T) {
	var s Solver
	_, err := s.PatternDB(t.Context(), solved(4, 4, nil), []int{1, 2, 3})
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		runtime.GC()
		s.tables.Trim(0)
		return s.pool.MemoryUsed() == 0
	}, patience, time.Millisecond)
}
