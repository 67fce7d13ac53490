package optimal

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/conflict"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A conflictSearch is IDA* with the linear conflict heuristic, on one worker. It needs no pattern
// databases, so it starts immediately and works on a board of any size.
type conflictSearch struct {
	worker    *job.Worker
	counter   upgrade.Counter
	stack     job.CallStack
	puzzle    grid.Puzzle // the current board, on which moves are made and undone in place
	problem   problem
	sampler   *sampler // may be nil
	moveTable grid.MoveTable
	heuristic *conflict.Heuristic

	path      []grid.Dir // the moves from the start to the current board
	bound     int        // the greatest f that the current iteration expands
	nextBound int        // the lowest f seen so far that exceeds bound
}

// solveWithLinearConflict runs iterations until the job stops, which it does at the first solution,
// or until the tracker ends the stage. The tracker and the sampler may be nil.
func solveWithLinearConflict(w *job.Worker, p problem, tracker *upgrade.Tracker, sampler *sampler) error {
	s, err := newConflictSearch(w, p)
	if err != nil {
		return err
	}
	s.counter.Tracker, s.sampler = tracker, sampler
	h := s.heuristic.Estimate()
	w.Job.RaiseBound(h)
	for {
		if err := w.Step(0, 0); err != nil {
			return err
		}
		s.bound = w.Job.Result().Bound
		s.nextBound = math.MaxInt32
		sampler.beginIteration(p)
		for _, root := range p.roots {
			if err := s.visitRoot(root, h); err != nil {
				return err
			}
		}
		sampler.endIteration()
		w.Job.RaiseBound(s.nextBound)
	}
}

// newConflictSearch returns a search whose current board is the start of p.
func newConflictSearch(w *job.Worker, p problem) (*conflictSearch, error) {
	if err := w.Reserve(conflictSearchBytes(p.puzzle.Cells())); err != nil {
		return nil, err
	}
	s := &conflictSearch{worker: w, problem: p, puzzle: p.puzzle.Clone(), moveTable: p.puzzle.MoveTable()}
	s.heuristic = conflict.New(s.puzzle)
	return s, nil
}

// conflictSearchBytes returns the memory that packages grid and conflict allocate on behalf of
// newConflictSearch.
func conflictSearchBytes(cells int) int64 {
	puzzle, moveTable := job.SizeOf[uint16](cells), job.SizeOf[grid.Dirs](cells)
	return puzzle + moveTable + job.SizeOf[[2]uint8](cells)
}

// visitRoot searches the paths that begin with root. The current board must be the start, and h its
// heuristic value. The board is restored unless there is an error.
func (s *conflictSearch) visitRoot(root []grid.Dir, h int) error {
	p, last := &s.puzzle, grid.Dir(0)
	for _, last = range root {
		cell := s.moveTable.To(p.Blank, last)
		h += s.heuristic.Change(cell, p.Blank)
		p.SwapBlank(cell)
	}
	s.path = append(s.path[:0], root...)
	if f := len(root) + h; f > s.bound {
		s.nextBound = min(s.nextBound, f)
	} else if err := s.visit(h, last); err != nil {
		return err
	}
	for _, move := range slices.Backward(root) {
		p.Move(move.Opposite())
	}
	return nil
}

// visit searches below the current board, which has the heuristic value h and was reached by the
// move last.
func (s *conflictSearch) visit(h int, last grid.Dir) error {
	if h == 0 {
		return s.problem.reportSolution(s.worker, slices.Clone(s.path))
	}
	g := len(s.path)
	const frameWords = 16
	if err := s.stack.Ensure(s.worker, g, frameWords); err != nil {
		return err
	}
	if err := s.counter.Step(s.worker, 1, 0); err != nil {
		return err
	}
	if s.sampler != nil && len(s.sampler.pick(1)) > 0 {
		s.sampler.add(s.path)
	}
	p := &s.puzzle
	for moves := s.moveTable.MovesAfter(p.Blank, last); moves != 0; moves = moves.Rest() {
		move, blank := moves.First(), p.Blank
		cell := s.moveTable.To(blank, move)
		s.worker.Count(0, 1)
		childH := h + s.heuristic.Change(cell, blank)
		if f := g + 1 + childH; f > s.bound {
			s.nextBound = min(s.nextBound, f)
			continue
		}
		s.path = append(s.path, move)
		p.SwapBlank(cell)
		if err := s.visit(childH, move); err != nil {
			return err
		}
		p.SwapBlank(blank)
		s.path = s.path[:g]
	}
	return nil
}
