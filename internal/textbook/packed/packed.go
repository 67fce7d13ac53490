// Package packed is a faster equivalent of the root package's IDA* (Korf, "Depth-first
// iterative-deepening", 1985), for boards of up to 16 cells with no heuristic, misplaced tiles or
// Manhattan distance. It visits the same boards in the same order, and so gives the same moves
// and counts.
//
// # Outline
//
// The plain search loses most of its time to one branch that cannot be predicted:
// whether a child is within the bound. Here a board is one word, with four bits for a
// tile, and each move's effect on the word and on f is precomputed. Every child is written to
// the top of a stack, and the top is then advanced by 1 or 0 without a branch.
//
// # Costs
//
// About 30 KiB of tables, built in about ten microseconds, and then a few nanoseconds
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

	// maxDepth is more than the longest solution on 16 cells: 140 moves, on 2x8.
	maxDepth = 256
)

// A search is a board with its precomputed moves.
type search struct {
	start      node
	goal       uint64
	successors [8 * MaxCells]successors // indexed by blankState
}

type node struct {
	tiles uint64
	slack int16 // the bound minus f
	g     uint8
	blank blankState
}

// A blankState is the blank's cell and the move that took it there, packed as 8*cell + move.
// It determines which moves can follow.
type blankState uint8

func newBlankState(cell int, by grid.Dir) blankState { return blankState(8*cell) + blankState(by) }

func (s blankState) move() grid.Dir { return grid.Dir(s % 8) }

// successors lists the moves that can follow a blankState. Unused entries exceed every bound.
type successors struct {
	count int
	moves [4]move
}

type move struct {
	deltaF [MaxCells]int16 // the change in f, for each tile that might move
	swap   uint64          // a 1 in the field of each of the two cells
	shift  uint8           // the position of the moving tile's field
	blank  blankState
}

// apply returns the child of n that the move generates.
func (m *move) apply(n node) node {
	tile := n.tiles >> (m.shift % 64) % MaxCells
	return node{n.tiles ^ tile*m.swap, n.slack - m.deltaF[tile], n.g + 1, m.blank}
}

// IDAStar offers the job a shortest solution of a board, using h, which must be a heuristic of
// that board. The tiles and the goal are in row order, with 0 for the blank.
func IDAStar(w *job.Worker, shape grid.Shape, tiles, goal []uint16, h *incremental.Sum) error {
	s, err := job.New[search](w)
	if err != nil {
		return err
	}
	if err := w.Reserve(job.SizeOf[stack](1)); err != nil { // iterate keeps it on the goroutine's stack
		return err
	}
	s.init(shape, tiles, goal, h)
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

// init packs the board and the goal, and precomputes the moves.
func (s *search) init(shape grid.Shape, tiles, goal []uint16, h *incremental.Sum) {
	packing := closedlist.NewPacking(MaxCells)
	pack := func(tiles []uint16) uint64 {
		var padded [MaxCells]uint16
		copy(padded[:], tiles)
		return packing.Pack(padded[:])[0]
	}
	s.start.tiles, s.goal = pack(tiles), pack(goal)
	var unused move
	for tile := range unused.deltaF {
		unused.deltaF[tile] = 2 * maxDepth
	}
	moveTable := shape.MoveTable()
	for blank, tile := range tiles {
		if tile == 0 {
			s.start.blank = newBlankState(blank, 0)
		}
		var moves [grid.Down + 1]move
		for d := range moveTable.MovesAfter(blank, 0).All {
			cell := moveTable.To(blank, d)
			moves[d] = move{swap: 1<<(4*cell) | 1<<(4*blank), shift: uint8(4 * cell), blank: newBlankState(cell, d)}
			for tile := uint16(1); int(tile) < len(tiles); tile++ {
				moves[d].deltaF[tile] = int16(1 + h.Cost(tile, blank) - h.Cost(tile, cell))
			}
		}
		for last := range grid.Down + 1 {
			next := &s.successors[newBlankState(blank, last)]
			next.moves = [4]move{unused, unused, unused, unused}
			for d := range moveTable.MovesAfter(blank, last).All {
				next.moves[next.count] = moves[d]
				next.count++
			}
		}
	}
}

type stack [4 * maxDepth]node

// push writes n at top, and returns a new top that keeps it only if it is within the bound.
func (s *stack) push(top uint, n node) uint {
	s[top%uint(len(s))] = n
	return top + uint(^uint16(n.slack)>>15)
}

// iterate runs one iteration. It returns the smallest amount by which any f exceeded the bound,
// or 0 if it has offered a solution.
func (s *search) iterate(w *job.Worker) (overshoot int, err error) {
	const stepEvery = 4096
	var (
		frontier            stack
		path                [maxDepth]blankState
		bestMiss            uint16 // the negative slack nearest to 0, which is the highest slack as a uint16
		expanded, generated int
	)
	defer func() { // the first unwritten element of path gives the greatest depth
		w.RecordFrontierSize(slices.Index(path[1:], 0))
	}()
	top := frontier.push(0, s.start)
	for top > 0 {
		top--
		n := frontier[top%uint(len(frontier))]
		next := &s.successors[n.blank%(8*MaxCells)]
		a, b, c := next.moves[0].apply(n), next.moves[1].apply(n), next.moves[2].apply(n)
		path[n.g] = n.blank
		if n.tiles == s.goal {
			w.Count(expanded, generated)
			s.offerPath(w, path[:int(n.g)+1])
			return 0, nil
		}
		if n.g == 0 { // only the start can have a fourth move
			d := next.moves[3].apply(n)
			top = frontier.push(top, d)
			bestMiss = uint16(d.slack)
		}
		top = frontier.push(top, c)
		top = frontier.push(top, b)
		top = frontier.push(top, a)
		bestMiss = max(bestMiss, uint16(a.slack), uint16(b.slack), uint16(c.slack))
		expanded++
		generated += next.count
		if expanded == stepEvery {
			if err := w.Step(expanded, generated); err != nil {
				return 0, err
			}
			expanded, generated = 0, 0
		}
	}
	return -int(int16(bestMiss)), w.Step(expanded, generated)
}

// offerPath offers the path to the goal. The plain search would not have generated the
// later siblings of the nodes on it, so they are subtracted from the count.
func (s *search) offerPath(w *job.Worker, states []blankState) {
	path := make([]grid.Dir, len(states)-1)
	for i := range path {
		path[i] = states[i+1].move()
		for _, sibling := range &s.successors[states[i]].moves {
			if sibling.blank.move() > path[i] {
				w.Count(0, -1)
			}
		}
	}
	w.Job.Offer(path)
}
