// Package beam finds short solutions, with no proof, on boards of up to 128x128 cells.
//
// Beam search is breadth-first search that keeps only the best boards at each
// depth. Its time is the width times the length of the solution, and each doubling
// of the width shortens that by up to a percent. What matters more is how boards
// are ranked, which package network has learnt.
//
// # Outline
//
//  1. Score each child of the layer, from its parent's score (this file).
//  2. Choose the best, as many as the time left allows (choose.go, pace.go). On a large
//     board, or at a stall, favour those whose blank heads for work left undone (tactic.go, pull.go).
//  3. Make their boards, less those lately seen, which Zobrist hashing finds (layer.go).
//  4. At the goal, retrace the path (history.go). A large board is solved a line at a time, and
//     a beam that runs out of time or memory is finished by rote (solve.go).
//
// # Costs
//
// A board takes two bytes a cell and some 80 more, and half a byte for each depth.
package beam

import (
	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// MaxCells is the size of the largest board.
const MaxCells = network.MaxCells

// An outcome is how a run ended.
type outcome int

const (
	solved    outcome = iota // the moves solve the board
	stalled                  // the score stopped falling; the moves lead to the best board seen
	cutOff                   // time or memory ran out; the moves lead to the best board of the last layer
	phaseOver                // the moves end a phase that is not the last
	tooLong                  // no board in the beam could be solved within the limit
)

// A run is one search, on a board of one shape.
type run struct {
	*terrain
	worker   *job.Worker
	limit    int // the longest solution wanted
	patience int // depths without a better score
	pace     *pace
	pull     pull

	layer      layer
	candidates []candidate
	gains      network.Gains // of one board
	history    history
	recording  *Recording // or nil
}

func (r *run) search() ([]grid.Dir, outcome, error) {
	var record struct {
		score       int64
		depth, slot int
	}
	for depth := 0; depth-record.depth < r.patience; depth++ {
		best := r.layer.best
		if r.recording == nil { // the network must learn to do without
			if over, err := r.pull.update(r.worker, &r.layer, depth-record.depth); over || err != nil {
				return r.history.path(depth, best), phaseOver, err
			}
		}
		likely := EstimateLength(r.Shape, int(r.layer.nodes[best].distance))
		width := r.pace.width(&r.layer, min(likely, r.limit-depth))
		if width == 0 {
			return r.history.path(depth, best), cutOff, nil
		}
		goal, err := r.generate(r.limit - depth - 1)
		switch {
		case err != nil:
			return r.history.path(depth, best), cutOff, err
		case goal != noEdge:
			r.recording.end(goal)
			return append(r.history.path(depth, goal.slot()), goal.move()), solved, nil
		case len(r.candidates) == 0:
			return nil, tooLong, nil
		}
		chosen := choose(r.candidates, width)
		if err := r.advance(chosen); err != nil {
			return r.history.path(depth, best), cutOff, err
		}
		if r.layer.boards == 0 {
			break
		}
		r.pace.note(len(chosen), r.layer.boards)
		if score := r.layer.nodes[r.layer.best].score; score < record.score {
			record.score, record.depth, record.slot = score, depth+1, r.layer.best
		}
	}
	return r.history.path(record.depth, record.slot), stalled, nil
}

// stepEvery is a number of boards that takes well under a millisecond.
const stepEvery = 128

// generate lists the children that could be solved in the moves left. It returns
// the edge to the goal, or noEdge.
func (r *run) generate(movesLeft int) (goal edge, err error) {
	r.candidates = r.candidates[:0]
	base := r.layer.nodes[r.layer.best].score + r.pull.on(r.layer.nodes[r.layer.best].spots)
	gains := &r.gains
	for slot := range r.layer.nodes {
		n := &r.layer.nodes[slot]
		if n.moves == 0 {
			continue
		}
		board := r.layer.board(slot)
		r.scorer.Gains(board, int(n.blank), n.moves, gains)
		for moves := n.moves; moves != 0; moves = moves.Rest() {
			d := moves.First()
			from := int(n.blank) + r.PlaceStep[d%8]
			before, after := &r.ways[board[from]], &r.ways[board[from]+r.WayStep[d%8]]
			distance := int(n.distance) + int(after.distance-before.distance)
			if distance == 0 {
				return edgeOf(slot, d), nil
			}
			if distance > movesLeft {
				continue
			}
			urgency := int64(r.places[from+int(before.home)].urgency)
			gain := gains[d%8] + int32((after.cost-before.cost)*urgency>>urgencyBits)
			rank := n.score + int64(gain) + r.pull.on(n.after(from)) - base
			r.candidates = append(r.candidates, candidate{int32(rank >> rankShift), gain, edgeOf(slot, d)})
		}
		if err := r.worker.Step(1, n.moves.Len()); err != nil {
			return noEdge, err
		}
	}
	return noEdge, nil
}
