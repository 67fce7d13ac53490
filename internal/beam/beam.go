// Package beam finds short, but not necessarily optimal, solutions for boards of up to 128x128 cells.
//
// Beam search is breadth-first search that keeps only the best boards at each depth. The number kept
// is the beam's width. Doubling the width shortens a solution by at most about one percent, so the
// quality of the ranking matters more. Boards are ranked by the learnt score of package network.
//
// The metric defines a step, which leads from one depth to the next. In the single-tile metric, it is a
// move. In the multi-tile metric, it is a slide of any length, along the axis that the last one did not use.
//
// # Outline
//
//  1. Generate the children of every board in the current layer, and score each one incrementally
//     from its parent (expand.go).
//  2. Select the best children (select.go), as many as the remaining time allows (width.go). On a
//     large board, or when the search stalls, a penalty steers the blank towards tiles that still
//     need to be moved (phase.go, penalty.go, tuning.go).
//  3. Drop the children that were seen recently, which Zobrist hashing detects. The rest become the
//     next layer (layer.go).
//  4. On reaching the goal, reconstruct the path (history.go).
//
// A large board is solved by a series of such searches, most of which complete one row or column. If
// time or memory runs out, the row-by-row solver finishes the best board so far (solve.go).
//
// The search also serves tile costs (costs.go), and repeated tiles and partial goals (goalset.go).
//
// # Costs
//
// The time is proportional to the width times the length of the solution, and in the multi-tile metric also
// to the square root of the side. Each board in the beam takes two bytes per cell, 16 for each child, and about
// 400 for its node and its share of the history.
package beam

import (
	"errors"

	"github.com/npuzzle/npuzzle/internal/beam/network"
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
	worker       *job.Worker
	limit        int // the maximum length of a solution
	stopDistance int // see Search
	patience     int // the number of depths without a new best score after which the search gives up
	widths       *widthController
	penalty      penalty

	layer      layer
	candidates []candidate
	history    history
	recording  *Recording // nil except in training
	costing    *costing   // nil unless the tiles have costs and one home each
	goalSet    *goalSet   // nil unless several boards win
	solution   []grid.Dir // the cheapest so far

	rankSpread int32 // the difference between the highest and the lowest rank in the layer

	// bestSeen is the board with the lowest score so far.
	bestSeen struct {
		score int64
		depth int
		link  int32
	}

	// These are used only within expand.
	baseline    int64 // the score plus the penalty of the layer's best board
	minRank     int32 // the lowest rank of the candidates so far
	maxDistance int32 // the greatest Manhattan distance that a child may have
	deltas      network.Deltas
	slideDeltas [grid.MaxSide]int32
}

// search runs the beam search. The outcome says where the returned moves lead, even if memory ran
// out. After any other error, there are no moves.
func (s *searcher) search() ([]grid.Dir, outcome, error) {
	moves, result, err := s.descend()
	if s.solution != nil {
		return s.solution, solved, err
	}
	return moves, result, err
}

// descend is search, except that it leaves any solution in s.solution.
func (s *searcher) descend() ([]grid.Dir, outcome, error) {
	for depth := 0; depth-s.bestSeen.depth < s.patience; depth++ {
		best := &s.layer.nodes[s.layer.best]
		if int(best.distance) < s.stopDistance {
			return s.stopAt(best.link, phaseComplete, nil)
		}
		if s.recording == nil { // training uses no penalty, so that the network learns not to need one
			if done, err := s.penalty.update(s.worker, &s.layer, depth-s.bestSeen.depth); done || err != nil {
				return s.stopAt(best.link, phaseComplete, err)
			}
		}
		stepsLeft := min(EstimateLength(s.metric, s.Shape, int(best.distance)), s.limit-depth)
		count := s.widths.candidatesToSelect(&s.layer, stepsLeft)
		if count == 0 {
			return s.stopAt(best.link, outOfResources, nil)
		}
		err := s.expand(s.limit - depth - 1)
		switch {
		case err != nil:
			return s.stopAt(best.link, outOfResources, err)
		case len(s.candidates) == 0, s.solution != nil && (s.costing == nil || depth > len(s.solution)+extraDepths):
			return nil, overLimit, nil
		}
		selected := selectBest(s.candidates, count)
		if err := s.advance(selected); err != nil {
			return s.stopAt(best.link, outOfResources, err)
		}
		if s.layer.size == 0 { // every selected child was a duplicate
			break
		}
		s.widths.recordKept(len(selected), s.layer.size)
		if best = &s.layer.nodes[s.layer.best]; best.score < s.bestSeen.score {
			s.bestSeen.score, s.bestSeen.depth, s.bestSeen.link = best.score, depth+1, best.link
		}
	}
	return s.stopAt(s.bestSeen.link, stalled, nil)
}

// extraDepths is how long a search with costs goes on after a solution, since a longer one may be cheaper.
const extraDepths = 12

// stopAt returns the results of a search that ends at the board with the given link.
func (s *searcher) stopAt(link int32, result outcome, err error) ([]grid.Dir, outcome, error) {
	if err != nil && !errors.Is(err, job.ErrMemoryLimit) {
		return nil, result, err
	}
	return s.history.path(link), result, err
}

// pollInterval is how many boards a loop handles between calls to [job.Worker.Step]. That many take
// well under a millisecond.
const pollInterval = 128

// linksInUse yields the indexes of the links in the history from which a path may still be needed.
func (s *searcher) linksInUse(yield func(*int32) bool) {
	for slot := range s.layer.nodes {
		if n := &s.layer.nodes[slot]; n.moves != 0 && !yield(&n.link) {
			return
		}
	}
	yield(&s.bestSeen.link)
}
