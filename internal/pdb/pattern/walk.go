package pattern

// This file finds distances from scratch.
//
// A table stores only bit 1 of each distance, and bit 0 follows from the parity of the state. That is
// enough to compare two neighbouring abstract states, whose distances differ by exactly one. A distance
// is therefore found by stepping to a closer neighbour until there is none, and counting the steps.
//
// Each step waits for memory. To wait less, several walks advance together, and all the neighbours for
// their next steps are prefetched before any is read.

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A walk goes from a state to the goal.
type walk struct {
	lookup *Lookup // nil once the walk has reached the goal
	start  Entry   // its Distance is the number of steps so far
	at     position

	neighbours    [4 * MaxTiles]position
	numNeighbours int
}

// A position is an abstract state, in the table's orientation. Its Distance is right only modulo 4.
type position struct {
	Entry
	blank   uint8
	address uint64
}

// Entry returns the entry for p. It takes time proportional to the distance, so a search should call
// it once and then use [Lookup.Move].
func (l *Lookup) Entry(p *grid.Puzzle) Entry {
	walks := [1]walk{l.newWalk(p)}
	finishWalks(walks[:])
	return walks[0].start
}

// newWalk returns a walk from p.
func (l *Lookup) newWalk(p *grid.Puzzle) walk {
	w := walk{lookup: l, start: l.locate(p)}
	w.at = w.position(w.start, l.tableCell[p.Blank])
	parity := l.index.parity(w.start.occupied ^ l.pattern.Homes)
	w.at.Distance = int16(l.bits.At(w.at.address))<<1 | int16(parity)
	return w
}

// locate returns the entry for p, without its distance.
func (l *Lookup) locate(p *grid.Puzzle) (e Entry) {
	var labelAt [cellSlots]uint8
	for cell, tile := range p.Tiles {
		if home := l.tableCell[tile]; l.pattern.Homes.Has(int(home)) {
			e.occupied |= 1 << l.tableCell[cell]
			labelAt[l.tableCell[cell]] = home
		}
	}
	labels := make([]uint8, 0, MaxTiles)
	for rest := e.occupied; rest != 0; rest &= rest - 1 {
		labels = append(labels, labelAt[rest.lowest()])
	}
	e.permRank = permutationRank(labels)
	return e
}

func (w *walk) position(e Entry, blank uint8) position {
	return position{e, blank, w.lookup.offset + w.lookup.index.address(e, blank)}
}

// finishWalks takes every walk to its goal.
func finishWalks(walks []walk) {
	const maxDistance = 250 // exceeds every real distance, and ends the loop if a table is corrupt
	for distance, unfinished := 0, true; unfinished && distance < maxDistance; distance++ {
		for i := range walks {
			if walks[i].lookup != nil {
				walks[i].prefetchNeighbours()
			}
		}
		unfinished = false
		for i := range walks {
			unfinished = walks[i].lookup != nil && walks[i].step() || unfinished
		}
	}
}

// prefetchNeighbours lists the states that are one move from the walk's own.
func (w *walk) prefetchNeighbours() {
	x := w.lookup.index
	region := x.region(w.at.occupied, int(w.at.blank))
	w.numNeighbours = 0
	for d := grid.Up; d <= grid.Down; d++ {
		for movable := x.neighbours(region, d) &^ region; movable != 0; movable &= movable - 1 {
			from := movable.lowest()
			next := w.position(x.moveTile(w.at.Entry, uint8(from), uint8(from-x.shape.Offset(d))), uint8(from))
			memory.Prefetch(&w.lookup.bits[next.address/64])
			w.neighbours[w.numNeighbours] = next
			w.numNeighbours++
		}
	}
}

// step moves to a neighbour that is closer to the goal, and reports whether there was one.
func (w *walk) step() bool {
	for i := range w.neighbours[:w.numNeighbours] {
		if next := &w.neighbours[i]; next.updateDistance(w.lookup.bits.At(next.address)) < 0 {
			w.at = *next
			w.start.Distance++
			return true
		}
	}
	w.lookup = nil
	return false
}
