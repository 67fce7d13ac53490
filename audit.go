package npuzzle

import (
	"cmp"
	"context"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/job"
)

// An Audit compares a heuristic with the true distance to the goal.
//
// If Complete is set, then a nil Overestimated proves that the heuristic is admissible for that
// size and goal, and a nil Inconsistent proves that it is consistent. Otherwise those conclusions
// hold only for the boards that were checked.
type Audit struct {
	Boards         int     // the number of boards checked
	Complete       bool    // whether that is every solvable board
	Mean, TrueMean float64 // the mean estimate, and the mean true distance
	Overestimated  *Board  // a board nearest the goal whose estimate is too high, or nil
	Inconsistent   *Board  // a board nearest the goal on which one move lowers the estimate by more than 1, or nil
}

// maxCompleteAuditCells is the largest board that can be audited completely: it has 1,814,400 states.
const maxCompleteAuditCells = 10

// Audit compares h with the true distance on the boards nearest to b's goal, up to limit boards.
// A limit of 0 means all boards, and is an error on more than 10 cells. Only the size and goal of
// b matter. As in a search, a negative estimate counts as 0.
//
// Audit calls h once for each of those boards and their neighbours, on the caller's goroutine, and
// stores them all, as [Solver.AStar] would. On error, the result covers the boards checked so far.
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
	case limit == 0 && len(b.cells) > maxCompleteAuditCells:
		return Audit{}, fmt.Errorf(
			"a limit of 0 means all boards, and is for up to %d cells; %v needs a limit of 1 or more",
			maxCompleteAuditCells, b.goal.Shape)
	}
	a := &auditor{audited: h, limit: limit}
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error { return a.run(w, b.Goal(), Blind, nil, a.checkAll) })
	if boards := float64(a.audit.Boards); boards > 0 {
		a.audit.Mean, a.audit.TrueMean = a.estimateSum/boards, a.distanceSum/boards
	}
	return a.audit, err
}

// An auditor runs a breadth-first search from the goal, in which the depth of each board is its
// true distance.
type auditor struct {
	audited   Heuristic
	limit     int
	search            // its explored set has IDs in breadth-first order, so it also serves as the queue
	estimates [][]int // by nodeID, in slabs, because copying one long slice would delay cancellation

	audit                    Audit
	estimateSum, distanceSum float64
}

func (a *auditor) checkAll() {
	a.reach(node{})
	for id := nodeID(0); int(id) < a.explored.boards.Len(); id++ {
		if a.limit > 0 && a.audit.Boards == a.limit {
			return
		}
		a.checkBoard(id)
	}
	a.audit.Complete = true
}

// reach returns the estimate of n, whose board is the search's board, and queues n if it is new.
func (a *auditor) reach(n node) (estimate int) {
	id, isNew := a.explored.add(n)
	if int(id/estimatesPerSlab) == len(a.estimates) {
		a.check(a.addSlab())
	}
	if isNew {
		*a.estimateOf(id) = max(a.audited.Estimate(a.board), 0)
	}
	return *a.estimateOf(id)
}

const estimatesPerSlab = 256

// estimateOf returns the place that holds the estimate of a board that has been reached.
func (a *auditor) estimateOf(id nodeID) *int {
	return &a.estimates[id/estimatesPerSlab][id%estimatesPerSlab]
}

// addSlab makes space for more estimates.
func (a *auditor) addSlab() error {
	slab, err := job.Make[int](a.worker, estimatesPerSlab)
	if err != nil {
		return err
	}
	if a.estimates, err = job.Grow(a.worker, a.estimates, 1); err != nil {
		return err
	}
	a.estimates = append(a.estimates, slab)
	return nil
}

// checkBoard compares one board's estimate with its distance, and with the estimates of its neighbours.
func (a *auditor) checkBoard(id nodeID) {
	a.check(cmp.Or(a.worker.Step(1, 0), a.worker.Err()))
	board := a.board
	board.blank = a.explored.boards.Load(id, board.cells)
	estimate, distance := *a.estimateOf(id), int(a.explored.boards.Edge(id).Cost)
	lowestNeighbour := estimate
	for child := range a.children(id, node{g: cost(distance)}) {
		a.makeMove(child.move)
		lowestNeighbour = min(lowestNeighbour, a.reach(child))
		a.undoMove(child.move)
	}
	if estimate > distance && a.audit.Overestimated == nil {
		a.audit.Overestimated = board.Clone()
	}
	if estimate-lowestNeighbour > 1 && a.audit.Inconsistent == nil {
		a.audit.Inconsistent = board.Clone()
	}
	a.audit.Boards++
	a.estimateSum += float64(estimate)
	a.distanceSum += float64(distance)
}
