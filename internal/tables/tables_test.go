package tables

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/pattern"
)

var fifteen = grid.Shape{Rows: 4, Cols: 4}

func newStore(limit int64) *Store {
	return NewStore(crew.NewPool(runtime.GOMAXPROCS(0)), memory.NewBudget(limit), "")
}

func ignore(Status) {}

func (s *Store) used() int64 { return s.budget.Limit() - s.budget.Free() }

func TestEveryBoardHasTiersThatCoverItsTiles(t *testing.T) {
	for cols := 2; cols <= 5; cols++ {
		for rows := cols; rows*cols <= pattern.MaxCells; rows++ {
			shape := grid.Shape{Rows: rows, Cols: cols}
			for home := range shape.Cells() {
				specs := tiers(shape, home)
				require.NotEmpty(t, specs)
				for _, spec := range specs {
					require.LessOrEqual(t, len(spec.Partitions), MaxViews)
					require.LessOrEqual(t, len(slices.Concat(spec.Partitions...)), MaxLookups)
					for _, partition := range spec.Partitions {
						covered := pattern.Cells(1) << home
						for _, homes := range partition {
							require.True(t, homes != 0 && homes&covered == 0 && homes.Len() <= pattern.MaxTiles, spec)
							covered |= homes
						}
						require.Equal(t, shape.Cells(), covered.Len(), spec)
					}
				}
			}
		}
	}
}

func TestOneWaiterLeavingDoesNotFailAnother(t *testing.T) {
	s, spec := newStore(1<<30), tiers(fifteen, 0)[1]
	leaver := s.join(spec)
	stayer := s.join(spec)
	assert.Same(t, leaver.entry, stayer.entry)
	leaver.Release()
	hold, err := s.Get(t.Context(), spec, ignore)
	require.NoError(t, err)
	assert.Same(t, stayer.entry, hold.entry, "the build was not shared")
	assert.Len(t, hold.Views, 2)
}

func TestABuildStopsWithItsLastWaiter(t *testing.T) {
	s := newStore(1 << 30)
	ctx, cancel := context.WithCancel(t.Context())
	var building *entry
	_, err := s.Get(ctx, tiers(fifteen, 0)[2], func(status Status) {
		assert.Less(t, status.Done, status.Total)
		building = s.entries[tiers(fifteen, 0)[2].key()]
		cancel()
	})
	require.ErrorIs(t, err, context.Canceled)
	_, running := <-building.ended
	assert.False(t, running)
	require.ErrorIs(t, building.err, context.Canceled)
	assert.Empty(t, s.entries)
	assert.Zero(t, s.used())
}

func TestOnlyIdleSetsGiveWay(t *testing.T) {
	s := newStore(8 << 20)
	hold, err := s.Get(t.Context(), tiers(fifteen, 0)[0], ignore)
	require.NoError(t, err)
	s.Trim(0)
	require.ErrorIs(t, s.budget.Lease().Grow(8<<20), memory.ErrLimit)
	hold.Release()
	s.Trim(s.used())
	assert.Len(t, s.entries, 1)
	require.NoError(t, s.budget.Lease().Grow(8<<20))
	assert.Empty(t, s.entries)
}

func TestClimbing(t *testing.T) {
	s := newStore(100 << 20) // too little to build the top tier
	hard := s.Climb(t.Context(), fifteen, 0)
	defer hard.End()
	require.NoError(t, hard.Spend(10))
	for hard.Spend(1e9) != nil {
		require.NoError(t, hard.Up(t.Context(), ignore))
	}
	assert.Equal(t, 1, hard.level)

	later := s.Climb(t.Context(), fifteen, 0)
	defer later.End()
	assert.Same(t, hard.Set(), later.Set())
}

func TestNoTierIsDueForAnEasyBoardOrANearDeadline(t *testing.T) {
	s := newStore(1 << 30)
	require.ErrorIs(t, s.Climb(t.Context(), fifteen, 0).Spend(1e9), ErrOutgrown)
	require.NoError(t, s.Climb(t.Context(), fifteen, 0).Spend(100))

	ctx, cancel := context.WithTimeout(t.Context(), time.Microsecond)
	defer cancel()
	require.NoError(t, s.Climb(ctx, fifteen, 0).Spend(1e9))
}

// BenchmarkBuild makes each tier of the fifteen and twenty-four puzzles.
func BenchmarkBuild(b *testing.B) {
	for _, shape := range []grid.Shape{fifteen, {Rows: 5, Cols: 5}} {
		for level, spec := range tiers(shape, 0) {
			b.Run(fmt.Sprintf("size=%v/tier=%d", shape, level+1), func(b *testing.B) {
				for b.Loop() {
					s := newStore(1 << 30)
					_, err := s.Get(b.Context(), spec, ignore)
					require.NoError(b, err)
					b.ReportMetric(float64(s.used())/(1<<20), "MiB")
				}
			})
		}
	}
}
