package npuzzle

import (
	"context"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/memory"
)

// A search is what A* and IDA* have in common: a board to move with its
// heuristic, the counts, and the limits on memory and time.
type search struct {
	gauge
	exits grid.Exits
	lease *memory.Lease
	err   error // why the search must stop

	expanded, generated int64 // since the last poll
	pollAt              int64
	proven              int // no solution is shorter

	call   *call
	worker *crew.Worker
	check  func(expanded int64) error // may end the search at a poll; may be nil
}

// An algorithm solves the board of a search.
type algorithm func(*search) (Moves, error)

// textbook is the frame of Solver.AStar and Solver.IDAStar.
func (s *Solver) textbook(ctx context.Context, b *Board, h Heuristic, run algorithm) (Solution, error) {
	c, err := s.begin(b)
	if err == nil {
		err = checkHeuristic(h, b)
	}
	if err == nil {
		err = c.search(ctx, h, run, nil)
	}
	return c.end(err)
}

// search runs an algorithm on one worker, and offers the call its solution.
func (c *call) search(ctx context.Context, h Heuristic, run algorithm, check func(expanded int64) error) error {
	return c.solver.pool.Solo(ctx, func(w *crew.Worker) error {
		s := &search{exits: c.board.goal.Exits(), lease: c.solver.budget.Lease(), call: c, worker: w, check: check}
		defer s.lease.Release()
		s.start(c.board, h)
		s.pollAt = int64(s.pollEvery())
		moves, err := run(s)
		s.flush()
		if err == nil {
			c.offer(moves)
		}
		return err
	})
}

// ruleOutBelow records that the search has tried everything with a lesser f.
func (s *search) ruleOutBelow(f int) {
	if s.proves() {
		s.proven = max(s.proven, f)
	}
}

// countExpansion counts a board as expanded, unless the search must stop.
func (s *search) countExpansion() bool {
	if s.expanded == s.pollAt && s.poll() != nil {
		return false
	}
	s.expanded++
	return true
}

// poll reports progress, and returns an error if the search must stop.
func (s *search) poll() error {
	expanded := s.expanded
	s.flush()
	s.call.heartbeat()
	if s.err = s.worker.Poll(); s.err == nil && s.check != nil {
		s.err = s.check(expanded)
	}
	return s.err
}

func (s *search) flush() {
	s.call.count(s.expanded, s.generated)
	s.call.prove(s.proven)
	s.expanded, s.generated = 0, 0
}
