// Package prune builds an automaton that rejects redundant move sequences
// (Taylor and Korf, "Pruning duplicate nodes in depth-first search", 1993).
//
// Order all sequences by length, and those of one length as in a dictionary. A
// sequence is redundant if an earlier one from the same cell has the same effect.
// The first solution of a board in that order contains no redundant sequence, or
// swapping that part would give an earlier solution. So pruning never loses it.
package prune

import (
	"context"
	"errors"
	"slices"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/nodes"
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
	return sequence(s.size()-1)<<sizeAt | moves<<cellBits | sequence(s.cell()+shape.Offset(grid.Up+grid.Dir(s.move(0))))
}

// Build returns the automaton that rejects every redundant sequence of up to
// length moves, on a shape of at most 32 cells. Its working memory comes from
// budget.
func Build(ctx context.Context, pool *crew.Pool, budget *memory.Budget, shape grid.Shape, length int) (Automaton, error) {
	found := make([][]sequence, shape.Cells())
	explore := func(w *crew.Worker, cell int) (err error) {
		if found[cell] == nil {
			lease := budget.Lease()
			defer lease.Release()
			found[cell], err = redundantFrom(shape, cell, length, lease, w)
		}
		return err
	}
	err := pool.Each(ctx, pool.Size(), len(found), explore)
	if errors.Is(err, memory.ErrLimit) { // there may be room for one search at a time
		err = pool.Each(ctx, 1, len(found), explore)
	}
	if err != nil {
		return nil, err
	}
	var a Automaton
	err = pool.Solo(ctx, func(w *crew.Worker) (err error) {
		a, err = compile(shape, found, w)
		return err
	})
	return a, err
}

// redundantFrom returns, sorted, the sequences from a cell that their last move
// makes redundant. Breadth-first search meets sequences in order, so those are
// the ones that arrive at a board already reached.
func redundantFrom(shape grid.Shape, cell, length int, lease *memory.Lease, w *crew.Worker) ([]sequence, error) {
	tiles := grid.Solved(shape, cell).Tiles
	tiles[0], tiles[cell] = tiles[cell], 0
	packing, exits := nodes.NewPacking(len(tiles)), shape.Exits()
	reached, key := nodes.NewStore(packing.Words(), lease, w.Poll), packing.Pack(tiles)
	if _, _, err := reached.Reach(key, nodes.Arrival{}); err != nil {
		return nil, err
	}
	var redundant []sequence
	for moves := exits.Onward(cell, 0); moves != 0; moves = moves.Rest() {
		redundant = append(redundant, newSequence(cell, []grid.Dir{moves.First(), moves.First().Opposite()}))
	}
	for id := nodes.ID(0); int(id) < reached.Len() && reached.Arrival(id).Depth < length; id++ {
		if id%1024 == 0 {
			if err := w.Poll(); err != nil {
				return nil, err
			}
		}
		arrival := reached.Arrival(id)
		blank := packing.Unpack(reached.Key(id), tiles)
		for moves := exits.Onward(blank, arrival.Move); moves != 0; moves = moves.Rest() {
			d, from := moves.First(), exits.To(blank, moves.First())
			copy(key, reached.Key(id))
			packing.Slide(key, tiles[from], from, blank)
			_, first, err := reached.Reach(key, nodes.Arrival{Parent: id, Move: d, Depth: arrival.Depth + 1})
			if err != nil {
				return nil, err
			}
			if !first {
				redundant = append(redundant, newSequence(cell, append(reached.Path(id), d)))
			}
		}
	}
	slices.Sort(redundant)
	return redundant, nil
}
