package npuzzle

import (
	"cmp"
	"unsafe"

	"github.com/emirpasic/gods/queues/linkedlistqueue"
	"github.com/emirpasic/gods/queues/priorityqueue"
	"github.com/emirpasic/gods/stacks/linkedliststack"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/bucket"
)

// A frontier, or open list, holds the nodes that have been generated and not yet expanded.
// The order in which it returns them is what makes one graph search differ from another.
type frontier interface {
	push(n node)
	pop() node // the frontier must not be empty
	len() int
}

// A priorityFrontier returns the node with the lowest f. It is the frontier of A*.
//
// Millions of nodes share a few dozen values of f, so the priority queue has one entry for each
// value. The entry's bucket holds all the nodes with that f, and breaks the ties between them: by
// the lowest h, then the lowest g, and then the newest node.
type priorityFrontier struct {
	search  *search
	f       func(node) cost
	queue   *priorityqueue.Queue // of the entries that have nodes, ordered by f
	entries map[cost]*queueEntry // by f
	recent  [64]*queueEntry      // a direct-mapped cache in front of the map
	buckets *bucket.Allocator
	size    int
}

// A queueEntry holds the nodes that have one value of f.
type queueEntry struct {
	f     cost
	nodes *bucket.Bucket
}

func newPriorityFrontier(s *search, f func(node) cost) *priorityFrontier {
	byF := func(a, b any) int { return cmp.Compare(a.(*queueEntry).f, b.(*queueEntry).f) }
	return &priorityFrontier{
		search:  s,
		f:       f,
		queue:   priorityqueue.NewWith(byF),
		entries: map[cost]*queueEntry{},
		buckets: bucket.NewAllocator(s.worker, s.explored.boards),
	}
}

func (p *priorityFrontier) len() int { return p.size }

func (p *priorityFrontier) push(n node) {
	entry := p.entryFor(min(p.f(n), maxEstimate)) // Under a huge weight, all nodes tie and h decides.
	if entry.nodes.Empty() {
		p.queue.Enqueue(entry)
	}
	p.size++
	p.search.check(entry.nodes.Push(bucket.Node{Parent: n.parent, Move: grid.Dir(n.move), G: n.g, H: n.h}))
}

// entryFor returns the entry for a value of f, and creates it if there is none.
func (p *priorityFrontier) entryFor(f cost) *queueEntry {
	recent := &p.recent[uint64(f)%uint64(len(p.recent))]
	if *recent != nil && (*recent).f == f {
		return *recent
	}
	if p.entries[f] == nil {
		nodes, err := p.buckets.New()
		p.search.check(err)
		p.entries[f] = &queueEntry{f, nodes}
	}
	*recent = p.entries[f]
	return *recent
}

func (p *priorityFrontier) pop() node {
	head, _ := p.queue.Peek()
	nodes := head.(*queueEntry).nodes
	n := nodes.Pop()
	if nodes.Empty() {
		p.queue.Dequeue()
	}
	p.size--
	return node{parent: n.Parent, move: Move(n.Move), g: n.G, h: n.H}
}

// listItemBytes is the size of a node in a gods linked list: the node, an interface and a link.
const listItemBytes = int64(unsafe.Sizeof(node{}) + 3*unsafe.Sizeof(uintptr(0)))

// A queueFrontier returns the oldest node: first in, first out.
type queueFrontier struct {
	queue  *linkedlistqueue.Queue
	search *search
	memory job.Reservation
}

func newQueueFrontier(s *search) *queueFrontier {
	return &queueFrontier{queue: linkedlistqueue.New(), search: s}
}

func (q *queueFrontier) len() int { return q.queue.Size() }

func (q *queueFrontier) push(n node) {
	q.search.check(q.memory.Ensure(q.search.worker, q.len()+1, listItemBytes))
	q.queue.Enqueue(n)
}

func (q *queueFrontier) pop() node {
	oldest, _ := q.queue.Dequeue()
	return oldest.(node)
}

// A stackFrontier returns the newest node: last in, first out.
type stackFrontier struct {
	stack  *linkedliststack.Stack
	search *search
	memory job.Reservation
}

func newStackFrontier(s *search) *stackFrontier {
	return &stackFrontier{stack: linkedliststack.New(), search: s}
}

func (s *stackFrontier) len() int { return s.stack.Size() }

func (s *stackFrontier) push(n node) {
	s.search.check(s.memory.Ensure(s.search.worker, s.len()+1, listItemBytes))
	s.stack.Push(n)
}

func (s *stackFrontier) pop() node {
	newest, _ := s.stack.Pop()
	return newest.(node)
}
