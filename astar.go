package npuzzle

import (
	"context"
	"errors"
	"fmt"

	"github.com/emirpasic/gods/queues/priorityqueue"
)

// AStar returns a shortest solution of b, by A* with [LinearConflict] and the
// default settings of a [Solver]. It suits the eight puzzle and easy fifteen
// puzzles; where it runs out of memory, use [Solve].
func AStar(b *Board) (Solution, error) {
	defer trimDefault()
	solution, err := defaultSolver.AStar(context.Background(), b, LinearConflict)
	if errors.Is(err, ErrMemoryLimit) {
		err = fmt.Errorf("%w; Solve finds a shortest solution in far less", err)
	}
	return solution, err
}

// AStar runs the textbook A* on one thread. It always expands the open board
// with the least f = g + h, where g counts the moves made and h is the
// heuristic's estimate. The solution is a shortest one if h never overestimates,
// consistent or not. Moves and counts are the same on every run.
//
// It keeps every board that it expands, about 40 bytes each for the fifteen
// puzzle, and returns [ErrMemoryLimit] when they outgrow MaxMemory.
func (s *Solver) AStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.textbook(ctx, b, h, aStar)
}

func aStar(s *search) (Moves, error) {
	closed := newClosedSet(s)
	open := newOpenList(s)
	// The board is solvable, so the open list cannot run dry before the goal.
	for at, next := open.start(), edge(0); ; at, next = open.pop() {
		// A board met before is skipped, unless this way to it is shorter, as it can
		// be when h is inconsistent. Checking now, and not when the board was
		// generated, spares the check for the many boards that are never popped.
		id, better, err := closed.enter(next, at.g)
		if err != nil {
			return nil, err
		}
		if !better {
			continue
		}
		s.ruleOutBelow(at.f)
		if s.atGoal(at.estimate) {
			return movesOf(closed.Path(id)), nil
		}
		if !s.countExpansion() {
			return nil, s.err
		}
		blank := s.board.blank
		for moves := s.exits.Onward(blank, closed.Arrival(id).Move); moves != 0; moves = moves.Rest() {
			s.generated++
			estimate := s.after(at.estimate, s.exits.To(blank, moves.First()))
			if err := open.push(newEdge(id, moves.First()), at, estimate); err != nil {
				return nil, err
			}
		}
	}
}

// An openList holds the boards that await expansion.
//
// Millions of boards share a few dozen ranks, so the priority queue orders a
// bucket for each rank and not the boards themselves. It stays tiny, and an open
// board costs four bytes and no allocation.
type openList struct {
	*search
	buckets map[rank]*bucket

	// Each bucket that is not empty is in one of these. A* dives through buckets
	// that it fills and empties at once; those come in order, and skip the queue.
	queue *priorityqueue.Queue
	dive  []*bucket // the best last
}

// A rank is a board's g and its unweighted estimate, which together settle f.
type rank struct{ g, estimate int }

type bucket struct {
	rank
	f     int
	stack []edge
	below [4]*bucket // where children went lately, by estimate, to spare the map
}

// compare puts the least f first, and among equals the board that seems nearer the goal.
func (b *bucket) compare(other *bucket) int {
	if b.f != other.f {
		return b.f - other.f
	}
	return b.estimate - other.estimate
}

func newOpenList(s *search) *openList {
	queue := priorityqueue.NewWith(func(a, b any) int { return a.(*bucket).compare(b.(*bucket)) })
	return &openList{search: s, buckets: map[rank]*bucket{}, queue: queue}
}

// start returns the bucket of the first board.
func (o *openList) start() *bucket { return o.newBucket(rank{0, o.estimate()}) }

func (o *openList) newBucket(r rank) *bucket {
	o.buckets[r] = &bucket{rank: r, f: r.g + o.weigh(r.estimate)}
	return o.buckets[r]
}

// push opens a child, with its estimate, of a board from the parent bucket.
func (o *openList) push(child edge, parent *bucket, estimate int) error {
	b := parent.below[estimate&3]
	if b == nil || b.estimate != estimate {
		r := rank{parent.g + 1, estimate}
		if b = o.buckets[r]; b == nil {
			b = o.newBucket(r)
		}
		parent.below[estimate&3] = b
	}
	if len(b.stack) == cap(b.stack) {
		const first, bucketBytes = 8, 160 // the bucket itself is charged with its first stack
		size := max(first, 2*len(b.stack))
		if err := o.lease.Grow(4*int64(size-len(b.stack)) + bucketBytes); err != nil {
			return err
		}
		b.stack = append(make([]edge, 0, size), b.stack...)
	}
	b.stack = append(b.stack, child)
	switch {
	case len(b.stack) > 1:
	case len(o.dive) == 0 || b.compare(o.dive[len(o.dive)-1]) < 0:
		o.dive = append(o.dive, b)
	default:
		o.queue.Enqueue(b)
	}
	return nil
}

// pop removes the newest board of the best bucket.
func (o *openList) pop() (*bucket, edge) {
	head, _ := o.queue.Peek()
	best, _ := head.(*bucket)
	if top := len(o.dive) - 1; top >= 0 && (best == nil || o.dive[top].compare(best) < 0) {
		if best = o.dive[top]; len(best.stack) == 1 {
			o.dive = o.dive[:top]
		}
	} else if len(best.stack) == 1 {
		o.queue.Dequeue()
	}
	last := len(best.stack) - 1
	next := best.stack[last]
	best.stack = best.stack[:last]
	return best, next
}
