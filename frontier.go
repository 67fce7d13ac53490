package npuzzle

import (
	"cmp"
	"math"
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
	push(n node) error // fails if memory runs out or the search must stop
	pop() node         // the frontier must not be empty
	len() int
}

// A priorityFrontier returns the node with the lowest f. It is the frontier of A*.
//
// Millions of nodes share a few dozen values of f, so the priority queue has one entry for each
// value. The entry's bucket holds all the nodes with that f, and breaks the ties between them: by
// the lowest h, then the lowest g, and then the newest node.
type priorityFrontier struct {
	f       func(node) cost
	queue   *priorityqueue.Queue   // of the entries that have nodes, ordered by f
	entries map[uint64]*queueEntry // by the bits of f, which hash faster than a float
	buckets *bucket.Allocator
	size    int
}

// A queueEntry holds the nodes that have one value of f.
type queueEntry struct {
	f     cost
	nodes *bucket.Bucket
}

func newPriorityFrontier(w *job.Worker, explored exploredSet, f func(node) cost) *priorityFrontier {
	byF := func(a, b any) int { return cmp.Compare(a.(*queueEntry).f, b.(*queueEntry).f) }
	return &priorityFrontier{
		f:       f,
		queue:   priorityqueue.NewWith(byF),
		entries: map[uint64]*queueEntry{},
		buckets: bucket.NewAllocator(w, explored.boards),
	}
}

func (p *priorityFrontier) len() int { return p.size }

func (p *priorityFrontier) push(n node) error {
	f := p.f(n)
	entry := p.entries[math.Float64bits(f)]
	if entry == nil {
		nodes, err := p.buckets.New()
		if err != nil {
			return err
		}
		entry = &queueEntry{f, nodes}
		p.entries[math.Float64bits(f)] = entry
	}
	if entry.nodes.Empty() {
		p.queue.Enqueue(entry)
	}
	p.size++
	return entry.nodes.Push(bucket.Node{Parent: n.parent, Move: grid.Dir(n.move), G: n.g, H: n.h})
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
	worker *job.Worker
	memory job.Reservation
}

func newQueueFrontier(w *job.Worker) *queueFrontier {
	return &queueFrontier{queue: linkedlistqueue.New(), worker: w}
}

func (q *queueFrontier) len() int { return q.queue.Size() }

func (q *queueFrontier) push(n node) error {
	if err := q.memory.Ensure(q.worker, q.len()+1, listItemBytes); err != nil {
		return err
	}
	q.queue.Enqueue(n)
	return nil
}

func (q *queueFrontier) pop() node {
	oldest, _ := q.queue.Dequeue()
	return oldest.(node)
}

// A stackFrontier returns the newest node: last in, first out.
type stackFrontier struct {
	stack  *linkedliststack.Stack
	worker *job.Worker
	memory job.Reservation
}

func newStackFrontier(w *job.Worker) *stackFrontier {
	return &stackFrontier{stack: linkedliststack.New(), worker: w}
}

func (s *stackFrontier) len() int { return s.stack.Size() }

func (s *stackFrontier) push(n node) error {
	if err := s.memory.Ensure(s.worker, s.len()+1, listItemBytes); err != nil {
		return err
	}
	s.stack.Push(n)
	return nil
}

func (s *stackFrontier) pop() node {
	newest, _ := s.stack.Pop()
	return newest.(node)
}
