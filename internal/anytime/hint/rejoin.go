package hint

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// rejoin searches for paths from p to the junctions, and offers each solution that is shorter than
// the previous one. It tries every junction at one depth before it tries any at the next, so when it
// reaches the node limit, it has considered all paths up to some length.
func (plan *Plan) rejoin(w *job.Worker, p grid.Puzzle, junctions []junction) error {
	diffs, err := plan.diffs(w, p, junctions)
	if err != nil {
		return err
	}
	s := &search{worker: w, moveTable: p.MoveTable(), board: grid.Solved(p.Shape, p.Blank), nodesLeft: maxExpanded}
	bestLength := math.MaxInt
	for depth := 1; depth <= maxDepth && s.nodesLeft > 0; depth++ {
		for i, j := range slices.Backward(junctions) {
			// Each move changes the distance by one, so a path's length has the parity of the distance.
			feasible := j.distance <= depth && (depth-j.distance)%2 == 0
			length := depth + len(plan.Path) - j.index
			if feasible && length < bestLength && s.run(&diffs[i], j.distance, depth) {
				grid.Reverse(s.path)
				plan.offer(w, s.path, j.index)
				bestLength = length
			}
		}
	}
	return s.err
}

// A diff stores a junction's board as the cells in which it differs from the player's board. Full
// copies of a large board would take too much memory, and replaying a long plan at each depth would
// take too much time.
type diff struct {
	cells []uint16
	tiles []uint16 // the tile on each of those cells, labelled as in a cursor
	blank int
}

// diffs returns the diff between p and each junction.
func (plan *Plan) diffs(w *job.Worker, p grid.Puzzle, junctions []junction) ([]diff, error) {
	diffs := make([]diff, len(junctions))
	c := newCursor(plan, p)
	for i, j := range junctions {
		for c.index < j.index {
			if err := c.advance(w); err != nil {
				return nil, err
			}
		}
		d := &diffs[i]
		d.blank = c.board.Blank
		for cell, tile := range c.board.Tiles {
			if int(tile) != cell {
				d.cells, d.tiles = append(d.cells, uint16(cell)), append(d.tiles, tile)
			}
		}
		if err := w.Step(0, 0); err != nil {
			return nil, err
		}
	}
	return diffs, nil
}

// A search runs depth-limited searches from junctions to the player's board. It searches in that
// direction so that all the junctions share one goal. The player needs the inverse of the path found.
type search struct {
	worker    *job.Worker
	moveTable grid.MoveTable
	board     grid.Puzzle // labelled as in a cursor, and solved between runs
	nodesLeft int         // how many more nodes may be expanded
	path      []grid.Dir  // the moves from the junction to board
	err       error       // the worker's error, if it stopped the search
}

// run reports whether it found a path of at most depth moves from a junction to the player's board.
// If so, the path is in s.path.
func (s *search) run(start *diff, distance, depth int) bool {
	playerBlank := s.board.Blank
	for i, cell := range start.cells {
		s.board.Tiles[cell] = start.tiles[i]
	}
	s.board.Blank = start.blank

	s.path = s.path[:0]
	found := s.visit(distance, depth, 0)

	for _, cell := range start.cells {
		s.board.Tiles[cell] = cell
	}
	s.board.Blank = playerBlank
	return found
}

// visit searches depth-first from s.board, which was reached by the move last and has the given
// Manhattan distance. It restores the board before it returns, but keeps a successful path in s.path.
func (s *search) visit(distance, movesLeft int, last grid.Dir) bool {
	if distance == 0 {
		return true
	}
	if distance > movesLeft || s.nodesLeft <= 0 {
		return false
	}
	s.nodesLeft--
	if err := s.worker.Step(1, 0); err != nil {
		s.err, s.nodesLeft = err, 0
	}
	for d := range s.moveTable.MovesAfter(s.board.Blank, last).All {
		s.worker.Count(0, 1)
		s.path = append(s.path, d)
		found := s.visit(distance+applyMove(&s.board, d), movesLeft-1, d)
		s.board.Move(d.Opposite())
		if found {
			return true
		}
		s.path = s.path[:len(s.path)-1]
	}
	return false
}
