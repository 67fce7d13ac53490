// Package bucket stores the frontier nodes that have the same f, and breaks the ties between them.
// The frontier's priority queue orders the buckets; see frontier.go in the root package.
//
// Nodes with the same g and h differ only in their parent and their move, which fit in four bytes.
// Such nodes share a stack, and a bucket is a sorted list of stacks (Burns, Hatem, Leighton and
// Ruml, "Implementing fast heuristic search code", 2012).
//
// A bucket knows which nodes will be popped next, so it also asks the closed list to prefetch
// the memory that their duplicate tests will read. That does not affect the order.
//
// # Costs
//
// A node takes four bytes and no allocation of its own. Pop takes constant time. So does Push,
// except that the first node of a stack inserts that stack into the sorted list.
package bucket

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/closedlist"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Node is a node of the frontier. The start has a G of 0, and no Parent or Move.
type Node struct {
	Parent closedlist.ID
	Move   grid.Dir
	G, H   int64
}

// An edge is a node's parent and move, packed as 4*parent + move.
type edge uint32

func edgeOf(n Node) edge { return edge(n.Parent)*4 + edge(n.Move-grid.Up)%4 }

func (e edge) parent() closedlist.ID { return closedlist.ID(e / 4) }
func (e edge) move() grid.Dir        { return grid.Up + grid.Dir(e%4) }

// A key identifies a stack.
type key struct{ g, h int64 }

// before reports whether nodes with the key k are popped before those with another.
func (k key) before(other key) bool { return k.h < other.h || k.h == other.h && k.g < other.g }

// A stack holds the nodes that have one g and one h, with the newest last.
type stack struct {
	key
	edges []edge
}

// An Allocator makes the buckets of one frontier, and keeps their stacks for reuse.
// All nodes with the same G and H must be pushed to the same bucket.
type Allocator struct {
	worker *job.Worker
	closed *closedlist.Explored
	stacks map[key]*stack
	cache  [64][8]*stack // a direct-mapped cache in front of the map, indexed by g and h
	lastH  int64         // of the node that was popped last
}

// NewAllocator returns an allocator for nodes whose parents are in the closed list.
func NewAllocator(w *job.Worker, closed *closedlist.Explored) *Allocator {
	return &Allocator{worker: w, closed: closed, stacks: map[key]*stack{}}
}

// indexBytes is an upper bound on what it takes to list a bucket or a stack in a map and in a
// sorted list or queue, whose spare capacity is up to as large as their contents.
const indexBytes = 96

// New returns an empty bucket. Its error is that of [job.Worker.Reserve].
func (a *Allocator) New() (*Bucket, error) {
	if err := a.worker.Reserve(job.SizeOf[Bucket](1) + indexBytes); err != nil {
		return nil, err
	}
	return &Bucket{allocator: a}, nil
}

// stackFor returns the stack for a key, and creates it if there is none.
func (a *Allocator) stackFor(k key) (*stack, error) {
	if a.stacks[k] == nil {
		if err := a.worker.Reserve(job.SizeOf[stack](1) + indexBytes); err != nil {
			return nil, err
		}
		a.stacks[k] = &stack{key: k}
	}
	return a.stacks[k], nil
}

// A Bucket returns its nodes in order of the lowest H, then the lowest G, and then the newest.
type Bucket struct {
	allocator *Allocator
	stacks    []*stack // those that are not empty, with the next to be popped last
}

// Empty reports whether the bucket has no nodes.
func (b *Bucket) Empty() bool { return len(b.stacks) == 0 }

// Push adds a node. Its error is that of [job.Worker.Reserve].
func (b *Bucket) Push(n Node) (err error) {
	a, k := b.allocator, key{n.G, n.H}
	cached := &a.cache[uint(n.G)%64][uint(n.H)%8]
	s := *cached
	if s == nil || s.key != k {
		if s, err = a.stackFor(k); err != nil {
			return err
		}
		*cached = s
	}
	if len(s.edges) == cap(s.edges) {
		if s.edges, err = job.Grow(a.worker, s.edges, 1); err != nil {
			return err
		}
	}
	if n.H < a.lastH { // a child that is nearer the goal is usually popped next
		a.closed.PrefetchChild(n.Parent, n.Move)
	}
	if len(s.edges) == 0 {
		b.insert(s)
	}
	s.edges = append(s.edges, edgeOf(n))
	return nil
}

// insert adds a stack to the sorted list. In A* its place is usually at or near the end.
func (b *Bucket) insert(s *stack) {
	if len(b.stacks) == 0 || s.before(b.stacks[len(b.stacks)-1].key) {
		b.stacks = append(b.stacks, s)
		return
	}
	i, _ := slices.BinarySearchFunc(b.stacks, s.key, func(other *stack, k key) int {
		if k.before(other.key) {
			return -1
		}
		return 1
	})
	b.stacks = slices.Insert(b.stacks, i, s)
}

// Pop removes and returns the first node. The bucket must not be empty.
func (b *Bucket) Pop() Node {
	a, s := b.allocator, b.stacks[len(b.stacks)-1]
	left := len(s.edges) - 1
	newest := s.edges[left]
	s.edges = s.edges[:left]
	if left == 0 {
		b.stacks = b.stacks[:len(b.stacks)-1]
	} else {
		// The duplicate test of a node needs its parent's board, so that is fetched earlier still.
		const lookahead = 3
		a.closed.PrefetchBoard(s.edges[max(left-lookahead, 0)].parent())
		a.closed.PrefetchChild(s.edges[left-1].parent(), s.edges[left-1].move())
	}
	a.lastH = s.h
	if s.g == 0 {
		return Node{H: s.h}
	}
	return Node{Parent: newest.parent(), Move: newest.move(), G: s.g, H: s.h}
}
