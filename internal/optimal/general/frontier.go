package general

import (
	"container/heap"
	"math"

	"github.com/npuzzle/npuzzle/internal/job"
)

// A frontier returns its nodes in order of f. Of those with the same f, it prefers a low h, and then the newest.
type frontier struct {
	nodeWords int
	hShift    uint // an h that is shifted right by this much nearly always fits in hBits

	buckets bucketHeap        // those that have nodes
	byRank  map[int64]*bucket // the same
	recent  [1024]*bucket     // a direct-mapped cache in front of the map
	spare   [][]uint64        // empty chunks of the largest size
	bytes   int64             // the memory of the buckets and the chunks
}

// A bucket is a stack of the nodes that have one rank. It grows by chunks, so it never copies them.
type bucket struct {
	rank int64 // f, followed by hBits for h
	top  []uint64
	full [][]uint64
}

const hBits = 5

// The sizes of chunks, which start small because with some costs most nodes have an f of their own.
const minChunkNodes, maxChunkWords = 2, 1 << 12

// bucketBytes is an upper bound on the memory of an empty bucket, with its places in the heap and the map.
const bucketBytes = 160

func (b *bucket) f() int64 { return b.rank >> hBits }

// minF returns the lowest f in the frontier, or the largest int64 if it is empty.
func (q *frontier) minF() int64 {
	if len(q.buckets) == 0 {
		return math.MaxInt64
	}
	return q.buckets[0].f()
}

func (q *frontier) push(n node, f int64) {
	rank := f<<hBits | min((f-n.g())>>(q.hShift%64), 1<<hBits-1)
	cached := &q.recent[uint64(rank)%uint64(len(q.recent))]
	if *cached == nil || (*cached).rank != rank {
		*cached = q.bucketFor(rank)
	}
	b := *cached
	if len(b.top) == cap(b.top) {
		q.addChunk(b)
	}
	end := len(b.top)
	b.top = b.top[:end+len(n)]
	node(b.top[end:]).set(n)
}

// bucketFor returns the bucket of a rank, and creates it if there is none.
func (q *frontier) bucketFor(rank int64) *bucket {
	b := q.byRank[rank]
	if b == nil {
		b = &bucket{rank: rank}
		q.byRank[rank], q.bytes = b, q.bytes+bucketBytes
		heap.Push(&q.buckets, b)
	}
	return b
}

func (q *frontier) largestChunk() int {
	return max(maxChunkWords/q.nodeWords, minChunkNodes) * q.nodeWords
}

func (q *frontier) addChunk(b *bucket) {
	if b.top != nil {
		b.full = append(b.full, b.top)
	}
	words := min(max(4*cap(b.top), minChunkNodes*q.nodeWords), q.largestChunk())
	if last := len(q.spare) - 1; last >= 0 && words == q.largestChunk() {
		b.top, q.spare = q.spare[last], q.spare[:last]
		return
	}
	b.top, q.bytes = make([]uint64, 0, words), q.bytes+chunkBytes(words)
}

func chunkBytes(words int) int64 { return job.SizeOf[uint64](words) + job.SizeOf[[]uint64](2) }

// pop appends up to count of the first nodes to nodes. It leaves those whose f is limit or more.
func (q *frontier) pop(nodes []uint64, count int, limit int64) []uint64 {
	for want := count * q.nodeWords; want > 0 && q.minF() < limit; {
		b := q.buckets[0]
		rest := max(len(b.top)-want, 0)
		nodes, want = append(nodes, b.top[rest:]...), want-(len(b.top)-rest)
		if b.top = b.top[:rest]; rest == 0 {
			q.dropChunk(b)
		}
	}
	return nodes
}

// dropChunk removes the empty chunk from the first bucket, and that bucket if it has no other.
func (q *frontier) dropChunk(b *bucket) {
	if cap(b.top) == q.largestChunk() {
		q.spare = append(q.spare, b.top)
	} else {
		q.bytes -= chunkBytes(cap(b.top))
	}
	if last := len(b.full) - 1; last >= 0 {
		b.top, b.full[last], b.full = b.full[last], nil, b.full[:last]
		return
	}
	heap.Pop(&q.buckets)
	delete(q.byRank, b.rank)
	q.recent[uint64(b.rank)%uint64(len(q.recent))], q.bytes = nil, q.bytes-bucketBytes
}

// A bucketHeap implements heap.Interface, with the lowest rank first.
type bucketHeap []*bucket

func (h bucketHeap) Len() int           { return len(h) }
func (h bucketHeap) Less(i, j int) bool { return h[i].rank < h[j].rank }
func (h bucketHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *bucketHeap) Push(b any)        { *h = append(*h, b.(*bucket)) }

func (h *bucketHeap) Pop() any {
	last := len(*h) - 1
	b := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return b
}
