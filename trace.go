package npuzzle

import "github.com/npuzzle/npuzzle/internal/job"

// An Expansion describes a node that a textbook search is about to expand, that is, to generate
// the successors of. The goal is never expanded. The expansions of a graph search form one tree,
// and those of IDA* form a tree for each iteration.
type Expansion struct {
	// Board is the node's board. It is valid only during the call of Trace, and must not be changed.
	Board *Board
	// Number counts the search's expansions from 1. Parent is the Number of the expansion that
	// generated this node, or 0 for the start.
	Number, Parent int64
	// Move is the move from the parent, or 0 for the start.
	Move Move
	// G is the cost of the moves made, and H is the heuristic's estimate, including any weight.
	// H is 0 in a search that takes no heuristic.
	G, H int
	// Bound is IDA*'s bound on G + H in this iteration, or 0 in the other searches.
	Bound int
	// Frontier is the number of nodes left in the frontier. For IDA* it is the depth.
	Frontier int64
}

// A tracer reports the expansions of one search to a Solver's Trace function.
type tracer struct {
	trace   func(Expansion)
	count   int64
	numbers []int64 // by nodeID, the Number of its latest expansion
}

// report calls the Trace function for n, whose board is the search's board.
func (t *tracer) report(s *search, id nodeID, n node, frontierSize int) (err error) {
	t.count++
	e := Expansion{
		Board:    s.board,
		Number:   t.count,
		Move:     n.move,
		G:        costToInt(n.g),
		H:        clampToInt(s.heuristic.weighted(n.h)),
		Bound:    clampToInt(s.bound),
		Frontier: int64(frontierSize),
	}
	if n.move != 0 {
		e.Parent = t.numbers[n.parent]
	}
	if int(id) == len(t.numbers) {
		if t.numbers, err = job.Grow(s.worker, t.numbers, 1); err != nil {
			return err
		}
		t.numbers = t.numbers[:id+1]
	}
	t.numbers[id] = t.count
	s.worker.Pause(func() { t.trace(e) }) // Trace may block, for example until the user presses a key
	return nil
}
