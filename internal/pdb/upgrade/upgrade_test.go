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
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// newLadder has tiers of one table each, of 3, 5 and 8 tiles.
func newLadder(t *testing.T, bytes int64) (*Policy, *job.Worker) {
	t.Helper()
	host := job.NewPool(2, bytes)
	rack := NewRegistry(pdb.NewStore(host, ""), func(shape grid.Shape) (specs []pdb.Spec) {
		for _, homes := range []pattern.Cells{0b1110, 0b111110, 0xff00} {
			specs = append(specs, pdb.Spec{Shape: shape, Partitions: []pdb.Partition{{homes}}})
		}
		return specs
	})
	return rack.Policy(grid.Shape{Rows: 4, Cols: 4}), jobtest.WorkerOn(t, host)
}

// outgrows reports whether so much work ends a climb's stage.
func outgrows(t *testing.T, w *job.Worker, c *Tracker, expanded int64) (ended bool) {
	t.Helper()
	require.NoError(t, w.Stage(func(w *job.Worker) error {
		err := c.AddWork(w, expanded)
		ended = err != nil
		return err
	}))
	return ended
}

func TestClimbing(t *testing.T) {
	l, w := newLadder(t, 100<<20) // too little to build the top tier
	hard := l.Start()
	assert.False(t, outgrows(t, w, hard, 10))
	for outgrows(t, w, hard, 1e9) {
		require.NoError(t, hard.Upgrade(w))
	}
	assert.Equal(t, 1, hard.Level)

	later := l.Start()
	assert.Same(t, hard.Handle.Set, later.Handle.Set)

	hard.Close()
	later.Close()
	l.store.Trim(0)
	assert.False(t, outgrows(t, w, l.Start(), 1000), "a dropped tier must be earned again")
}

func TestNoTierIsDueForAnEasyBoardOrANearDeadline(t *testing.T) {
	l, w := newLadder(t, 1<<30)
	assert.True(t, outgrows(t, w, l.Start(), 1e9))
	assert.False(t, outgrows(t, w, l.Start(), 100))

	c := l.Start()
	c.prices = []time.Duration{time.Hour, time.Hour, time.Hour}
	for limit, want := range map[time.Duration]bool{time.Second: false, 2 * time.Hour: true} {
		c.spent = time.Hour
		l.spent.Store(int64(time.Hour))
		require.NoError(t, w.StageUntil(time.Now().Add(limit), func(w *job.Worker) error {
			assert.Equal(t, want, outgrows(t, w, c, 1))
			return nil
		}))
	}
}
