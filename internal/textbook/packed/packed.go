// Package packed is the faster twin of the textbook IDA*, for the classic experiments:
// no heuristic, misplaced tiles or Manhattan distance, unweighted, on up to 16 cells. It
// visits the same boards in the same order, and so has the same moves and counts (Korf,
// "Depth-first iterative-deepening", 1985).
//
// # Outline
//
// The plain search loses most of its time to one branch that cannot be predicted:
// whether a child is within the bound. Here a board is one word, with four bits for a
// tile, and all that a move does to it and to f is worked out in advance. Every child
// is written to a stack, and the stack grows by one or by nothing.
//
// # Costs
//
// About 30 KiB of tables, made in some ten microseconds, and then a few nanoseconds
// for each board generated.
package packed

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/closedlist"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

const (
	// MaxCells is the size of the largest board.
	MaxCells = 16

	// maxDepth is beyond the longest solution on 16 cells: 140 moves, on 2x8.
	maxDepth = 256
)

// A search is a board with its moves worked out in advance.
type search struct {
	start      node
	goal       uint64
	successors [8 * MaxCells]successors // by arrival
}

type node struct {
	tiles   uint64
	slack   int16 // the bound less f
	g       uint8
	arrival arrival
}

// An arrival is the blank's cell, times eight, plus the move that took it there.
type arrival uint8

func newArrival(cell int, by grid.Dir) arrival { return arrival(8*cell) + arrival(by) }

func (a arrival) move() grid.Dir { return grid.Dir(a % 8) }

// successors lists the moves that can follow an arrival, and pads them with dead ends.
type successors struct {
	count int
	moves [4]move
}

type move struct {
	rise    [MaxCells]int16 // of f, by the tile that moves
	swap    uint64          // a 1 in the place of each of the two cells
	shift   uint8           // to the tile's place
	arrival arrival
}

// from returns the child of n.
func (m *move) from(n node) node {
	tile := n.tiles >> (m.shift % 64) % MaxCells
	return node{n.tiles ^ tile*m.swap, n.slack - m.rise[tile], n.g + 1, m.arrival}
}

// IDAStar offers the job a shortest solution of a board, under a heuristic of that
// board. The tiles and the goal are listed cell by cell, with the blank as 0.
func IDAStar(w *job.Worker, shape grid.Shape, tiles, goal []uint16, h *incremental.Sum) error {
	if err := w.Reserve(job.SizeOf[search](1) + job.SizeOf[stack](1)); err != nil {
		return err
	}
	s := newSearch(shape, tiles, goal, h)
	estimate := h.Start()
	for bound := estimate; ; {
		w.Job.RaiseBound(bound)
		s.start.slack = int16(bound - estimate)
		overshoot, err := s.iterate(w)
		if err != nil || overshoot == 0 {
			return err
		}
		bound += overshoot
	}
}

func newSearch(shape grid.Shape, tiles, goal []uint16, h *incremental.Sum) *search {
	packing := closedlist.NewPacking(MaxCells)
	pack := func(tiles []uint16) uint64 {
		var padded [MaxCells]uint16
		copy(padded[:], tiles)
		return packing.Pack(padded[:])[0]
	}
	s := &search{start: node{tiles: pack(tiles)}, goal: pack(goal)}
	var deadEnd move
	for tile := range deadEnd.rise {
		deadEnd.rise[tile] = 2 * maxDepth
	}
	exits := shape.MoveTable()
	for blank, tile := range tiles {
		if tile == 0 {
			s.start.arrival = newArrival(blank, 0)
		}
		var moves [grid.Down + 1]move
		for d := range exits.MovesAfter(blank, 0).All {
			cell := exits.To(blank, d)
			moves[d] = move{swap: 1<<(4*cell) | 1<<(4*blank), shift: uint8(4 * cell), arrival: newArrival(cell, d)}
			for tile := uint16(1); int(tile) < len(tiles); tile++ {
				moves[d].rise[tile] = int16(1 + h.Cost(tile, blank) - h.Cost(tile, cell))
			}
		}
		for last := range grid.Down + 1 {
			next := &s.successors[newArrival(blank, last)]
			next.moves = [4]move{deadEnd, deadEnd, deadEnd, deadEnd}
			for d := range exits.MovesAfter(blank, last).All {
				next.moves[next.count] = moves[d]
				next.count++
			}
		}
	}
	return s
}

type stack [4 * maxDepth]node

// push writes n at top, and returns a new top that keeps it only if it is within the bound.
func (s *stack) push(top uint, n node) uint {
	s[top%uint(len(s))] = n
	return top + uint(^uint16(n.slack)>>15)
}

// iterate makes one iteration. It returns the least by which any f passed the bound,
// or 0 if it has offered a solution.
func (s *search) iterate(w *job.Worker) (overshoot int, err error) {
	const stepEvery = 4096
	var (
		waiting             stack
		path                [maxDepth]arrival
		nearest             uint16 // as unsigned, the greatest slack is the least overshoot
		expanded, generated int
	)
	defer func() { // the path has been written as deep as the search has been
		w.RecordFrontierSize(slices.Index(path[1:], 0))
	}()
	top := waiting.push(0, s.start)
	for top > 0 {
		top--
		n := waiting[top%uint(len(waiting))]
		next := &s.successors[n.arrival%(8*MaxCells)]
		a, b, c := next.moves[0].from(n), next.moves[1].from(n), next.moves[2].from(n)
		path[n.g] = n.arrival
		if n.tiles == s.goal {
			w.Count(expanded, generated)
			s.retrace(w, path[:int(n.g)+1])
			return 0, nil
		}
		if n.g == 0 { // only the start can have a fourth move
			d := next.moves[3].from(n)
			top = waiting.push(top, d)
			nearest = uint16(d.slack)
		}
		top = waiting.push(top, c)
		top = waiting.push(top, b)
		top = waiting.push(top, a)
		nearest = max(nearest, uint16(a.slack), uint16(b.slack), uint16(c.slack))
		expanded++
		generated += next.count
		if expanded == stepEvery {
			if err := w.Step(expanded, generated); err != nil {
				return 0, err
			}
			expanded, generated = 0, 0
		}
	}
	return -int(int16(nearest)), w.Step(expanded, generated)
}

// retrace offers the path to the goal. The plain search would never have come to the
// later siblings along it, so they are taken off the count.
func (s *search) retrace(w *job.Worker, arrivals []arrival) {
	path := make([]grid.Dir, len(arrivals)-1)
	for i := range path {
		path[i] = arrivals[i+1].move()
		for _, sibling := range &s.successors[arrivals[i]].moves {
			if sibling.arrival.move() > path[i] {
				w.Count(0, -1)
			}
		}
	}
	w.Job.Offer(path)
}
