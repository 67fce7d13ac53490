package fringe

import (
	"math/rand/v2"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// buildSet returns tables for two groups on a shape, and for their mirror image if the goal has one.
func buildSet(t *testing.T, shape grid.Shape, blankHome int, combined bool) *pdb.Set {
	t.Helper()
	var partition, mirror pdb.Partition
	spec := pdb.Spec{Shape: shape, BlankHome: blankHome, PruneLength: 8}
	for _, cells := range shape.SnakePartition(blankHome, 2) {
		var homes pattern.Cells
		for _, cell := range cells {
			homes |= 1 << cell
		}
		partition, mirror = append(partition, homes), append(mirror, homes.Image(grid.Transpose, shape))
		if combined {
			spec.Combined = append(spec.Combined, pattern.CanonicalCombined(shape, homes, blankHome))
		}
	}
	spec.Partitions = []pdb.Partition{partition}
	if shape.Rows == shape.Cols && grid.Transpose.Cell(shape, blankHome) == blankHome {
		spec.Partitions = append(spec.Partitions, mirror)
	}
	w := jobtest.Worker(t)
	handle, err := pdb.NewStore(w.Pool(), "").Get(w, spec)
	require.NoError(t, err)
	t.Cleanup(handle.Release)
	require.True(t, Supports(handle.Set))
	return handle.Set
}

// solve returns the result of a search in a pool with the given limits, after checking its solution.
func solve(t *testing.T, p grid.Puzzle, set *pdb.Set, workers int, maxBytes int64) job.Result {
	t.Helper()
	pool := job.NewPool(workers, maxBytes)
	result, err := pool.Run(t.Context(), job.Options{Bound: p.Distance(p.Blank, p.BlankHome())}, func(w *job.Worker) error {
		return Solve(w, p, set, nil, func(w *job.Worker, path []grid.Dir) error {
			w.Job.Offer(path)
			return w.Step(0, 0)
		})
	})
	require.NoError(t, err)
	require.Zero(t, pool.MemoryUsed())
	end := p.Clone()
	end.Move(result.Path...)
	require.True(t, result.Optimal() && end.IsSolved())
	return result
}

// layers is the oracle. It lists the puzzles at each distance from the goal, by breadth-first search.
func layers(shape grid.Shape, blankHome int) (all [][]grid.Puzzle) {
	goal, moveTable := grid.Solved(shape, blankHome), shape.MoveTable()
	seen := map[string]bool{key(goal): true}
	for layer := []grid.Puzzle{goal}; len(layer) > 0; {
		all, layer = append(all, layer), nil
		for _, p := range all[len(all)-1] {
			for d := range moveTable.MovesAfter(p.Blank, 0).All {
				next := p.Clone()
				if next.Move(d); !seen[key(next)] {
					seen[key(next)], layer = true, append(layer, next)
				}
			}
		}
	}
	return all
}

func key(p grid.Puzzle) string { return string(utf16.Decode(p.Tiles)) }

// tooSmallForAFringe leaves a worker no space for a list, so that the search is plain IDA*.
var tooSmallForAFringe = job.SizeOf[depthFirst](1) + chunkBytes()

func TestSolveMatchesBreadthFirstSearch(t *testing.T) {
	for _, c := range []struct{ rows, cols, blankHome int }{{3, 2, 0}, {4, 2, 2}, {3, 3, 0}} {
		shape := grid.Shape{Rows: c.rows, Cols: c.cols}
		all := layers(shape, c.blankHome)
		for _, combined := range []bool{false, true} {
			set := buildSet(t, shape, c.blankHome, combined)
			for distance, layer := range all {
				for i := 0; i < len(layer); i += 1 + len(layer)/20 {
					require.Equal(t, distance, solve(t, layer[i], set, 1, 1<<30).Length)
					require.Equal(t, distance, solve(t, layer[i], set, 1, tooSmallForAFringe).Length)
				}
			}
		}
	}
}

func TestCombinedTablesAndWorkersChangeOnlyTheWork(t *testing.T) {
	defer func(old int) { minParallelNodes = old }(minParallelNodes)
	minParallelNodes = 1
	shape, r := grid.Shape{Rows: 4, Cols: 3}, rand.New(rand.NewPCG(1, 1))
	additive, combined := buildSet(t, shape, 0, false), buildSet(t, shape, 0, true)
	var additiveWork, combinedWork int64
	for range 100 {
		p := grid.Random(r, shape, 0)
		want, got := solve(t, p, additive, 1, 1<<30), solve(t, p, combined, 1, 1<<30)
		require.Equal(t, want.Length, got.Length)
		require.Equal(t, want.Length, solve(t, p, combined, 3, 1<<30).Length)
		additiveWork, combinedWork = additiveWork+want.Expanded, combinedWork+got.Expanded
	}
	assert.Less(t, combinedWork, additiveWork)
}

// These boards are large enough for several workers, and for fringes that overflow partway.
func TestAFringeThatDoesNotFitChangesOnlyTheWork(t *testing.T) {
	if testing.Short() {
		t.Skip("its tables take a second to build")
	}
	shape, r := grid.Shape{Rows: 5, Cols: 3}, rand.New(rand.NewPCG(1, 1))
	set, largest := buildSet(t, shape, 0, false), int64(0)
	for range 60 {
		p := grid.Random(r, shape, 0)
		want := solve(t, p, set, 1, tooSmallForAFringe)
		largest = max(largest, want.Expanded)
		for _, maxBytes := range []int64{900 << 10, 2 << 20, 1 << 30} {
			require.Equal(t, want.Length, solve(t, p, set, 3, maxBytes).Length)
		}
	}
	assert.Greater(t, largest, int64(4*minParallelNodes))
}

func TestANodeFillsACacheLine(t *testing.T) { assert.EqualValues(t, 64, job.SizeOf[node](1)) }
