package hint

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// The limits of rejoin. They do not apply to the paths of at most Radius moves, which a scan finds.
const (
	maxDepth     = 48      // the longest path to a junction, in moves
	maxJunctions = 256     // if there are more, only the nearest are kept
	maxExpanded  = 100_000 // the limit on nodes expanded, for all junctions together
)

// A junction is a board on the plan that is close to the player's board.
type junction struct {
	index    int // the number of the plan's moves that lead to it
	distance int // its Manhattan distance from the player's board
}

// rejoin searches for paths of more than Radius moves from p to the junctions, and offers each solution
// that is shorter than bestLength and than the previous one. It tries every junction at one depth
// before it tries any at the next, so when it reaches the node limit, it has considered all paths up to
// some length.
func (plan *Plan) rejoin(w *job.Worker, p grid.Puzzle, junctions []junction, bestLength int) error {
	diffs, err := plan.diffs(w, p, junctions)
	if err != nil {
		return err
	}
	board, nodesLeft := grid.Solved(p.Shape, p.Blank), maxExpanded
	s := &search{moveTable: p.MoveTable(), board: &board, expand: func(children int) bool {
		if nodesLeft == 0 {
			return false
		}
		nodesLeft--
		if err = w.Step(1, children); err != nil {
			nodesLeft = 0
		}
		return true
	}}
	for depth := Radius + 1; depth <= maxDepth && nodesLeft > 0; depth++ {
		for i, j := range slices.Backward(junctions) {
			// Each move changes the distance by one, so a path's length has the parity of the distance.
			feasible := j.distance <= depth && (depth-j.distance)%2 == 0
			length := depth + len(plan.path) - j.index
			if !feasible || length >= bestLength {
				continue
			}
			if prefix, found := s.runFrom(&diffs[i], j.distance, depth); found {
				plan.offer(w, route{prefix, j.index})
				bestLength = length
			}
		}
	}
	return err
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

// A search runs depth-limited searches from boards on the plan to the player's board. It searches in
// that direction so that all the searches share one goal.
type search struct {
	moveTable grid.MoveTable
	board     *grid.Puzzle            // labelled as in a cursor
	expand    func(children int) bool // reports whether the search may expand one more node
	path      []grid.Dir              // the moves made on board in this run
}

// runFrom is like run, but starts from a junction. s.board must be solved, and is solved afterwards.
func (s *search) runFrom(start *diff, distance, depth int) (prefix []grid.Dir, found bool) {
	playerBlank := s.board.Blank
	for i, cell := range start.cells {
		s.board.Tiles[cell] = start.tiles[i]
	}
	s.board.Blank = start.blank

	prefix, found = s.run(distance, depth)

	for _, cell := range start.cells {
		s.board.Tiles[cell] = cell
	}
	s.board.Blank = playerBlank
	return prefix, found
}

// run looks for a path of at most depth moves from the player's board to s.board, which has the given
// Manhattan distance.
func (s *search) run(distance, depth int) (prefix []grid.Dir, found bool) {
	s.path = s.path[:0]
	if !s.visit(distance, depth, 0) {
		return nil, false
	}
	prefix = slices.Clone(s.path)
	grid.Reverse(prefix)
	return prefix, true
}

// visit searches depth-first from s.board, which was reached by the move last and has the given
// Manhattan distance. It restores the board before it returns, but keeps a successful path in s.path.
func (s *search) visit(distance, movesLeft int, last grid.Dir) bool {
	if distance == 0 {
		return true
	}
	moves := s.moveTable.MovesAfter(s.board.Blank, last)
	if distance > movesLeft || !s.expand(moves.Len()) {
		return false
	}
	for d := range moves.All {
		s.path = append(s.path, d)
		found := s.visit(distance+applyMove(s.board, d), movesLeft-1, d)
		s.board.Move(d.Opposite())
		if found {
			return true
		}
		s.path = s.path[:len(s.path)-1]
	}
	return false
}
