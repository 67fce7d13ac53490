package optimal

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
)

var (
	fifteenPuzzle = puzzleKind{shape: grid.Shape{Rows: 4, Cols: 4}}
	elevenPuzzle  = puzzleKind{shape: grid.Shape{Rows: 4, Cols: 3}}
)

// newEngine returns an engine with an empty store, and a worker from the store's pool.
func newEngine(tb testing.TB) (*Engine, *job.Worker) {
	tb.Helper()
	pool := job.NewPool(max(runtime.GOMAXPROCS(0), 2), 1<<30)
	return New(pdb.NewStore(pool, "")), jobtest.WorkerOn(tb, pool)
}

// buildSet builds the pattern databases for spec, and keeps them until the test ends.
func buildSet(t *testing.T, spec pdb.Spec) (*pdb.Set, *job.Worker) {
	t.Helper()
	e, w := newEngine(t)
	handle, err := e.store.Get(w, spec)
	require.NoError(t, err)
	t.Cleanup(handle.Release)
	return handle.Set, w
}

// requireOptimal runs solve as a job on a new pool, and checks that it ends with a solution of p
// that is marked optimal.
func requireOptimal(t *testing.T, p grid.Puzzle, solve job.Engine) job.Result {
	t.Helper()
	options := job.Options{Bound: p.Distance(p.Blank, p.BlankHome())}
	result, err := job.NewPool(3, 1<<30).Run(t.Context(), options, solve)
	require.NoError(t, err)
	end := p.Clone()
	end.Move(result.Path...)
	require.True(t, result.Optimal() && end.IsSolved())
	return result
}

// optimalLength returns the length of the solution that e.Solve finds for p.
func optimalLength(t *testing.T, e *Engine, p grid.Puzzle) int {
	t.Helper()
	return requireOptimal(t, p, func(w *job.Worker) error { return e.Solve(w, p) }).Length
}

// randomWalk draws a number of random moves, and returns the puzzle that results from making those
// that are legal and do not undo the previous move.
func randomWalk(r *rand.Rand, start grid.Puzzle, draws int) grid.Puzzle {
	p, last := start.Clone(), grid.Dir(0)
	for range draws {
		move := grid.Up + grid.Dir(r.IntN(4))
		if _, ok := p.Step(p.Blank, move); ok && move != last.Opposite() {
			p.Move(move)
			last = move
		}
	}
	return p
}

// plainCount is the oracle for the size of an iteration. It counts the nodes within the bound by
// plain recursion, and computes the heuristic from scratch at every node.
func plainCount(set *pdb.Set, p *grid.Puzzle, state int32, movesLeft int) (expanded int64) {
	if n := newNode(set, p); n.Estimate() > movesLeft {
		return 0
	}
	for i, next := range set.Pruner[state] {
		if move := grid.Up + grid.Dir(i); next != prune.Rejected {
			p.Move(move)
			expanded += plainCount(set, p, next, movesLeft-1)
			p.Move(move.Opposite())
		}
	}
	return expanded + 1
}

// oneIf returns 1 if b is true, and otherwise 0.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
