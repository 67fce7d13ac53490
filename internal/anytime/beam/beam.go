// Package beam finds short, but not necessarily optimal, solutions for boards of up to 128x128 cells.
//
// Beam search is breadth-first search that keeps only the best boards at each depth. The number kept
// is the beam's width. Doubling the width shortens a solution by at most about one percent, so the
// quality of the ranking matters more. Boards are ranked by the learnt score of package network.
//
// # Outline
//
//  1. Generate the children of every board in the current layer, and score each one incrementally
//     from its parent (this file).
//  2. Select the best children (select.go), as many as the remaining time allows (width.go). On a
//     large board, or when the search stalls, a penalty steers the blank towards tiles that still
//     need to be moved (phase.go, penalty.go).
//  3. Drop the children that were seen recently, which Zobrist hashing detects. The rest become the
//     next layer (layer.go).
//  4. On reaching the goal, reconstruct the path (history.go).
//
// A large board is solved by a series of such searches, most of which complete one row or column. If
// time or memory runs out, the row-by-row solver finishes the best board so far (solve.go).
//
// # Costs
//
// The time is proportional to the width times the length of the solution. Each board in the beam takes
// two bytes per cell, about 80 bytes of bookkeeping, and half a byte of history per depth.
package beam

import (
	"cmp"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// MaxCells is the size of the largest board that a [Search] accepts.
const MaxCells = network.MaxCells

// An outcome is the reason that a searcher stopped.
type outcome int

const (
	solved         outcome = iota // the moves solve the board
	stalled                       // the score stopped improving; the moves lead to the best board seen
	outOfResources                // time or memory ran out; the moves lead to the last layer's best board
	phaseComplete                 // the moves achieve the phase's aim, but may not solve the board
	overLimit                     // no board in the beam can be solved within the limit; there are no moves
)

// A searcher is the state of one beam search, which covers one phase of a solution.
type searcher struct {
	*geometry
	worker   *job.Worker
	limit    int // the maximum length of a solution
	patience int // the number of depths without a new best score after which the search gives up
	widths   *widthController
	penalty  penalty

	layer      layer
	candidates []candidate
	deltas     network.Deltas // a buffer for expand
	history    history
	recording  *Recording // nil except in training
}

// search runs the beam search. The outcome says where the returned moves lead, even if memory ran
// out. After any other error, the moves may be missing.
func (s *searcher) search() ([]grid.Dir, outcome, error) {
	var bestSeen struct {
		score       int64
		depth, slot int
	}
	for depth := 0; depth-bestSeen.depth < s.patience; depth++ {
		best := s.layer.best
		if s.recording == nil { // training uses no penalty, so that the network learns not to need one
			if done, err := s.penalty.update(s.worker, &s.layer, depth-bestSeen.depth); done || err != nil {
				return s.stopAt(depth, best, phaseComplete, err)
			}
		}
		movesLeft := min(EstimateLength(s.Shape, int(s.layer.nodes[best].distance)), s.limit-depth)
		count := s.widths.candidatesToSelect(&s.layer, movesLeft)
		if count == 0 {
			return s.stopAt(depth, best, outOfResources, nil)
		}
		goal, err := s.expand(s.limit - depth - 1)
		switch {
		case err != nil:
			return s.stopAt(depth, best, outOfResources, err)
		case goal != noEdge:
			s.recording.addGoal(goal)
			path, err := s.history.path(s.worker, depth, goal.slot())
			if err != nil {
				return nil, outOfResources, err
			}
			return append(path, goal.move()), solved, nil
		case len(s.candidates) == 0:
			return nil, overLimit, nil
		}
		selected := selectBest(s.candidates, count)
		if err := s.advance(selected); err != nil {
			return s.stopAt(depth, best, outOfResources, err)
		}
		if s.layer.size == 0 { // every selected child was a duplicate
			break
		}
		s.widths.recordKept(len(selected), s.layer.size)
		if score := s.layer.nodes[s.layer.best].score; score < bestSeen.score {
			bestSeen.score, bestSeen.depth, bestSeen.slot = score, depth+1, s.layer.best
		}
	}
	return s.stopAt(bestSeen.depth, bestSeen.slot, stalled, nil)
}

// stopAt returns the results of a search that ends at the board in the given slot and depth, with the
// given outcome and error.
func (s *searcher) stopAt(depth, slot int, result outcome, err error) ([]grid.Dir, outcome, error) {
	path, pathErr := s.history.path(s.worker, depth, slot)
	return path, result, cmp.Or(pathErr, err)
}

// pollInterval is how many boards a loop handles between calls to [job.Worker.Step]. That many take
// well under a millisecond.
const pollInterval = 128

// expand sets s.candidates to the children of the current layer, in order of their edges. It omits
// those whose Manhattan distance exceeds maxDistance. If a child is the goal, expand stops and returns
// the edge to it; otherwise it returns noEdge.
func (s *searcher) expand(maxDistance int) (goal edge, err error) {
	s.candidates = s.candidates[:0]
	baseline := s.layer.nodes[s.layer.best].score + s.penalty.of(s.layer.nodes[s.layer.best].positions)
	deltas := &s.deltas
	for slot := range s.layer.nodes {
		n := &s.layer.nodes[slot]
		if n.moves == 0 {
			continue
		}
		board := s.layer.board(slot)
		s.scorer.Deltas(board, int(n.blank), n.moves, deltas)
		for moves := n.moves; moves != 0; moves = moves.Rest() {
			d := moves.First() // indexing by d%8 avoids bounds checks
			from := int(n.blank) + s.PositionStep[d%8]
			before, after := &s.byOffset[board[from]], &s.byOffset[board[from]+s.OffsetStep[d%8]]
			distance := int(n.distance) + int(after.distance-before.distance)
			if distance == 0 {
				return newEdge(slot, d), nil
			}
			if distance > maxDistance {
				continue
			}
			weight := int64(s.byPosition[from+int(before.toGoal)].tileWeight)
			delta := deltas[d%8] + int32((after.cost-before.cost)*weight>>tileWeightBits)
			rank := n.score + int64(delta) + s.penalty.of(n.afterMove(from)) - baseline
			s.candidates = append(s.candidates, candidate{int32(rank >> rankShift), delta, newEdge(slot, d)})
		}
		if err := s.worker.Step(1, n.moves.Len()); err != nil {
			return noEdge, err
		}
	}
	return noEdge, nil
}
