package optimal

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/tablefile"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

func TestDatabasesAgreeWithLinearConflictOnEveryShape(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 0))
	for rows := 2; rows <= 12; rows++ {
		for cols := 2; rows*cols <= pattern.MaxCells; cols++ {
			e, w := newEngine(t)
			goal := grid.Solved(grid.Shape{Rows: rows, Cols: cols}, r.IntN(rows*cols))
			canonical := newProblem(goal, forwards)
			require.NoError(t, e.store.Prepare(w, levels(canonical.kind())[0]))
			for range 4 {
				p := randomWalk(r, goal, 60)
				want := requireOptimal(t, p, func(w *job.Worker) error {
					return solveWithLinearConflict(w, newProblem(p, forwards), nil, nil)
				})
				require.Equal(t, want.Length, optimalLength(t, e, p))
			}
		}
	}
}

func TestEveryDirectionAndTilingFindsTheSameLength(t *testing.T) {
	e, w := newEngine(t)
	shape := elevenPuzzle.shape
	spec := catalogSpec(shape, []string{".aa/baa/bbc/bcc", "a.b/aab/abb/ccc", "aaa/.ab/cbb/ccb", "aab/a.b/abb/ccc", ".ab/aab/abb/ccc"})
	handle, err := e.store.Get(w, spec)
	require.NoError(t, err)
	r := rand.New(rand.NewPCG(2, 2))
	for range 10 {
		p := grid.Random(r, shape, r.IntN(shape.Cells()))
		want := optimalLength(t, e, p)
		for _, dir := range []direction{forwards, backwards} {
			s := &solver{engine: e, puzzle: p, problem: newProblem(p, dir)}
			s.tracker = &upgrade.Tracker{Policy: new(upgrade.Policy), Handle: handle}
			tilings := handle.Set.Tilings(s.problem.puzzle.BlankHome()).All
			require.NotEmpty(t, tilings)
			first := r.IntN(len(tilings))
			s.views = tilings[first:min(first+pattern.MaxViews, len(tilings))]
			require.Equal(t, want, requireOptimal(t, p, s.solveWithDatabases).Length)
		}
	}
}

func TestSolverSurvivesAChangeToAMappedTable(t *testing.T) {
	if !memory.CanMapFiles {
		t.Skip("tables are not mapped on this system")
	}
	kind := puzzleKind{shape: grid.Shape{Rows: 3, Cols: 3}}
	spec := withCombinedTables(levels(kind)[0])
	p := grid.Random(rand.New(rand.NewPCG(1, 1)), kind.shape, 0)
	plain, _ := newEngine(t)
	want := optimalLength(t, plain, p)
	for name, change := range map[string]func(path string, size int64) error{
		"truncated": func(path string, _ int64) error { return os.Truncate(path, 0) },
		"overwritten in secret": func(path string, size int64) error {
			info, err := os.Stat(path)
			time.Sleep(20 * time.Millisecond) // for the file system's clock to advance
			return errors.Join(err, os.WriteFile(path, make([]byte, size), 0o666), os.Chtimes(path, time.Time{}, info.ModTime()))
		},
		"overwritten": func(path string, size int64) error {
			// The time is set explicitly because the file system's clock may not have advanced.
			return errors.Join(os.WriteFile(path, make([]byte, size), 0o666), os.Chtimes(path, time.Time{}, time.Unix(1, 0)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir, w := t.TempDir(), jobtest.Worker(t)
			require.NoError(t, pdb.NewStore(w.Pool(), dir).Prepare(w, spec))
			e := New(pdb.NewStore(w.Pool(), dir))
			e.policies = upgrade.NewRegistry(e.store, func(puzzleKind) []pdb.Spec { return []pdb.Spec{spec} })
			path := filepath.Join(dir, spec.Combined[0].String()+".table")
			mapAndChange := func() {
				require.NoError(t, e.Prepare(w, p))
				info, err := os.Stat(path)
				require.NoError(t, err)
				require.NoError(t, change(path, info.Size()))
			}

			mapAndChange()
			require.NoError(t, e.Prepare(w, p))
			require.True(t, tablefile.Dir(dir).Verify(spec.Combined[0].String()), "Prepare must repair the file")

			e.store.Trim(0)
			mapAndChange()
			var warnings []error
			options := job.Options{Bound: want % 2, OnReport: func(r job.Report) { warnings = append(warnings, r.Warning) }}
			result, err := w.Pool().Run(t.Context(), options, func(w *job.Worker) error { return e.Solve(w, p) })
			require.NoError(t, err)
			require.True(t, result.Optimal())
			require.Equal(t, want, result.Length)
			require.ErrorIs(t, errors.Join(warnings...), pdb.ErrChanged)
		})
	}
}
