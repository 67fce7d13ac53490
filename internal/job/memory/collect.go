package memory

import (
	"runtime"
	"runtime/metrics"
	"sync"
)

// minGrowth is how much the mappings may always grow without starting a garbage collection.
const minGrowth = 64 << 20

// mapped counts the used parts of all mappings.
var mapped struct {
	sync.Mutex
	bytes  int64
	lowest int64 // the lowest value of bytes since collectIfDue last started a collection
}

// Mapped returns the number of bytes that blocks hold outside the Go heap.
func Mapped() int64 {
	mapped.Lock()
	defer mapped.Unlock()
	return mapped.bytes
}

// addMapped adds bytes, which may be negative, to the total size of the mappings.
func addMapped(bytes int64) {
	mapped.Lock()
	defer mapped.Unlock()
	mapped.bytes += bytes
	mapped.lowest = min(mapped.lowest, mapped.bytes)
}

// collectIfDue runs the garbage collector if the mappings have grown by more than the memory that was
// live after the previous collection. That is the runtime's default rule for the heap. Without it, a
// program that allocates little else would keep the blocks of every Solver that it has dropped.
func collectIfDue() {
	liveHeap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(liveHeap)

	mapped.Lock()
	isDue := mapped.bytes-mapped.lowest > max(mapped.lowest+int64(liveHeap[0].Value.Uint64()), minGrowth)
	if isDue {
		mapped.lowest = mapped.bytes // It falls as the unreachable blocks are freed.
	}
	mapped.Unlock()
	if isDue {
		runtime.GC()
	}
}
