package npuzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/emirpasic/gods/queues/priorityqueue"

	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/nodes"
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
// It keeps every board that it generates, about 35 bytes each for the fifteen
// puzzle, and returns [ErrMemoryLimit] when they outgrow MaxMemory.
func (s *Solver) AStar(ctx context.Context, b *Board, h Heuristic) (Solution, error) {
	return s.textbook(ctx, b, h, aStar)
}

func aStar(s *search) (Moves, error) {
	board := s.board
	packing := nodes.NewPacking(len(board.cells))
	reached := nodes.NewStore(packing.Words(), s.lease, s.poll)
	open := newOpenList(s.lease)
	key := packing.Pack(board.cells)

	// offer opens the board if it is new, or opens it again if this way to it is
	// shorter, which even a closed board may need when h is inconsistent.
	offer := func(by nodes.Arrival, estimate int) error {
		id, better, err := reached.Reach(key, by)
		if !better {
			return err
		}
		return open.push(id, rank{by.Depth, estimate}, by.Depth+s.weigh(estimate))
	}

	if err := offer(nodes.Arrival{}, s.estimate()); err != nil {
		return nil, err
	}
	for {
		// The board is solvable, so the list cannot run dry before the goal.
		id, at, f := open.pop()
		arrival := reached.Arrival(id)
		if arrival.Depth < at.g {
			continue // it has been opened again since
		}
		copy(key, reached.Key(id))
		board.blank = packing.Unpack(key, board.cells)
		s.ruleOutBelow(f)
		if s.atGoal(at.estimate) {
			return movesOf(reached.Path(id)), nil
		}
		if !s.countExpansion() {
			return nil, s.err
		}
		blank := board.blank
		for _, exit := range s.exits[blank] {
			if exit.Dir == arrival.Move.Opposite() {
				continue
			}
			s.generated++
			from := int(exit.Cell)
			tile := board.moveBlank(from)
			packing.Slide(key, tile, from, blank)
			err := offer(nodes.Arrival{Parent: id, Move: exit.Dir, Depth: at.g + 1}, s.slid(at.estimate, tile, from, blank))
			if err != nil {
				return nil, err
			}
			packing.Slide(key, tile, blank, from)
			board.moveBlank(blank)
		}
	}
}

// An openList holds the boards that await expansion.
//
// Millions of boards share a few dozen ranks, so the priority queue orders a
// bucket for each rank and not the boards themselves. It stays tiny, and a board
// costs four bytes and no allocation.
type openList struct {
	queue   *priorityqueue.Queue // of the buckets that are not empty
	buckets map[rank]*bucket
	lease   *memory.Lease
}

// A rank is a board's g and its unweighted estimate, which together settle f.
type rank struct{ g, estimate int }

type bucket struct {
	rank
	f     int
	stack []nodes.ID
}

const bucketBytes = 128 // with its places in the map and the queue

func newOpenList(lease *memory.Lease) *openList {
	// Among equal f, the board that seems nearer the goal goes first.
	byPromise := func(x, y any) int {
		a, b := x.(*bucket), y.(*bucket)
		return cmp.Or(cmp.Compare(a.f, b.f), cmp.Compare(a.estimate, b.estimate))
	}
	return &openList{priorityqueue.NewWith(byPromise), map[rank]*bucket{}, lease}
}

func (o *openList) push(id nodes.ID, at rank, f int) error {
	b := o.buckets[at]
	if b == nil {
		if err := o.lease.Grow(bucketBytes); err != nil {
			return err
		}
		b = &bucket{rank: at, f: f}
		o.buckets[at] = b
	}
	if len(b.stack) == cap(b.stack) {
		more := len(b.stack) + 8
		if err := o.lease.Grow(4 * int64(more)); err != nil {
			return err
		}
		b.stack = slices.Grow(b.stack, more)
	}
	if len(b.stack) == 0 {
		o.queue.Enqueue(b)
	}
	b.stack = append(b.stack, id)
	return nil
}

// pop removes the newest board of the best bucket.
func (o *openList) pop() (id nodes.ID, at rank, f int) {
	best, _ := o.queue.Peek()
	b := best.(*bucket)
	last := len(b.stack) - 1
	id, b.stack = b.stack[last], b.stack[:last]
	if last == 0 {
		o.queue.Dequeue()
	}
	return id, b.rank, b.f
}
