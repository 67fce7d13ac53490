package pdb_test

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// cachingSolver returns a solver that uses dir as its cache, and a list that collects its warnings.
func cachingSolver(dir string) (*npuzzle.Solver, *[]error) {
	warnings := new([]error)
	return &npuzzle.Solver{CacheDir: dir, Progress: func(p npuzzle.Progress) {
		if p.Warning != nil {
			*warnings = append(*warnings, p.Warning)
		}
	}}, warnings
}

// requireExactTables checks that s has the table of exact distances for the 3x3 puzzle. With that
// table, the search expands only nodes on shortest paths, and this board has 40 of length 31.
func requireExactTables(t *testing.T, s *npuzzle.Solver) {
	t.Helper()
	b := npuzzle.MustParse(puzzletest.HardestEight)
	found, err := s.Solve(t.Context(), b)
	require.NoError(t, err)
	puzzletest.RequireShortest(t, b, found, 31)
	require.Less(t, found.Stats.Expanded, int64(40*31))
}

// filesIn returns the contents of the files in dir, by name.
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
	b := npuzzle.MustParse(puzzletest.HardestEight)
	require.NoError(t, (&npuzzle.Solver{CacheDir: dir}).Prepare(t.Context(), b))
	good := filesIn(t, dir)
	require.Len(t, good, 2)
	for name, intact := range good {
		variants := [][]byte{{}, intact[:10], intact[:64], intact[:len(intact)-1], append(slices.Clone(intact), 0)}
		for _, at := range []int{0, 8, 12, 16, 24, 63, 64, len(intact) / 2, len(intact) - 1} {
			flipped := slices.Clone(intact)
			flipped[at] ^= 4
			variants = append(variants, flipped)
		}
		for other, content := range good {
			if other != name {
				variants = append(variants, content)
			}
		}
		for _, damaged := range variants {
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

func TestUnwritableCacheDoesNotPreventSolving(t *testing.T) {
	// Not even root can create a directory under a regular file.
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	dir := filepath.Join(file, "cache")

	s, warnings := cachingSolver(dir)
	found, err := s.Solve(t.Context(), npuzzle.MustParse("9 3 6 11/15 8 7 5/10 12 14 2/0 1 4 13"))
	require.NoError(t, err)
	assert.Len(t, found.Moves, 57)
	require.NotEmpty(t, *warnings)
	require.ErrorContains(t, (*warnings)[0], "cannot save tables in "+dir)

	require.ErrorContains(t, s.Prepare(t.Context(), npuzzle.MustParse(puzzletest.HardestEight)), "cannot save tables")
	requireExactTables(t, s)

	require.NoError(t, os.Remove(file))
	require.NoError(t, s.Prepare(t.Context(), npuzzle.MustParse(puzzletest.HardestEight)))
	assert.Len(t, filesIn(t, dir), 2, "Prepare must also save tables that were already in memory")
}

func TestFailureToSaveOneTableDoesNotAffectTheOthers(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "3x2-tiles5-000001f-5.table", "obstacle"), 0o700))
	require.ErrorContains(t, (&npuzzle.Solver{CacheDir: dir}).Prepare(t.Context(), puzzletest.Solved(3, 2, nil)), "cannot save tables")
	assert.FileExists(t, filepath.Join(dir, "3x2-pruning10.table"))
}

func TestSolversShareACacheDirectory(t *testing.T) {
	dir := t.TempDir()
	var solvers sync.WaitGroup
	for range 8 {
		solvers.Add(1)
		go func() {
			defer solvers.Done()
			s, warnings := cachingSolver(dir)
			assert.NoError(t, s.Prepare(t.Context(), npuzzle.MustParse(puzzletest.HardestEight)))
			assert.Empty(t, *warnings)
		}()
	}
	solvers.Wait()
	assert.Len(t, filesIn(t, dir), 2)

	// A goal with the blank in the opposite corner uses the same tables, rotated.
	require.NoError(t, (&npuzzle.Solver{CacheDir: dir}).Prepare(t.Context(), puzzletest.Solved(3, 3, npuzzle.BlankFirst)))
	assert.Len(t, filesIn(t, dir), 2)
}

