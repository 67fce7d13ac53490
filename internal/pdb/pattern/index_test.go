package pattern

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// The oracle numbers the blocks as the file format specifies: by occupied set in numeric order, and
// then by the lowest cell of the region. It finds regions by depth-first search.
func TestBlocksAreNumberedAsInTheFileFormat(t *testing.T) {
	for _, c := range []struct{ rows, cols, tiles int }{{3, 3, 4}, {4, 4, 4}, {9, 2, 3}} {
		shape := grid.Shape{Rows: c.rows, Cols: c.cols}
		x, err := NewIndex(jobtest.Worker(t), shape, c.tiles)
		require.NoError(t, err)
		block := 0
		for occupied := range Cells(1) << shape.Cells() {
			if occupied.Len() != c.tiles {
				continue
			}
			visited := occupied
			var visit func(cell int)
			visit = func(cell int) {
				visited |= 1 << cell
				if got := int(x.block(occupied, uint8(cell))); got != block {
					t.Fatalf("%v, occupied %b, blank %d: got block %d, want %d", shape, occupied, cell, got, block)
				}
				for d := grid.Up; d <= grid.Down; d++ {
					if next, ok := shape.Step(cell, d); ok && !visited.Has(next) {
						visit(next)
					}
				}
			}
			for cell := range shape.Cells() {
				if !visited.Has(cell) {
					visit(cell)
					block++
				}
			}
		}
		require.Equal(t, block, x.blocks)
	}
}

// As the limit rises, each of NewIndex's allocations in turn is the one that does not fit.
func TestNewIndexRespectsTheMemoryLimit(t *testing.T) {
	shape, tiles := grid.Shape{Rows: 4, Cols: 4}, 7
	pool := job.NewPool(1, 1<<30)
	_, err := NewIndex(jobtest.WorkerOn(t, pool), shape, tiles)
	require.NoError(t, err)
	needed := pool.MemoryUsed()
	require.Greater(t, needed, job.SizeOf[Index](1)+8*regionMapWords*binomial(shape.Cells(), tiles))
	for limit := int64(1); limit < needed; limit += needed / 20 {
		_, err := NewIndex(jobtest.WorkerOn(t, job.NewPool(1, limit)), shape, tiles)
		require.ErrorIs(t, err, job.ErrMemoryLimit, "limit %d", limit)
	}
}
