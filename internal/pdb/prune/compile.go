package prune

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// unset marks a move that no sequence in the trie takes.
const unset = -2

var newState = [4]int32{unset, unset, unset, unset}

// compile returns the automaton that rejects any path containing one of the
// sequences listed for each cell. It is Aho and Corasick's string matcher, with
// a root for each cell.
func compile(w *job.Worker, shape grid.Shape, redundant [][]sequence) (Automaton, error) {
	trie, err := job.Grow(w, Automaton{}, shape.Cells())
	if err != nil {
		return nil, err
	}
	for range shape.Cells() {
		trie = append(trie, newState)
	}
	for _, sequences := range redundant {
		for i, s := range sequences {
			if i%1024 == 0 {
				if err := w.Step(0, 0); err != nil {
					return nil, err
				}
			}
			// A sequence adds nothing if it is rejected without its first move.
			tail := s.tail(shape)
			if _, covered := slices.BinarySearch(redundant[tail.cell()], tail); covered {
				continue
			}
			if trie, err = job.Grow(w, trie, s.size()); err != nil {
				return nil, err
			}
			trie = trie.insert(s)
		}
	}
	return trie.complete(w, shape)
}

func (a Automaton) insert(s sequence) Automaton {
	state, last := s.cell(), s.size()-1
	for i := range last {
		if a[state][s.move(i)] == unset {
			a[state][s.move(i)] = int32(len(a))
			a = append(a, newState)
		}
		state = int(a[state][s.move(i)])
	}
	a[state][s.move(last)] = Rejected
	return a
}

// complete turns a trie into an automaton. Where the trie has no move, a state
// does what its fallback does: the state of its longest proper suffix. States
// are renumbered shallowest first, which keeps the busiest together in the cache.
func (a Automaton) complete(w *job.Worker, shape grid.Shape) (Automaton, error) {
	type pending struct{ node, fallback int32 }
	if err := w.Reserve(job.SizeOf[pending](len(a)) + StateBytes*int64(len(a))); err != nil {
		return nil, err
	}
	queue := make([]pending, shape.Cells(), len(a))
	for cell := range queue {
		queue[cell].node = int32(cell)
	}
	done := make(Automaton, len(a))
	for state := 0; state < len(queue); state++ {
		if state%4096 == 0 {
			if err := w.Step(0, 0); err != nil {
				return nil, err
			}
		}
		for move, child := range a[queue[state].node] {
			next := done[queue[state].fallback][move]
			if state < shape.Cells() {
				next = Rejected
				if cell, ok := shape.Step(state, grid.Up+grid.Dir(move)); ok {
					next = int32(cell)
				}
			}
			switch child {
			case unset:
			case Rejected:
				next = Rejected
			default:
				queue = append(queue, pending{child, next})
				next = int32(len(queue) - 1)
			}
			done[state][move] = next
		}
	}
	return done, nil
}
