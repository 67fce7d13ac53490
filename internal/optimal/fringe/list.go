package fringe

import (
	"errors"
	"sync"

	"github.com/npuzzle/npuzzle/internal/job"
)

const (
	chunkSize = 512 // nodes
	maxChunks = 512

	// exhausted is the priority of a node that has no moves left, and is not part of the fringe.
	exhausted = 255
)

// A list is a fringe. The workers of one iteration fill it, and the next iteration reads it.
type list struct {
	sorted   []*node // the most promising first; set by finish
	capacity int     // the number of chunks that is reserved

	mu       sync.Mutex // guards the remaining fields while the workers run
	chunks   []*chunk
	overflow bool // some nodes did not fit
}

// A chunk holds expanded nodes, and the priority of each for the next iteration.
type chunk struct {
	nodes      [chunkSize]node
	priorities [chunkSize]uint8
	used       int
}

// chunkPool lets short searches run without allocating.
var chunkPool sync.Pool

// chunkBytes includes a chunk's share of list.sorted.
func chunkBytes() int64 { return job.SizeOf[chunk](1) + job.SizeOf[*node](chunkSize) }

// newList returns a list for the iteration after one of the given size. If that is unlikely to fit in
// memory, the list has no capacity, which saves the work of filling it.
func newList(w *job.Worker, previousSize, workers int) (*list, error) {
	const minGrowth, maxGrowth, minChunks = 4, 16, 8
	affordable := int(min(w.MemoryShare()/2/chunkBytes(), maxChunks))
	l := &list{}
	if minGrowth*previousSize/chunkSize < affordable {
		l.capacity = min(maxGrowth*previousSize/chunkSize+minChunks+workers, affordable)
	}
	err := w.Reserve(int64(l.capacity) * chunkBytes())
	if errors.Is(err, job.ErrMemoryLimit) {
		return &list{}, nil
	}
	if err != nil {
		return nil, err
	}
	return l, nil
}

// newChunk adds an empty chunk to the list. It returns nil if the list is full.
func (l *list) newChunk() *chunk {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.chunks) == l.capacity {
		l.overflow = true
		return nil
	}
	c, ok := chunkPool.Get().(*chunk)
	if !ok {
		c = new(chunk)
	}
	c.used = 0
	l.chunks = append(l.chunks, c)
	return c
}

// finish reports whether the list has all the iteration's nodes, and if so sorts them by counting.
func (l *list) finish(w *job.Worker) bool {
	w.Release(int64(l.capacity-len(l.chunks)) * chunkBytes())
	if l.capacity = len(l.chunks); l.overflow {
		return false
	}
	var starts [exhausted + 2]int32
	for _, c := range l.chunks {
		for _, priority := range c.priorities[:c.used] {
			starts[int(priority)+1]++
		}
	}
	for priority := range exhausted + 1 {
		starts[priority+1] += starts[priority]
	}
	size := starts[exhausted]
	l.sorted = make([]*node, starts[exhausted+1])
	for _, c := range l.chunks {
		for i, priority := range c.priorities[:c.used] {
			l.sorted[starts[priority]] = &c.nodes[i]
			starts[priority]++
		}
	}
	l.sorted = l.sorted[:size]
	return true
}

// free empties the list, and releases its memory. It does nothing if l is nil.
func (l *list) free(w *job.Worker) {
	if l == nil {
		return
	}
	for _, c := range l.chunks {
		chunkPool.Put(c)
	}
	w.Release(int64(l.capacity) * chunkBytes())
	l.sorted, l.chunks, l.capacity = nil, nil, 0
}

// A writer allocates space in a list for one worker.
type writer struct {
	list  *list // nil once the list is full
	chunk *chunk
}

// allocate returns the space for n nodes and their priorities, or nil if the list is full.
func (w *writer) allocate(n int) (nodes []node, priorities []uint8) {
	if w.list != nil && (w.chunk == nil || w.chunk.used+n > chunkSize) {
		if w.chunk = w.list.newChunk(); w.chunk == nil {
			w.list = nil
		}
	}
	if w.list == nil {
		return nil, nil
	}
	c := w.chunk
	c.used += n
	return c.nodes[c.used-n : c.used], c.priorities[c.used-n : c.used]
}
