package optimal

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// exhaustiveSample is a sample size that keeps every node of the iterations in these tests.
const exhaustiveSample = 1 << 16

// randomIteration returns a random fifteen puzzle and the bound of its fourth iteration.
func randomIteration(r *rand.Rand, set *pdb.Set) (p problem, bound int) {
	p = newProblem(grid.Random(r, fifteenPuzzle.shape, 0), forwards)
	start := newNode(set, &p.puzzle)
	return p, start.Estimate() + 3*boundStep
}

func mustSizeEstimator(t *testing.T, w *job.Worker, sampleSize int) *sizeEstimator {
	t.Helper()
	estimator, err := newSizeEstimator(w, sampleSize, 1)
	require.NoError(t, err)
	return estimator
}

func TestEstimatedSizesMatchPlainCount(t *testing.T) {
	set, w := buildSet(t, levels(fifteenPuzzle)[0])
	exhaustive, small := mustSizeEstimator(t, w, exhaustiveSample), mustSizeEstimator(t, w, 200)
	r := rand.New(rand.NewPCG(3, 3))
	for range 3 {
		p, bound := randomIteration(r, set)
		exact, err := exhaustive.estimate(w, set, p, bound)
		require.NoError(t, err)
		want := plainCount(set, &p.puzzle, int32(p.puzzle.Blank), bound)
		assert.InDelta(t, want, exact, 50, "an exhaustive sample counts every node except the goals")

		sampled, err := small.estimate(w, set, p, bound)
		require.NoError(t, err)
		assert.InEpsilon(t, exact, sampled, 0.35)
	}
}