// Each file in testdata was written by the first release that had that kind of table. They must
// never be regenerated.
func TestVersionOneFilesStillOpen(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "tables-v1"))))
	stored := filesIn(t, dir)
	s, warnings := cachingSolver(dir)

	o := puzzletest.NewOracle(puzzletest.Solved(3, 2, nil))
	require.NoError(t, s.Prepare(t.Context(), o.Goal))
	for tiles, distance := range o.Distance {
		found, err := s.Solve(t.Context(), o.Board(tiles))
		require.NoError(t, err)
		puzzletest.RequireShortest(t, o.Board(tiles), found, distance)
	}

	for want, layer := range puzzletest.BySlides(puzzletest.Solved(2, 3, nil)) {
		for _, b := range layer {
			puzzletest.RequireFewestSlides(t, s, b, want)
		}
	}

	loaded, err := s.PatternDB(t.Context(), puzzletest.Solved(5, 5, nil), []int{1, 2, 6})
	require.NoError(t, err)
	built, err := new(npuzzle.Solver).PatternDB(t.Context(), puzzletest.Solved(5, 5, nil), []int{1, 2, 6})
	require.NoError(t, err)
	for r, i := puzzletest.Seeded(30), 0; i < 2000; i++ {
		b := puzzletest.Shuffled(r, 5, 5, nil)
		require.Equal(t, built.Estimate(b), loaded.Estimate(b))
	}
	assert.Empty(t, *warnings)
	assert.Equal(t, stored, filesIn(t, dir), "the stored files were not the ones used")
}

func TestADamagedFileCostsAsMuchAsAMissingOne(t *testing.T) {
	dir := t.TempDir()
	b := npuzzle.MustParse(puzzletest.HardestEight)
	require.NoError(t, (&npuzzle.Solver{CacheDir: dir}).Prepare(t.Context(), b))
	tables, err := filepath.Glob(filepath.Join(dir, "3x3-tiles8-*"))
	require.NoError(t, err)
	text, err := os.ReadFile(tables[0])
	require.NoError(t, err)
	text[len(text)/2] ^= 1
	require.NoError(t, os.WriteFile(tables[0], text, 0o600))

	s, warnings := cachingSolver(dir)
	for len(*warnings) == 0 {
		found, err := s.Solve(t.Context(), b)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, 31)
	}
	require.NoError(t, s.Prepare(t.Context(), b))
	assert.Len(t, *warnings, 1)
	requireExactTables(t, s)
	assert.FileExists(t, tables[0])
}

// A table that is wrong, although its checksum is right, must never give moves that do not solve the board.
func TestEverySolutionIsReplayed(t *testing.T) {
	dir, r := t.TempDir(), puzzletest.Seeded(27)
	b := npuzzle.MustParse(puzzletest.HardestEight)
	require.NoError(t, (&npuzzle.Solver{CacheDir: dir}).Prepare(t.Context(), b))
	tables, err := filepath.Glob(filepath.Join(dir, "3x3-tiles8-*"))
	require.NoError(t, err)
	text, err := os.ReadFile(tables[0])
	require.NoError(t, err)
	const checksumAt, checkedFrom, tableAt = 12, 16, 64
	for i := tableAt; i < len(text); i += 50 {
		text[i] ^= 1 << r.IntN(8)
	}
	binary.LittleEndian.PutUint32(text[checksumAt:], crc32.Checksum(text[checkedFrom:], crc32.MakeTable(crc32.Castagnoli)))
	require.NoError(t, os.WriteFile(tables[0], text, 0o600))

	s, refused := &npuzzle.Solver{CacheDir: dir}, 0
	require.NoError(t, s.Prepare(t.Context(), b))
	for range 300 {
		b.Shuffle(r)
		found, err := s.Solve(t.Context(), b)
		if replay := b.Clone(); err == nil {
			require.NoError(t, replay.Apply(found.Moves))
			require.True(t, replay.IsWinner())
		} else {
			refused++
		}
	}
	assert.Positive(t, refused)
}
