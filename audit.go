package npuzzle

import (
	"cmp"
	"context"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/job"
)

// An Audit says how a heuristic compares with the true distance to the goal. If it is Complete,
// then a nil Overestimated proves the heuristic admissible, and a nil Inconsistent proves it
// consistent, for that size and goal. Otherwise they prove it only for the boards checked.
type Audit struct {
	Boards         int     // that were checked
	Complete       bool    // they are all that can be solved
	Mean, TrueMean float64 // of the estimates, and of the distances
	Overestimated  *Board  // a nearest board whose estimate is too high, or nil
	Inconsistent   *Board  // a nearest board from which one move lowers it by more than 1, or nil
}

// mostAuditedCells is the largest board that can be audited whole: 1,814,400 boards.
const mostAuditedCells = 10

// Audit holds h against the true distance of the boards nearest b's goal, at most limit of
// them. A limit of 0 means all, and is an error beyond 10 cells. Only the size and goal of b
// matter. As in a search, a negative estimate counts as 0.
//
// It asks h once about each of those boards and their neighbours, on the caller's goroutine,
// and keeps them all, as [Solver.AStar] would. Beside an error, the Audit holds for the boards
// that were checked by then.
func (s *Solver) Audit(ctx context.Context, b *Board, h Heuristic, limit int) (Audit, error) {
	options, err := s.optionsFor(b)
	if err == nil {
		err = checkHeuristic(h, b)
	}
	switch {
	case err != nil:
		return Audit{}, err
	case limit < 0:
		return Audit{}, fmt.Errorf("the limit is %d, but must be a number of boards, or 0 for all", limit)
	case limit == 0 && len(b.cells) > mostAuditedCells:
		return Audit{}, fmt.Errorf(
			"a limit of 0 means all boards, and is for up to %d cells; %v needs one of 1 or more",
			mostAuditedCells, b.goal.Shape)
	}
	a := &auditor{heuristic: h, limit: limit}
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
		a.search = newSearch(w, b.Goal(), Blind)
		return a.run()
	})
	if boards := float64(a.audit.Boards); boards > 0 {
		a.audit.Mean, a.audit.TrueMean = a.estimateSum/boards, a.distanceSum/boards
	}
	return a.audit, err
}

// An auditor runs a breadth-first search from the goal. That meets the boards nearest first,
// and the depth of each is its true distance.
type auditor struct {
	heuristic Heuristic
	limit     int
	search    *search
	met       exploredSet // in the order of meeting, so it is the queue too
	estimates []int       // by nodeID

	audit                    Audit
	estimateSum, distanceSum float64
}

func (a *auditor) run() error {
	a.met = a.search.newExploredSet()
	defer a.met.free()
	if _, err := a.meet(node{}); err != nil {
		return err
	}
	for id := nodeID(0); int(id) < len(a.estimates); id++ {
		if a.audit.Boards == a.limit && a.limit > 0 {
			return nil
		}
		if err := a.check(id); err != nil {
			return err
		}
	}
	a.audit.Complete = true
	return nil
}

// meet returns the estimate of the search's board, which a node leads to.
func (a *auditor) meet(n node) (estimate int, err error) {
	id, isNew, err := a.met.add(a.search.board, n)
	if err != nil {
		return 0, err
	}
	if isNew {
		if a.estimates, err = job.Grow(a.search.worker, a.estimates, 1); err != nil {
			return 0, err
		}
		a.estimates = append(a.estimates, max(a.heuristic.Estimate(a.search.board), 0))
	}
	return a.estimates[id], nil
}

func (a *auditor) check(id nodeID) error {
	s, board := a.search, a.search.board
	if err := cmp.Or(s.worker.Step(1, 0), s.worker.Err()); err != nil {
		return err
	}
	a.met.recall(id, board)
	estimate, distance := a.estimates[id], a.met.depthOf(id)
	lowest := estimate // among its neighbours
	for move := range s.movesAfter(board, 0).all {
		s.makeMove(board, move)
		neighbours, err := a.meet(node{parent: id, move: move, g: distance + 1})
		if err != nil {
			return err
		}
		lowest = min(lowest, neighbours)
		s.makeMove(board, move.Opposite())
	}
	if estimate > distance && a.audit.Overestimated == nil {
		a.audit.Overestimated = board.Clone()
	}
	if estimate-lowest > 1 && a.audit.Inconsistent == nil {
		a.audit.Inconsistent = board.Clone()
	}
	a.audit.Boards++
	a.estimateSum += float64(estimate)
	a.distanceSum += float64(distance)
	return nil
}
