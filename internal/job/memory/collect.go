package memory

import (
	"runtime"
	"runtime/metrics"
	"sync"
)

// minGrowth is how much the mappings may always grow without starting a garbage collection.
const minGrowth = 64 << 20

// mapped counts the used parts of all mappings. A generation is the mappings that are made between two
// of the collections that collectIfDue starts. The current one is counted separately, because the
// runtime frees unreachable blocks some time after a collection, when new ones may already exist.
var mapped struct {
	sync.Mutex
	generation int
	young      int64 // the bytes of the current generation
	old        int64 // the bytes of all earlier generations
}

// Mapped returns the number of bytes that blocks hold outside the Go heap.
func Mapped() int64 {
	mapped.Lock()
	defer mapped.Unlock()
	return mapped.young + mapped.old
}

// addMapped counts a new mapping, and returns its generation.
func addMapped(bytes int) (generation int) {
	mapped.Lock()
	defer mapped.Unlock()
	mapped.young += int64(bytes)
	return mapped.generation
}

// removeMapped stops counting a mapping of the given generation.
func removeMapped(bytes, generation int) {
	mapped.Lock()
	defer mapped.Unlock()
	if generation == mapped.generation {
		mapped.young -= int64(bytes)
	} else {
		mapped.old -= int64(bytes)
	}
}

// collectIfDue runs the garbage collector if the mappings have grown by more than the memory that was
// live after the previous collection. That is the runtime's default rule for the heap. Without it, a
// program that allocates little else would keep the blocks of every Solver that it has dropped.
func collectIfDue() {
	liveHeap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(liveHeap)

	mapped.Lock()
	isDue := mapped.young > max(mapped.old+int64(liveHeap[0].Value.Uint64()), minGrowth)
	if isDue {
		mapped.generation++
		mapped.old += mapped.young // It falls as the unreachable blocks are freed.
		mapped.young = 0
	}
	mapped.Unlock()
	if isDue {
		runtime.GC()
	}
}
