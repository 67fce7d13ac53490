package hint

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A rejoining is a search for ways from the plan to the player's board. Undone, each is a
// way back.
type rejoining struct {
	worker *job.Worker
	exits  grid.MoveTable
	left   int // of the allowance
	way    []grid.Dir
	err    error
}

// rejoin tries every junction at one depth before any at the next, so that when the
// allowance ends, all the ways back up to some length have been seen.
func (plan *Plan) rejoin(w *job.Worker, p grid.Puzzle, junctions []junction) error {
	// Copies of the board at each junction would not fit on a large board, and walking a long
	// plan again for each depth would take too long. So what differs is noted, once.
	differences, err := plan.differences(w, p, junctions)
	if err != nil {
		return err
	}
	r := &rejoining{worker: w, exits: p.MoveTable(), left: allowance}
	board := grid.Solved(p.Shape, p.Blank)
	best := math.MaxInt
	for depth := 1; depth <= farthest && r.left > 0; depth++ {
		for i, j := range slices.Backward(junctions) {
			total := depth + len(plan.Path) - j.made
			if j.distance > depth || (depth-j.distance)%2 != 0 || total >= best {
				continue
			}
			if differences[i].search(r, &board, j.distance, depth) {
				grid.Reverse(r.way)
				plan.offer(w, r.way, j.made)
				best = total
			}
		}
	}
	return r.err
}

// A difference lists the cells where a junction's board is not the player's.
type difference struct {
	cells, tiles []uint16
	blank        int
}

func (plan *Plan) differences(w *job.Worker, p grid.Puzzle, junctions []junction) ([]difference, error) {
	differences := make([]difference, len(junctions))
	walker := newWalker(plan, p)
	for i, j := range junctions {
		for walker.made < j.made {
			if err := walker.step(w); err != nil {
				return nil, err
			}
		}
		d := &differences[i]
		d.blank = walker.board.Blank
		for cell, tile := range walker.board.Tiles {
			if int(tile) != cell {
				d.cells, d.tiles = append(d.cells, uint16(cell)), append(d.tiles, tile)
			}
		}
		if err := w.Step(0, 0); err != nil {
			return nil, err
		}
	}
	return differences, nil
}

// search looks for a way of at most depth moves from the junction to the player's board.
// It borrows a solved board.
func (d *difference) search(r *rejoining, board *grid.Puzzle, distance, depth int) bool {
	home := board.Blank
	for i, cell := range d.cells {
		board.Tiles[cell] = d.tiles[i]
	}
	board.Blank = d.blank
	r.way = r.way[:0]
	found := r.visit(board, distance, depth, 0)
	for _, cell := range d.cells {
		board.Tiles[cell] = cell
	}
	board.Blank = home
	return found
}

// visit is a depth-first search that leaves the board as it was, and a way in r.way.
func (r *rejoining) visit(board *grid.Puzzle, distance, movesLeft int, last grid.Dir) bool {
	if distance == 0 {
		return true
	}
	if distance > movesLeft || r.left <= 0 {
		return false
	}
	r.left--
	if err := r.worker.Step(1, 0); err != nil {
		r.err, r.left = err, 0
	}
	for d := range r.exits.MovesAfter(board.Blank, last).All {
		r.worker.Count(0, 1)
		r.way = append(r.way, d)
		found := r.visit(board, distance+slide(board, d), movesLeft-1, d)
		board.Move(d.Opposite())
		if found {
			return true
		}
		r.way = r.way[:len(r.way)-1]
	}
	return false
}
