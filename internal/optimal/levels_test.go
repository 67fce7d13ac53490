package optimal

import (
	"fmt"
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

func TestEveryLevelPartitionsAllTiles(t *testing.T) {
	for cols := 2; cols <= 5; cols++ {
		for rows := cols; rows*cols <= pattern.MaxCells; rows++ {
			shape := grid.Shape{Rows: rows, Cols: cols}
			for blankHome := range shape.Cells() {
				specs := levels(puzzleKind{shape, blankHome})
				require.NotEmpty(t, specs)
				for _, spec := range specs {
					require.LessOrEqual(t, len(spec.Partitions), pattern.MaxViews)
					require.LessOrEqual(t, len(slices.Concat(spec.Partitions...)), pattern.MaxLookups)
					for _, partition := range spec.Partitions {
						covered := pattern.Cells(1) << blankHome
						for _, group := range partition {
							require.True(t, group != 0 && group&covered == 0 && group.Len() <= pattern.MaxTiles, spec)
							covered |= group
						}
						require.Equal(t, shape.Cells(), covered.Len(), spec)
					}
				}
			}
		}
	}
}

// BenchmarkBuild builds each level of pattern databases for the fifteen and twenty-four puzzles.
func BenchmarkBuild(b *testing.B) {
	for _, shape := range []grid.Shape{fifteenPuzzle.shape, {Rows: 5, Cols: 5}} {
		for level, spec := range levels(puzzleKind{shape: shape}) {
			b.Run(fmt.Sprintf("size=%v/level=%d", shape, level+1), func(b *testing.B) {
				if testing.Short() && len(spec.Catalog)+len(spec.Combined) > 0 {
					b.Skip("the highest level takes too long to build")
				}
				for b.Loop() {
					w := jobtest.WorkerOn(b, job.NewPool(runtime.GOMAXPROCS(0), 2<<30))
					store := pdb.NewStore(w.Pool(), "")
					require.NoError(b, store.Prepare(w, spec))
					b.ReportMetric(float64(w.Pool().MemoryUsed())/(1<<20), "MiB")
					store.Trim(0)
				}
			})
		}
	}
}
