package job

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGrowReservesTheWholeCapacity(t *testing.T) {
	pool := NewPool(1, 1<<20)
	_, err := pool.Run(t.Context(), Options{}, func(w *Worker) (err error) {
		for items := []int64(nil); ; items = append(items, 1) {
			if items, err = Grow(w, items, 1); err != nil {
				return err
			}
			require.EqualValues(t, 8*cap(items), pool.MemoryUsed())
		}
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
}

func TestSizeOfRoundsALargeObjectUpToWholePages(t *testing.T) {
	for _, count := range []int{4096, 4097, 10000, 1 << 20} {
		allocated := cap(append([]uint64(nil), make([]uint64, count)...))
		assert.Equal(t, 8*int64(allocated), SizeOf[uint64](count))
	}
}

func TestFreeingReleasesWhatAllocatingReserved(t *testing.T) {
	pool := NewPool(1, 1<<20)
	_, err := pool.Run(t.Context(), Options{}, func(w *Worker) error {
		items, err := Make[int32](w, 10_000)
		require.NoError(t, err)
		assert.Len(t, items, 10_000)
		assert.EqualValues(t, 40<<10, pool.MemoryUsed())
		items, err = Grow(w, items, 1)
		require.NoError(t, err)
		Free(w, items)
		assert.Zero(t, pool.MemoryUsed())

		block, err := w.NewBlock(100)
		require.NoError(t, err)
		assert.EqualValues(t, 800, pool.MemoryUsed())
		w.FreeBlock(block)
		w.FreeBlock(block)
		w.FreeBlock(nil)
		assert.Zero(t, pool.MemoryUsed())

		_, err = New[[3]int64](w)
		assert.EqualValues(t, 24, pool.MemoryUsed())
		return err
	})
	require.NoError(t, err)
	assertIdle(t, pool)
}

func TestAllocationBeyondTheLimitFails(t *testing.T) {
	pool := NewPool(1, 100)
	_, err := pool.Run(t.Context(), Options{}, func(w *Worker) error {
		_, err := Make[byte](w, 101)
		assert.ErrorIs(t, err, ErrMemoryLimit)
		_, err = New[[101]byte](w)
		assert.ErrorIs(t, err, ErrMemoryLimit)
		_, err = w.NewBlock(13)
		assert.ErrorIs(t, err, ErrMemoryLimit)
		assert.Zero(t, pool.MemoryUsed())
		return new(CallStack).Ensure(w, 0, 16)
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
}

func TestCallStackLimitsTheDepth(t *testing.T) {
	depth := 0
	_, err := NewPool(1, 1<<30).Run(t.Context(), Options{}, func(w *Worker) error {
		for stack := new(CallStack); ; depth++ {
			if err := stack.Ensure(w, depth, 16); err != nil {
				return err
			}
		}
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
	assert.ErrorContains(t, err, fmt.Sprintf("at most %d moves deep", depth))
}

func TestReuseTakesNoItemUntilItIsReserved(t *testing.T) {
	taken := 0
	items := &sync.Pool{New: func() any {
		taken++
		return new([60]byte)
	}}
	_, err := NewPool(1, 100).Run(t.Context(), Options{}, func(w *Worker) error {
		_, err := Reuse[[60]byte](w, items)
		require.NoError(t, err)
		_, err = Reuse[[60]byte](w, items)
		return err
	})
	require.ErrorIs(t, err, ErrMemoryLimit)
	assert.Equal(t, 1, taken)
}
