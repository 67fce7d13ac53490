package optimal

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// A conflictSearch is IDA* under linear conflict, on one worker. It needs no tables,
// so it starts at once and suits a board of any size.
type conflictSearch struct {
	worker    *job.Worker
	meter     upgrade.Counter
	stack     job.CallStack
	puzzle    grid.Puzzle
	route     route
	sampler   *sampler // may be nil
	exits     grid.MoveTable
	heuristic *incremental.Conflict

	path             []grid.Dir
	bound, nextBound int
}

// searchByConflict makes iterations until the job stops it, as it does at the first
// solution. The climb and the sampler may be nil.
func searchByConflict(w *job.Worker, r route, c *upgrade.Tracker, sampler *sampler) error {
	s, h, err := newConflictSearch(w, r, c, sampler)
	if err != nil {
		return err
	}
	w.Job.RaiseBound(h)
	for {
		if err := w.Step(0, 0); err != nil {
			return err
		}
		s.bound = w.Job.Result().Bound
		s.nextBound = math.MaxInt32
		sampler.begin(r)
		for _, root := range r.roots {
			if err := s.visitBelow(root, h); err != nil {
				return err
			}
		}
		sampler.end()
		w.Job.RaiseBound(s.nextBound)
	}
}

// newConflictSearch returns a search, and the estimate of its start.
func newConflictSearch(w *job.Worker, r route, c *upgrade.Tracker, sampler *sampler) (*conflictSearch, int, error) {
	const bytesPerCell = 8 // for the copy, the exits and the homes
	if err := w.Reserve(bytesPerCell * int64(r.puzzle.Cells())); err != nil {
		return nil, 0, err
	}
	s := &conflictSearch{worker: w, meter: upgrade.Counter{Tracker: c}, route: r, sampler: sampler}
	s.puzzle = r.puzzle.Clone()
	s.exits = s.puzzle.MoveTable()
	s.heuristic = incremental.NewConflict(incremental.BoardOf(s.puzzle))
	return s, s.heuristic.Start(), nil
}

// visitBelow makes some moves on the board, which has the estimate h, and searches from there.
func (s *conflictSearch) visitBelow(root []grid.Dir, h int) (err error) {
	p, last := &s.puzzle, grid.Dir(0)
	for _, last = range root {
		cell := s.exits.To(p.Blank, last)
		h = s.heuristic.After(0, h, incremental.Slide{From: cell, To: p.Blank})
		p.SwapBlank(cell)
	}
	s.path = append(s.path[:0], root...)
	if f := len(root) + h; f > s.bound {
		s.nextBound = min(s.nextBound, f)
	} else {
		err = s.visit(h, last)
	}
	for _, d := range slices.Backward(root) {
		if err == nil {
			p.Move(d.Opposite())
		}
	}
	return err
}

// visit searches below the board, which has the estimate h and was reached by last.
func (s *conflictSearch) visit(h int, last grid.Dir) error {
	if h == 0 {
		return s.route.offer(s.worker, slices.Clone(s.path))
	}
	g := len(s.path)
	if err := s.stack.Ensure(s.worker, g); err != nil {
		return err
	}
	if err := s.meter.Step(s.worker, 1, 0); err != nil {
		return err
	}
	if s.sampler != nil && len(s.sampler.due(1)) > 0 {
		s.sampler.add(s.path)
	}
	p := &s.puzzle
	for moves := s.exits.MovesAfter(p.Blank, last); moves != 0; moves = moves.Rest() {
		d, blank := moves.First(), p.Blank
		cell := s.exits.To(blank, d)
		s.worker.Count(0, 1)
		childH := s.heuristic.After(0, h, incremental.Slide{From: cell, To: blank})
		if f := g + 1 + childH; f > s.bound {
			s.nextBound = min(s.nextBound, f)
			continue
		}
		s.path = append(s.path, d)
		p.SwapBlank(cell)
		if err := s.visit(childH, d); err != nil {
			return err
		}
		p.SwapBlank(blank)
		s.path = s.path[:g]
	}
	return nil
}
