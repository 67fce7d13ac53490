// Package prune builds an automaton that rejects redundant move sequences
// (Taylor and Korf, "Pruning duplicate nodes in depth-first search", 1993).
//
// Order all sequences by length, and those of one length as in a dictionary. A
// sequence is redundant if an earlier one from the same cell has the same effect.
// The first solution of a board in that order contains no redundant sequence, or
// swapping that part would give an earlier solution. So pruning never loses it.
//
// # Outline
//
//  1. From each cell, a breadth-first search lists the sequences that arrive at a
//     board which an earlier one has reached (this file).
//  2. Those are compiled into one string matcher (compile.go; Aho and Corasick,
//     "Efficient string matching", 1975).
//
// # Costs
//
// Step 1 visits every board within so many moves, which is some 2.1 times as many
// for each move more on 4x4, and 2.4 times on 5x5. A search pays one read of 16
// bytes for each board that it expands.
package prune

import (
	"errors"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/closedlist"
)

// An Automaton gives, for each state, the next state after each direction from
// Up to Down, or Rejected. A search with the blank on cell c starts in state c.
// Moves off the board are rejected too.
type Automaton [][4]int32

// Rejected stands for a move that need not be tried.
const Rejected = -1

// StateBytes is the memory that a state takes.
const StateBytes = 16

// A sequence is a starting cell and some moves. Lesser numbers are shorter.
type sequence uint64

const (
	cellBits = 5
	moveBits = 2
	sizeAt   = 56
)

func (s sequence) cell() int      { return int(s % (1 << cellBits)) }
func (s sequence) size() int      { return int(s >> sizeAt) }
func (s sequence) move(i int) int { return int(s >> (cellBits + moveBits*i) % (1 << moveBits)) }

func newSequence(cell int, moves []grid.Dir) sequence {
	s := sequence(len(moves))<<sizeAt | sequence(cell)
	for i, d := range moves {
		s |= sequence(d-grid.Up) << (cellBits + moveBits*i)
	}
	return s
}

// tail returns s without its first move.
func (s sequence) tail(shape grid.Shape) sequence {
	moves := s % (1 << sizeAt) >> (cellBits + moveBits)
	cell := s.cell() + shape.Offset(grid.Up+grid.Dir(s.move(0)))
	return sequence(s.size()-1)<<sizeAt | moves<<cellBits | sequence(cell)
}

// Build returns the automaton that rejects every redundant sequence of up to length
// moves, on a shape of at most 32 cells. It reserves the memory of the automaton.
func Build(w *job.Worker, shape grid.Shape, length int) (Automaton, error) {
	return build(w, shape, rule{length: length})
}

// BuildStrict is Build for a search that must lose no shortest solution. Its automaton rejects a
// sequence only if a shorter one has the same effect.
func BuildStrict(w *job.Worker, shape grid.Shape, length int) (Automaton, error) {
	return build(w, shape, rule{length: length, strict: true})
}

// A rule says which sequences count as redundant.
type rule struct {
	length int
	strict bool
}

func build(w *job.Worker, shape grid.Shape, r rule) (a Automaton, err error) {
	err = w.Stage(func(w *job.Worker) error {
		redundant, err := listRedundant(w, shape, r)
		if err == nil {
			a, err = compile(w, shape, redundant)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return a, w.Reserve(StateBytes * int64(len(a)))
}

// listRedundant returns the redundant sequences from each cell, and reserves their memory.
func listRedundant(w *job.Worker, shape grid.Shape, r rule) ([][]sequence, error) {
	lists := make([][]sequence, shape.Cells())
	// A few cells at a time, so that w can answer for each list soon after it is made.
	for first, atOnce := 0, w.Pool().Workers(); first < len(lists); {
		count := min(atOnce, len(lists)-first)
		err := w.ForEach(count, count, func(w *job.Worker, i int) (err error) {
			lists[first+i], err = redundantFrom(w, shape, first+i, r)
			return err
		})
		if errors.Is(err, job.ErrMemoryLimit) && atOnce > 1 {
			atOnce = 1 // there may be room for one search at a time
			continue
		}
		for ; err == nil && count > 0; first, count = first+1, count-1 {
			err = w.Reserve(job.SizeOf[sequence](cap(lists[first])))
		}
		if err != nil {
			return nil, err
		}
	}
	return lists, nil
}

// redundantFrom returns, sorted, the sequences from a cell that their last move
// makes redundant. Breadth-first search meets sequences in order, so those are
// the ones that arrive at a board already reached.
func redundantFrom(w *job.Worker, shape grid.Shape, cell int, r rule) ([]sequence, error) {
	tiles := grid.Solved(shape, cell).Tiles
	tiles[0], tiles[cell] = tiles[cell], 0
	exits := shape.MoveTable()
	packing := closedlist.NewPacking(len(tiles))
	key := packing.Pack(tiles)
	reached := closedlist.NewList(w, packing.Words())
	defer reached.Free()
	if _, _, err := reached.Add(key, closedlist.Edge{}); err != nil {
		return nil, err
	}
	redundant, err := job.Grow(w, []sequence{}, 4)
	if err != nil {
		return nil, err
	}
	for d := range exits.MovesAfter(cell, 0).All {
		redundant = append(redundant, newSequence(cell, []grid.Dir{d, d.Opposite()}))
	}
	for id := closedlist.ID(0); int(id) < reached.Len() && reached.Edge(id).Depth < r.length; id++ {
		if id%1024 == 0 {
			if err := w.Step(0, 0); err != nil {
				return nil, err
			}
		}
		if redundant, err = job.Grow(w, redundant, 4); err != nil {
			return nil, err
		}
		arrival := reached.Edge(id)
		blank := packing.Unpack(reached.Key(id), tiles)
		for d := range exits.MovesAfter(blank, arrival.Move).All {
			from := exits.To(blank, d)
			copy(key, reached.Key(id))
			packing.Slide(key, tiles[from], from, blank)
			met, first, err := reached.Add(key, closedlist.Edge{Parent: id, Move: d, Depth: arrival.Depth + 1})
			if err != nil {
				return nil, err
			}
			if !first && (!r.strict || reached.Edge(met).Depth <= arrival.Depth) {
				redundant = append(redundant, newSequence(cell, append(reached.Path(id), d)))
			}
		}
	}
	slices.Sort(redundant)
	return redundant, nil
}
