package beam

// This file generates the children of a layer. It is the only part of a search that differs between the
// metrics: a child is one move from its parent, or one slide.

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// longestStep returns the most moves that a step can have.
func longestStep(metric job.Metric, shape grid.Shape) int {
	if metric == job.Slides {
		return max(shape.Rows, shape.Cols) - 1
	}
	return 1
}

// maxCandidates returns the number of children that a layer of the given width can have. A move is never
// undone at once, and slides alternate between the axes, so only the start board has all its children.
func maxCandidates(metric job.Metric, shape grid.Shape, width int) int {
	if metric == job.Slides {
		return longestStep(metric, shape) * (width + 1)
	}
	return 3*width + 1
}

// expand sets s.candidates to the children of the current layer, in order of their parents' slots. It omits
// those whose Manhattan distance is too great to be solved in stepsLeft more steps. If a child is the goal,
// expand sets s.solution, and stops unless another may be cheaper.
func (s *searcher) expand(stepsLeft int) error {
	s.candidates, s.minRank = s.candidates[:0], math.MaxInt32
	best := &s.layer.nodes[s.layer.best]
	s.baseline = best.score + s.penalty.of(best.positions)
	s.maxDistance = int32(min(stepsLeft, math.MaxInt32/grid.MaxSide) * longestStep(s.metric, s.Shape))
	for slot := range s.layer.nodes {
		if s.layer.nodes[slot].moves == 0 {
			continue
		}
		generated, goal := s.addChildren(slot)
		if goal != noEdge {
			s.recording.addGoal(goal)
			if s.solution = goal.step().appendTo(s.history.path(s.layer.nodes[slot].link)); s.costing == nil {
				return nil
			}
		}
		if err := s.worker.Step(1, generated); err != nil {
			return err
		}
	}
	return nil
}

func (s *searcher) addChildren(slot int) (generated int, goal edge) {
	switch {
	case s.metric == job.Slides:
		return s.addSlides(slot)
	case s.costing != nil:
		return s.addCostedMoves(slot)
	case s.goalSet != nil:
		return s.addGoalSetMoves(slot)
	}
	return s.addMoves(slot)
}

// addMoves adds a candidate for each move from the board in a slot. It returns the number of children, and
// the edge to the goal or noEdge.
func (s *searcher) addMoves(slot int) (generated int, goal edge) {
	n, board := &s.layer.nodes[slot], s.layer.board(slot)
	s.scorer.Deltas(board, int(n.blank), n.moves, &s.deltas)
	for moves := n.moves; moves != 0; moves = moves.Rest() {
		d := moves.First() % 8 // the remainder avoids bounds checks
		from := int(n.blank) + s.PositionStep[d]
		distanceChange, costChange := s.moveTile(board[from], from, d)
		distance, e := n.distance+distanceChange, newEdge(slot, newStep(d, 1))
		if distance == 0 {
			return 0, e
		}
		if distance <= s.maxDistance {
			s.addCandidate(e, n.score+costChange+int64(s.deltas[d]), n.afterMove(from))
		}
	}
	return n.moves.Len(), noEdge
}

// addSlides is like addMoves for slides. The change in score of a slide is the sum of those of its moves.
func (s *searcher) addSlides(slot int) (generated int, goal edge) {
	n, board := &s.layer.nodes[slot], s.layer.board(slot)
	for d := range n.moves.All {
		deltas := s.slideDeltas[:s.movesWorthScoring(board, n, d)]
		s.scorer.SlideDeltas(board, int(n.blank), d, deltas)
		distance, score, at := n.distance, n.score, n.positions
		for i, delta := range deltas {
			from := int(at.blank) + s.PositionStep[d%8]
			distanceChange, costChange := s.moveTile(board[from], from, d)
			distance, score, at = distance+distanceChange, score+costChange+int64(delta), at.afterMove(from)
			e := newEdge(slot, newStep(d, i+1))
			if distance == 0 {
				return 0, e
			}
			if distance <= s.maxDistance {
				s.addCandidate(e, score, at)
			}
		}
		generated += len(deltas)
	}
	return generated, noEdge
}

// movesWorthScoring returns the length of the longest slide in direction d that might be selected, or 1 if
// there is none. It judges by the distance cost alone, which is far cheaper to compute than the network.
func (s *searcher) movesWorthScoring(board []network.Offset, n *node, d grid.Dir) int {
	const margin = 6 * network.ScoreScale                                    // for what the network may gain
	cutoff := s.baseline + (int64(s.minRank)+int64(s.rankSpread))<<rankShift // if this layer is like the last
	allowance := cutoff + margin - n.score - s.penalty.of(n.positions)
	moves, from := 1, int(n.blank)
	for i := range s.cellsAhead(n.blank, d) {
		from += s.PositionStep[d%8]
		_, costChange := s.moveTile(board[from], from, d)
		if allowance -= costChange; allowance >= 0 {
			moves = i + 1
		}
	}
	return moves
}

// addCandidate adds the child at the end of an edge, given its score and positions.
func (s *searcher) addCandidate(e edge, score int64, at positions) {
	s.addRanked(e, score, score+s.penalty.of(at))
}

func (s *searcher) addRanked(e edge, score, withPenalty int64) {
	rank := (withPenalty - s.baseline) >> rankShift
	s.minRank = min(s.minRank, int32(rank))
	s.candidates = append(s.candidates, candidate{score: score, rank: int32(rank), edge: e})
}
