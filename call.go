package npuzzle

import (
	"slices"
	"sync"
	"time"

	"github.com/npuzzle/npuzzle/internal/tables"
)

// A call gathers what one call of a Solver's method has found. Its workers share it.
type call struct {
	solver *Solver
	board  *Board
	began  time.Time
	silent bool // it is part of another call, and makes no reports

	mu       sync.Mutex
	best     Solution // Moves is nil until there is a solution
	reported time.Time
}

const reportEvery = 200 * time.Millisecond

// newCall checks the solver and that there is a board.
func (s *Solver) newCall(b *Board) (*call, error) {
	now := time.Now()
	c := &call{solver: s, board: b, began: now, reported: now}
	if err := s.init(); err != nil {
		return c, err
	}
	if !b.exists() {
		return c, errNoBoard
	}
	return c, nil
}

// begin starts a call that is to solve b. Even beside an error, the call can be ended.
func (s *Solver) begin(b *Board) (*call, error) {
	c, err := s.newCall(b)
	if err == nil {
		err = b.checkSolvable()
	}
	if err == nil {
		c.best.LowerBound = LinearConflict.Estimate(b)
	}
	return c, err
}

// end returns the call's result.
func (c *call) end(err error) (Solution, error) {
	solution := c.sofar()
	if err != nil {
		solution.Moves, solution.Optimal = nil, false
	}
	return solution, err
}

func (c *call) sofar() Solution {
	c.mu.Lock()
	defer c.mu.Unlock()
	solution := c.best
	solution.Optimal = solution.Moves != nil && len(solution.Moves) == solution.LowerBound
	solution.Stats.Elapsed = time.Since(c.began)
	return solution
}

func (c *call) count(expanded, generated int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.best.Stats.Expanded += expanded
	c.best.Stats.Generated += generated
}

// prove records that no solution is shorter than bound.
func (c *call) prove(bound int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// All solutions of a board have one parity, which the first bound has too.
	if gain := bound - c.best.LowerBound; gain > 0 {
		c.best.LowerBound += gain + gain%2
	}
}

// offer records a solution, and reports whether it is the best so far.
func (c *call) offer(moves Moves) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	better := c.best.Moves == nil || len(moves) < len(c.best.Moves)
	if better {
		c.best.Moves = moves
	}
	return better
}

// heartbeat reports on a search, if a report is due.
func (c *call) heartbeat() { c.watch(tables.Status{}) }

// watch reports on the making of tables, if a report is due or there is a warning.
func (c *call) watch(status tables.Status) {
	if c.solver.Progress != nil && (status.Warning != nil || c.reportIsDue()) {
		c.report(status)
	}
}

func (c *call) reportIsDue() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	due := time.Since(c.reported) >= reportEvery
	if due {
		c.reported = time.Now()
	}
	return due
}

func (c *call) report(status tables.Status) {
	if c.solver.Progress == nil || c.silent {
		return
	}
	c.solver.reporting.Lock()
	defer c.solver.reporting.Unlock()
	best := c.sofar()
	best.Moves = slices.Clone(best.Moves)
	c.solver.Progress(Progress{Board: c.board, Best: best, Done: status.Done, Total: status.Total, Warning: status.Warning})
}
