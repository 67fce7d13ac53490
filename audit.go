package npuzzle

import (
	"cmp"
	"context"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/grid"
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
	a := &auditor{heuristic: h, limit: limit}
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) (err error) {
		if a.search, err = newSearch(w, b.Goal(), Blind); err != nil {
			return err
		}
		return a.run()
	})
	if boards := float64(a.audit.Boards); boards > 0 {
		a.audit.Mean, a.audit.TrueMean = a.estimateSum/boards, a.distanceSum/boards
	}
	return a.audit, err
}

// An auditor runs a breadth-first search from the goal, in which the depth of each board is its
// true distance.
type auditor struct {
	heuristic Heuristic
	limit     int
	search    *search
	reached   exploredSet // its IDs are in breadth-first order, so it also serves as the queue
	estimates [][]int     // by nodeID, in slabs, because copying one long slice would delay cancellation

	audit                    Audit
	estimateSum, distanceSum float64
}

func (a *auditor) run() error {
	a.reached = newExploredSet(a.search)
	defer a.reached.free()
	if _, err := a.reach(node{}); err != nil {
		return err
	}
	for id := nodeID(0); int(id) < a.reached.boards.Len(); id++ {
		if a.limit > 0 && a.audit.Boards == a.limit {
			return nil
		}
		if err := a.check(id); err != nil {
			return err
		}
	}
	a.audit.Complete = true
	return nil
}

// reach returns the estimate of n, whose board is the search's board, and queues n if it is new.
func (a *auditor) reach(n node) (estimate int, err error) {
	id, isNew, err := a.reached.add(n, a.search.board)
	if err != nil {
		return 0, err
	}
	if int(id/estimatesPerSlab) == len(a.estimates) {
		if err := a.addSlab(); err != nil {
			return 0, err
		}
	}
	if isNew {
		*a.estimateOf(id) = max(a.heuristic.Estimate(a.search.board), 0)
	}
	return *a.estimateOf(id), nil
}

const estimatesPerSlab = 256

// estimateOf returns the place that holds the estimate of a board that has been reached.
func (a *auditor) estimateOf(id nodeID) *int {
	return &a.estimates[id/estimatesPerSlab][id%estimatesPerSlab]
}

// addSlab makes space for more estimates.
func (a *auditor) addSlab() error {
	slab, err := job.Make[int](a.search.worker, estimatesPerSlab)
	if err != nil {
		return err
	}
	if a.estimates, err = job.Grow(a.search.worker, a.estimates, 1); err != nil {
		return err
	}
	a.estimates = append(a.estimates, slab)
	return nil
}

// check compares one board's estimate with its distance, and with the estimates of its neighbours.
func (a *auditor) check(id nodeID) error {
	s, board := a.search, a.search.board
	if err := cmp.Or(s.worker.Step(1, 0), s.worker.Err()); err != nil {
		return err
	}
	board.blank = a.reached.boards.Load(id, board.cells)
	estimate, distance := *a.estimateOf(id), a.reached.boards.Edge(id).Depth
	lowestNeighbour := estimate
	for dir := range s.moveTable.MovesAfter(board.blank, grid.Dir(0)).All {
		move := Move(dir)
		s.makeMove(move)
		neighbour, err := a.reach(node{parent: id, move: move, g: distance + 1})
		if err != nil {
			return err
		}
		lowestNeighbour = min(lowestNeighbour, neighbour)
		s.makeMove(move.Opposite())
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
	return nil
}
