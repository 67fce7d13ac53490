package memory

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestDroppedBlocksAreFreedWithoutPressureOnTheHeap(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	const blockBytes = 2 * minGrowth // The blocks are never touched, so they take no real memory.
	for range 10 {
		NewBlock(blockBytes / WordBytes)
		// The collector frees a block in the background, some time after it has found it unreachable.
		require.Eventually(t, func() bool { return Mapped() <= 3*blockBytes }, 20*time.Second, time.Millisecond)
	}
	require.Eventually(t, func() bool {
		runtime.GC()
		return Mapped() == 0
	}, 20*time.Second, time.Millisecond)
}

// The blocks that a collection finds unreachable may be freed after later blocks have been allocated.
// Those later blocks must still count as growth, and not as memory that was live at the collection.
func TestGrowthDoesNotDependOnWhenOlderBlocksAreFreed(t *testing.T) {
	collections := func() uint32 {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.NumForcedGC
	}
	newBlock := func() *Block {
		b := NewBlock(2 * minGrowth / WordBytes)
		t.Cleanup(b.Free)
		return b
	}
	before := collections()
	older := newBlock()
	newBlock()
	require.Equal(t, before+1, collections())
	older.Free()
	newBlock()
	require.Equal(t, before+2, collections())
}
