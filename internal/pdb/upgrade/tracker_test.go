package upgrade

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/costtable"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// makesUpgradeDue adds work to tracker, and reports whether that ends the stage.
func makesUpgradeDue(t *testing.T, w *job.Worker, tracker *Tracker, expanded int64) (due bool) {
	t.Helper()
	require.NoError(t, w.Stage(func(w *job.Worker) error {
		err := tracker.AddWork(w, expanded)
		due = err != nil
		return err
	}))
	return due
}

func TestTrackerUpgradesToTheHighestLevelThatFits(t *testing.T) {
	policy, w := newPolicy(t, 100<<20) // too little memory to build the highest level
	hard := policy.Start(w)
	assert.False(t, makesUpgradeDue(t, w, hard, 10))
	for makesUpgradeDue(t, w, hard, 1e9) {
		require.NoError(t, hard.Upgrade(w))
	}
	assert.Equal(t, 1, hard.Level)

	later := policy.Start(w)
	assert.Same(t, hard.Handle.Set, later.Handle.Set)

	hard.Close()
	later.Close()
	policy.store.Trim(0)
	assert.False(t, makesUpgradeDue(t, w, policy.Start(w), 1000), "an eviction must reset the total work")
}

func TestNoUpgradeIsDueForAnEasyBoardOrANearDeadline(t *testing.T) {
	policy, w := newPolicy(t, 1<<30)
	assert.True(t, makesUpgradeDue(t, w, policy.Start(w), 1e9))
	assert.False(t, makesUpgradeDue(t, w, policy.Start(w), 100))

	tracker := policy.Start(w)
	for level := range tracker.costs {
		tracker.costs[level].Store(int64(time.Hour))
	}
	for limit, want := range map[time.Duration]bool{time.Second: false, 2 * time.Hour: true} {
		tracker.ownWork.Store(int64(time.Hour))
		policy.totalWork.Store(int64(time.Hour))
		require.NoError(t, w.StageUntil(time.Now().Add(limit), func(w *job.Worker) error {
			assert.Equal(t, want, makesUpgradeDue(t, w, tracker, 1))
			return nil
		}))
	}
}

func TestWorkersAddWorkConcurrently(t *testing.T) {
	policy, w := newPolicy(t, 1<<30)
	tracker := policy.Start(w)
	defer tracker.Close()
	require.NoError(t, w.Stage(func(w *job.Worker) error {
		return w.ForEach(2, 1<<20, func(w *job.Worker, _ int) error { return tracker.AddWork(w, 1) })
	}))
	assert.Equal(t, policy.totalWork.Load(), tracker.ownWork.Load())
	assert.GreaterOrEqual(t, time.Duration(tracker.ownWork.Load()), tracker.cost(w, 0)/totalWorkDivisor)
	require.NoError(t, tracker.Upgrade(w))
	assert.Equal(t, 0, tracker.Level)
}

// A worker that was delayed while it estimated costs can finish after one that saw more work.
func TestLateWorkerDoesNotLowerTheDueLevel(t *testing.T) {
	policy, w := newPolicy(t, 1<<30)
	tracker := policy.Start(w)
	defer tracker.Close()
	require.NoError(t, w.Stage(func(w *job.Worker) error {
		require.Error(t, tracker.Anticipate(w, tracker.cost(w, 1)))
		return tracker.Anticipate(w, tracker.cost(w, 0))
	}))
	require.NoError(t, tracker.Upgrade(w))
	assert.Equal(t, 1, tracker.Level)
}

func TestALevelIsSkippedForAHigherOneOfSimilarCost(t *testing.T) {
	policy, w := newPolicy(t, 1<<30)
	tracker := policy.Start(w)
	defer tracker.Close()
	tracker.costs[0].Store(int64(2 * time.Second))
	tracker.costs[2].Store(int64(time.Hour))
	for cost, want := range map[time.Duration]int{3 * time.Second: 1, 5 * time.Second: 0} {
		tracker.costs[1].Store(int64(cost))
		assert.Equal(t, want, tracker.highestOfSimilarCost(w, 0))
	}
}

func TestALargeBatchOfEasyBoardsMakesCombinedTablesDue(t *testing.T) {
	w := jobtest.WorkerOn(t, job.NewPool(1, 2<<30))
	shape := grid.Shape{Rows: 4, Cols: 4}
	spec := pdb.Spec{Shape: shape, Combined: []pattern.CombinedPattern{pattern.CanonicalCombined(shape, 0xff00, 0)}}
	policy := NewRegistry(pdb.NewStore(w.Pool(), ""), func(int) []pdb.Spec { return []pdb.Spec{spec} }).Policy(0)
	const typicalBoard, harderBoard = 5_000, 100_000
	assert.False(t, makesUpgradeDue(t, w, policy.Start(w), harderBoard), "a small batch must not wait")
	policy.totalWork.Store(int64(time.Hour))
	assert.False(t, makesUpgradeDue(t, w, policy.Start(w), typicalBoard), "an easy board must not wait")
	assert.True(t, makesUpgradeDue(t, w, policy.Start(w), harderBoard))
}

func TestLargeGeneralTablesNeedMoreWorkThanSmallOnes(t *testing.T) {
	w := jobtest.WorkerOn(t, job.NewPool(1, 2<<30))
	rules := grid.NewRules(grid.Shape{Rows: 2, Cols: 2}, []int32{1, 2, 3, 0}, []int32{0, 1, 2, 3}, []int32{1, 1, 1, 1})
	spec := &costtable.Spec{Kind: costtable.KindOf(rules), Views: [][]costtable.Group{{{Tiles: 0b110}}}}
	levels := func(int) []pdb.Spec { return []pdb.Spec{{General: spec}} }
	tracker := NewRegistry(pdb.NewStore(w.Pool(), ""), levels).Policy(0).Start(w)
	defer tracker.Close()
	workByCost := map[time.Duration]time.Duration{6 * time.Second: 3 * time.Second, 26 * time.Second: 39 * time.Second}
	for cost, needed := range workByCost {
		tracker.costs[0].Store(int64(cost))
		assert.False(t, tracker.isJustified(w, 0, time.Second, needed-time.Millisecond), cost)
		assert.True(t, tracker.isJustified(w, 0, time.Second, needed), cost)
	}
}
