package optimal

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

var fifteen = kind{shape: grid.Shape{Rows: 4, Cols: 4}}

func newEngine(tb testing.TB) (*Engine, *job.Worker) {
	tb.Helper()
	host := job.NewPool(max(runtime.GOMAXPROCS(0), 2), 1<<30)
	return New(pdb.NewStore(host, "")), jobtest.WorkerOn(tb, host)
}

func TestEveryBoardHasTiersThatCoverItsTiles(t *testing.T) {
	for cols := 2; cols <= 5; cols++ {
		for rows := cols; rows*cols <= pattern.MaxCells; rows++ {
			shape := grid.Shape{Rows: rows, Cols: cols}
			for home := range shape.Cells() {
				specs := tiers(shape, home)
				require.NotEmpty(t, specs)
				for _, spec := range specs {
					require.LessOrEqual(t, len(spec.Partitions), pdb.MaxViews)
					require.LessOrEqual(t, len(slices.Concat(spec.Partitions...)), pdb.MaxLookups)
					for _, partition := range spec.Partitions {
						covered := pattern.Cells(1) << home
						for _, homes := range partition {
							require.True(t, homes != 0 && homes&covered == 0 && homes.Len() <= pattern.MaxTiles, spec)
							covered |= homes
						}
						require.Equal(t, shape.Cells(), covered.Len(), spec)
					}
				}
			}
		}
	}
}

// With tables or with none, the lengths must be the same.
func TestEveryShapeWithTables(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 0))
	for rows := 2; rows <= 12; rows++ {
		for cols := 2; rows*cols <= pattern.MaxCells; cols++ {
			e, w := newEngine(t)
			goal := grid.Solved(grid.Shape{Rows: rows, Cols: cols}, r.IntN(rows*cols))
			standard := goal.Canonical(goal.Blank).Puzzle(goal)
			require.NoError(t, e.store.Prepare(w, tiers(standard.Shape, standard.Blank)[0]))
			for range 4 {
				p := walk(r, goal, 60)
				want := prove(t, p, func(w *job.Worker) error { return searchByConflict(w, newRoute(p, false), nil, nil) })
				got := prove(t, p, func(w *job.Worker) error { return e.Solve(w, p) })
				require.Equal(t, want.Length, got.Length)
			}
		}
	}
}

func walk(r *rand.Rand, from grid.Puzzle, tries int) grid.Puzzle {
	p, last := from.Clone(), grid.Dir(0)
	for range tries {
		d := grid.Up + grid.Dir(r.IntN(4))
		if _, ok := p.Step(p.Blank, d); ok && d != last.Opposite() {
			p.Move(d)
			last = d
		}
	}
	return p
}

// prove runs an engine on a host of its own, and checks its proven solution.
func prove(t *testing.T, p grid.Puzzle, engine job.Engine) job.Result {
	t.Helper()
	options := job.Options{Bound: p.Distance(p.Blank, p.BlankHome())}
	result, err := job.NewPool(3, 1<<30).Run(t.Context(), options, engine)
	require.NoError(t, err)
	end := p.Clone()
	end.Move(result.Path...)
	require.True(t, result.Optimal() && end.IsSolved())
	return result
}

// BenchmarkBuild makes each tier of the fifteen and twenty-four puzzles.
func BenchmarkBuild(b *testing.B) {
	for _, shape := range []grid.Shape{fifteen.shape, {Rows: 5, Cols: 5}} {
		for level, spec := range tiers(shape, 0) {
			b.Run(fmt.Sprintf("size=%v/tier=%d", shape, level+1), func(b *testing.B) {
				if testing.Short() && len(spec.Catalog) > 0 {
					b.Skip("the library takes over a minute")
				}
				for b.Loop() {
					e, w := newEngine(b)
					require.NoError(b, e.store.Prepare(w, spec))
					b.ReportMetric(float64(w.Pool().MemoryUsed())/(1<<20), "MiB")
					e.store.Trim(0)
				}
			})
		}
	}
}
