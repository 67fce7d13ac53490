package npuzzle

import (
	"github.com/npuzzle/npuzzle/internal/job"
)

// An Expansion is a board that a textbook search is about to expand: to ask for its
// successors. The goal is never expanded. Together the expansions of a graph search form a
// tree, and those of IDA* a tree for each iteration.
type Expansion struct {
	// Board is to read during the call of Trace, not to change or keep.
	Board *Board
	// Number counts the search's expansions from 1. Parent is the Number of the one that
	// generated this board, or 0 for the start.
	Number, Parent int64
	// Move leads here from the parent. It is 0 for the start.
	Move Move
	// G is the moves made, and H the heuristic's estimate, with any weight. A search that
	// takes no heuristic has an H of 0.
	G, H int
	// Bound is that of IDA* in this iteration, and otherwise 0.
	Bound int
	// Frontier is how many boards are waiting, now that this one is not. For IDA* it is the depth.
	Frontier int64
}

// A tracer tells a Solver's Trace of one search.
type tracer struct {
	trace   func(Expansion)
	count   int64
	numbers []int64 // of the latest expansion, by nodeID
}

// tell reports a node that the search's board shows.
func (t *tracer) tell(s *search, id nodeID, n node, waiting int) (err error) {
	t.count++
	e := Expansion{
		Board:    s.board,
		Number:   t.count,
		Move:     n.move,
		G:        n.g,
		H:        saturate(s.weighted(n.h)),
		Bound:    saturate(s.bound),
		Frontier: int64(waiting),
	}
	if n.g > 0 {
		e.Parent = t.numbers[n.parent]
	}
	if int(id) == len(t.numbers) {
		if t.numbers, err = job.Grow(s.worker, t.numbers, 1); err != nil {
			return err
		}
		t.numbers = t.numbers[:id+1]
	}
	t.numbers[id] = t.count
	s.worker.Yield() // a Trace may wait for a person
	t.trace(e)
	return nil
}
