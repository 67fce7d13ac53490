package prune

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A trie stores a set of sequences. Node c is the root for the sequences that start on cell c. For each
// move, a node holds the index of a child, Rejected if a sequence ends with that move, or noChild.
type trie []transitions

// noChild marks a move with which no sequence in the trie continues.
const noChild = -2

var emptyNode = transitions{noChild, noChild, noChild, noChild}

// compile returns the automaton that rejects every path that contains a redundant sequence, given the
// sorted list of those sequences for each starting cell. It is the Aho-Corasick string matcher, except
// that it has one root per cell.
func compile(w *job.Worker, shape grid.Shape, redundant [][]sequence) (Automaton, error) {
	t, err := job.Grow(w, trie{}, shape.Cells())
	if err != nil {
		return nil, err
	}
	for range shape.Cells() {
		t = append(t, emptyNode)
	}
	for _, sequences := range redundant {
		for i, s := range sequences {
			if i%pollInterval == 0 {
				if err := w.Step(0, 0); err != nil {
					return nil, err
				}
			}
			// A sequence whose tail is redundant will be rejected anyway.
			tail := s.tail(shape)
			if _, found := slices.BinarySearch(redundant[tail.cell()], tail); found {
				continue
			}
			if t, err = job.Grow(w, t, s.length()); err != nil {
				return nil, err
			}
			t = t.insert(s)
		}
	}
	return t.automaton(w, shape)
}

// insert adds s to the trie and returns the updated trie. It appends fewer than s.length() nodes.
func (t trie) insert(s sequence) trie {
	node, last := s.cell(), s.length()-1
	for i := range last {
		if t[node][s.move(i)] == noChild {
			t[node][s.move(i)] = int32(len(t))
			t = append(t, emptyNode)
		}
		node = int(t[node][s.move(i)])
	}
	t[node][s.move(last)] = Rejected
	return t
}

// automaton converts the trie into an automaton. Where a node has no child for a move, it takes the
// transition of its failure state, which is the state for the longest proper suffix of the node's path
// that is in the trie. States are numbered in breadth-first order, which keeps the most frequently used
// ones together in the CPU cache.
func (t trie) automaton(w *job.Worker, shape grid.Shape) (Automaton, error) {
	a, err := job.Make[transitions](w, len(t))
	if err != nil {
		return nil, err
	}
	// queue[state] gives the trie node that the state comes from, and its failure state.
	type queued struct{ node, failure int32 }
	queue, err := job.Make[queued](w, len(t))
	if err != nil {
		return nil, err
	}
	queue = queue[:shape.Cells()]
	for cell := range queue {
		queue[cell].node = int32(cell)
	}
	for state := 0; state < len(queue); state++ {
		if state%pollInterval == 0 {
			if err := w.Step(0, 0); err != nil {
				return nil, err
			}
		}
		fallback := a[queue[state].failure]
		if state < shape.Cells() {
			fallback = rootFallback(shape, state)
		}
		for move, child := range t[queue[state].node] {
			switch child {
			case noChild:
				a[state][move] = fallback[move]
			case Rejected:
				a[state][move] = Rejected
			default:
				a[state][move] = int32(len(queue))
				queue = append(queue, queued{node: child, failure: fallback[move]})
			}
		}
	}
	return a, nil
}

// rootFallback returns the default transitions for the root of cell, which has no failure state.
// Each legal move leads to the root of the neighbouring cell.
func rootFallback(shape grid.Shape, cell int) (fallback transitions) {
	for move := range fallback {
		fallback[move] = Rejected
		if next, ok := shape.Step(cell, grid.Up+grid.Dir(move)); ok {
			fallback[move] = int32(next)
		}
	}
	return fallback
}
