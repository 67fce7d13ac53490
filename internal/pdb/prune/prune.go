// Package prune builds a finite automaton that rejects redundant move sequences, so that a depth-first
// search can avoid most duplicate boards without storing any.
//
// Sort all move sequences by length, and those of equal length lexicographically. A sequence is
// redundant if an earlier sequence from the same cell has the same effect on the board. The first
// solution of a board in this order contains no redundant sequence, because replacing that part with
// its earlier equivalent would give an earlier solution. Pruning therefore keeps an optimal solution.
//
// # Papers
//
//   - Taylor and Korf, "Pruning duplicate nodes in depth-first search", 1993.
//   - Aho and Corasick, "Efficient string matching", 1975.
//
// # Outline
//
//  1. From each cell, a breadth-first search lists the sequences that lead to a board which an earlier
//     sequence has already reached (redundant.go).
//  2. These sequences are compiled into one Aho-Corasick string matcher (compile.go).
//
// # Costs
//
// Step 1 visits every board within the maximum sequence length. Each additional move multiplies their
// number by about 2.1 on 4x4, and by 2.4 on 5x5. A search that uses the automaton reads 16 bytes of it
// for each board that it expands.
package prune

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// An Automaton is a transition table: a[state][d-grid.Up] is the state after a move in direction d, or
// Rejected. A search that begins with the blank on cell c starts in state c. Moves off the board are
// rejected too.
type Automaton []transitions

// transitions holds the successors of one state, for the directions from Up to Down.
type transitions = [numDirs]int32

const numDirs = 4

// Rejected is the transition for a move that a search should skip.
const Rejected = -1

// StateBytes is the size of one state of an Automaton.
const StateBytes = 16

// Build returns the automaton that rejects every redundant sequence of up to maxLength moves. The shape
// must have at most 32 cells. The automaton's memory stays reserved on w.
func Build(w *job.Worker, shape grid.Shape, maxLength int) (Automaton, error) {
	return build(w, shape, rule{maxLength: maxLength})
}

// BuildStrict is like Build, but for a search that must find every optimal solution. Its automaton
// rejects a sequence only if a strictly shorter one has the same effect. It misses some such sequences,
// because the breadth-first search extends only the first of the shortest paths to each board.
func BuildStrict(w *job.Worker, shape grid.Shape, maxLength int) (Automaton, error) {
	return build(w, shape, rule{maxLength: maxLength, strict: true})
}

// A rule defines which sequences are redundant.
type rule struct {
	maxLength int  // longer sequences are not examined
	strict    bool // an equivalent of equal length does not make a sequence redundant
}

func build(w *job.Worker, shape grid.Shape, r rule) (a Automaton, err error) {
	err = w.Stage(func(w *job.Worker) error {
		redundant, err := listRedundant(w, shape, r)
		if err != nil {
			return err
		}
		a, err = compile(w, shape, redundant)
		return err
	})
	if err != nil {
		return nil, err
	}
	// The end of the stage released all its reservations, but the automaton outlives it.
	return a, w.Reserve(job.SizeOf[transitions](len(a)))
}
