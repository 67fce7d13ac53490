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
