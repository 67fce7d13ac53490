package optimal

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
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
