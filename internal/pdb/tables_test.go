package pdb

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// specOf returns the spec of one table of the fifteen puzzle.
func specOf(partition Partition) Spec {
	return Spec{Shape: grid.Shape{Rows: 4, Cols: 4}, Partitions: []Partition{partition}}
}

var (
	small = specOf(Partition{0x001e})
	large = specOf(Partition{0xff00}) // takes seconds
)

func TestOneWaiterLeavingDoesNotFailAnother(t *testing.T) {
	w := jobtest.WorkerOn(t, job.NewPool(1, 1<<30)) // nothing is built until it waits
	s := NewStore(w.Pool(), "")
	leaver, stayer := s.join(small), s.join(small)
	assert.Same(t, leaver.entry, stayer.entry)
	leaver.Release()
	hold, err := s.Get(w, small)
	require.NoError(t, err)
	assert.Same(t, stayer.entry, hold.entry, "the build was not shared")
	assert.Len(t, hold.Set.Views, 1)
}

func TestABuildStopsWithItsLastWaiter(t *testing.T) {
	host := job.NewPool(2, 1<<30)
	s, mapped := NewStore(host, ""), memory.Mapped()
	ctx, cancel := context.WithCancel(t.Context())
	var building *entry
	listener := func(r job.Report) {
		if r.Total > 0 && ctx.Err() == nil {
			assert.Less(t, r.Done, r.Total)
			s.mu.Lock()
			defer s.mu.Unlock()
			building = s.entries[large.Key()]
			cancel()
		}
	}
	_, err := host.Run(ctx, job.Options{OnReport: listener}, func(w *job.Worker) error {
		_, err := s.Get(w, large)
		return err
	})
	require.ErrorIs(t, err, context.Canceled)
	select {
	case <-building.ended:
	default:
		t.Fatal("Get returned while the build was still running")
	}
	require.ErrorIs(t, building.err, context.Canceled)
	assert.Empty(t, s.entries)
	assert.Zero(t, host.MemoryUsed())
	assert.Equal(t, mapped, memory.Mapped(), "its memory waits for a collection")
}

func TestOnlyIdleSetsGiveWay(t *testing.T) {
	const limit = 8 << 20
	w := jobtest.WorkerOn(t, job.NewPool(2, limit))
	s := NewStore(w.Pool(), "")
	hold, err := s.Get(w, small)
	require.NoError(t, err)
	s.Trim(0)
	require.ErrorIs(t, w.Reserve(limit), job.ErrMemoryLimit)
	hold.Release()
	s.Trim(w.Pool().MemoryUsed())
	assert.Len(t, s.entries, 1)
	require.NoError(t, w.Reserve(limit))
	assert.Empty(t, s.entries)
}
