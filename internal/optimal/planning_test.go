package optimal

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/beam/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

func TestSolverReversesWhenBackwardsIsMuchCheaper(t *testing.T) {
	e, _ := newEngine(t)
	r, reversals := rand.New(rand.NewPCG(4, 4)), 0
	for range 12 {
		p := grid.Random(r, elevenPuzzle.shape, 0)
		want := optimalLength(t, e, p)
		s := &solver{engine: e, puzzle: p, problem: newProblem(p, forwards)}
		s.trackerKind = s.problem.kind()
		got := requireOptimal(t, p, func(w *job.Worker) error {
			s.tracker = e.policies.Policy(s.trackerKind).Start(w)
			// With a solution and a lower bound, the directions are compared at the optimal length.
			path, err := rowbyrow.Solve(w, p, nil)
			require.NoError(t, err)
			w.Job.Offer(path)
			w.Job.RaiseBound(want - 6)

			require.NoError(t, s.tracker.UpgradeTo(w, 0))
			reversed, err := s.reverseIfCheaper(w, time.Hour)
			require.NoError(t, err)
			reversals += oneIf(reversed)
			s.tracker.Close()
			return s.run(w)
		})
		require.Equal(t, want, got.Length)
	}
	assert.Positive(t, reversals)
}

// solveSkippingAnIteration runs s with a lower bound that is two iterations below the known solution, and
// checks that it skips the first of them.
func solveSkippingAnIteration(t *testing.T, s *solver, set *pdb.Set, known []grid.Dir) job.Result {
	t.Helper()
	return requireOptimal(t, s.puzzle, func(w *job.Worker) error {
		s.tracker = &upgrade.Tracker{Policy: new(upgrade.Policy), Handle: &pdb.Handle{Set: set}}
		w.Job.Offer(known)
		w.Job.RaiseBound(len(known) - 2*boundStep)
		require.Equal(t, len(known)-boundStep, s.nextBound(w, nil))
		return s.solveWithDatabases(w)
	})
}

// With a solution four moves above the lower bound, the first iteration is skipped. The shortest solution
// may be as long as the lower bound, as long as the known solution, or in between.
func TestSkippingAnIterationStillFindsAShortestSolution(t *testing.T) {
	e, _ := newEngine(t)
	set, _ := buildSet(t, levels(elevenPuzzle)[0])
	r := rand.New(rand.NewPCG(5, 5))
	for range 30 {
		p := grid.Random(r, elevenPuzzle.shape, 0)
		shortest := requireOptimal(t, p, func(w *job.Worker) error { return e.Solve(w, p) }).Path
		known := slices.Clone(shortest)
		for range 3 {
			s := &solver{engine: e, puzzle: p, problem: newProblem(p, forwards), trackerKind: elevenPuzzle}
			got := solveSkippingAnIteration(t, s, set, known)
			require.Len(t, got.Path, len(shortest))
			last := known[len(known)-1]
			known = append(known, last.Opposite(), last)
		}
	}
}

func TestRangesThatSkipAnIterationFindAShortestSolutionBetweenThem(t *testing.T) {
	e, _ := newEngine(t)
	set, _ := buildSet(t, levels(elevenPuzzle)[0])
	r := rand.New(rand.NewPCG(6, 6))
	for i := range 30 {
		p := grid.Random(r, elevenPuzzle.shape, 0)
		known := slices.Clone(requireOptimal(t, p, func(w *job.Worker) error { return e.Solve(w, p) }).Path)
		want, last := len(known), known[len(known)-1]
		for range i % 3 {
			known = append(known, last.Opposite(), last)
		}
		start := newProblem(p, forwards).puzzle
		moveTable := start.MoveTable()
		boundary := []grid.Dir{moveTable.MovesAfter(start.Blank, 0).Rest().First()}
		got := len(known)
		for _, part := range []Range{{To: boundary}, {From: boundary}} {
			s := &solver{engine: e, puzzle: p, problem: part.problem(p), trackerKind: elevenPuzzle, isRange: true}
			got = min(got, solveSkippingAnIteration(t, s, set, known).Length)
		}
		require.Equal(t, want, got)
	}
}
