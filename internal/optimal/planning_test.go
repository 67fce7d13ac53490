package optimal

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/anytime/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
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
