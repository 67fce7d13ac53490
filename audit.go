package npuzzle

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/emirpasic/gods/maps/treemap"
	"github.com/emirpasic/gods/utils"

	"github.com/npuzzle/npuzzle/internal/job"
)

// An Audit compares a heuristic with the true distance to the goal, which is the least cost of a solution.
//
// If Complete is set, then a nil Overestimated proves that the heuristic is admissible for that
// size and goal, and a nil Inconsistent proves that it is consistent. Otherwise those conclusions
// hold only for the boards that were checked.
type Audit struct {
	Boards         int     // the number of boards checked
	Complete       bool    // whether that is every solvable board
	Mean, TrueMean float64 // the mean estimate, and the mean true distance
	Overestimated  *Board  // a board nearest the goal whose estimate is too high, or nil
	Inconsistent   *Board  // likewise, one on which a move lowers the estimate by more than its cost
}

// maxCompleteAuditCells is the largest board that can be audited completely: it has 1,814,400 states.
const maxCompleteAuditCells = 10

// Audit compares h with the true distance on the boards nearest to b's goal, up to limit boards.
// A limit of 0 means all boards, and is an error on more than 10 cells. Where the tiles of
// b stand does not matter. As in a search, a negative estimate counts as 0.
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

// An auditor runs Dijkstra's algorithm from all the boards that win. Moves can be undone at the same cost, so the
// cost of reaching a board is its true distance.
type auditor struct {
	search
	audited   Heuristic
	limit     int
	queue     *treemap.Map // from a cost to a *[]nodeID of the boards that were reached at that cost
	queueSize job.Reservation
	estimates [][]int // by nodeID, in slabs, because copying one long slice would delay cancellation

	audit                    Audit
	estimateSum, distanceSum float64
}

func (a *auditor) checkAll() {
	a.queue = treemap.NewWith(utils.Int64Comparator)
	winners := slices.Values([][]uint16{a.board.goal.cells})
	if rules := a.board.goal.rules; rules != nil {
		winners = rules.Winners()
	}
	for cells := range winners {
		if a.limit > 0 && a.explored.boards.Len() > a.limit {
			break
		}
		a.check(cmp.Or(a.worker.Step(1, 0), a.worker.Err()))
		copy(a.board.cells, cells)
		a.board.blank = slices.Index(cells, 0)
		a.reach(node{})
	}
	for !a.queue.Empty() {
		distance, value := a.queue.Min()
		ids := *value.(*[]nodeID)
		for _, id := range ids {
			if a.explored.boards.Edge(id).Cost < distance.(cost) {
				continue // A cheaper path to it was found after this one.
			}
			if a.limit > 0 && a.audit.Boards == a.limit {
				return
			}
			a.checkBoard(id)
		}
		a.queue.Remove(distance)
		job.Free(a.worker, ids)
	}
	a.audit.Complete = true
}

// reach returns the estimate of n, whose board is the search's board, and queues n if its path is the cheapest yet.
func (a *auditor) reach(n node) (estimate int) {
	count := a.explored.boards.Len()
	id, isCheapest := a.explored.add(n)
	if int(id/estimatesPerSlab) == len(a.estimates) {
		a.check(a.addSlab())
	}
	if int(id) == count {
		*a.estimateOf(id) = max(a.audited.Estimate(a.board), 0)
	}
	if isCheapest {
		a.enqueue(id, n.g)
	}
	return *a.estimateOf(id)
}

func (a *auditor) enqueue(id nodeID, distance cost) {
	value, found := a.queue.Get(distance)
	if !found {
		const entryBytes = 128
		a.check(a.queueSize.Ensure(a.worker, a.queue.Size()+1, entryBytes))
		value = new([]nodeID)
		a.queue.Put(distance, value)
	}
	ids := value.(*[]nodeID)
	var err error
	*ids, err = job.Grow(a.worker, *ids, 1)
	a.check(err)
	*ids = append(*ids, id)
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
	estimate, distance := cost(*a.estimateOf(id)), a.explored.boards.Edge(id).Cost
	isConsistent := true
	for child := range a.children(id, node{g: distance}) {
		a.makeMove(child.move)
		if estimate-cost(a.reach(child)) > child.g-distance {
			isConsistent = false
		}
		a.undoMove(child.move)
	}
	if estimate > distance && a.audit.Overestimated == nil {
		a.audit.Overestimated = board.Clone()
	}
	if !isConsistent && a.audit.Inconsistent == nil {
		a.audit.Inconsistent = board.Clone()
	}
	a.audit.Boards++
	a.estimateSum += float64(estimate)
	a.distanceSum += float64(distance)
}
