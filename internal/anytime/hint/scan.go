package hint

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// noSolution is the length of the best solution before one is found.
const noSolution = math.MaxInt

// pollInterval is the number of moves that are replayed between checks for cancellation.
const pollInterval = 1 << 14

// A route is a solution that makes the moves of prefix, and then follows the plan from the board that
// the plan reaches after index moves.
type route struct {
	prefix []grid.Dir
	index  int
}

// offer offers a route to the job.
func (plan *Plan) offer(w *job.Worker, r route) {
	plan.raiseBound(w, r)
	solution := plan.path[r.index:]
	if len(r.prefix) > 0 {
		solution = slices.Concat(r.prefix, solution)
	}
	w.Job.Offer(solution)
}

// raiseBound gives the job the lower bound that follows from a route. The player's board is at most
// index+len(prefix) moves from the plan's start, so by the triangle inequality its bound is smaller
// than the plan's by at most that much.
func (plan *Plan) raiseBound(w *job.Worker, r route) {
	w.Job.RaiseBound(plan.bound - r.index - len(r.prefix))
}

// A scan replays a plan, and finds the shortest route with a prefix of at most Radius moves.
type scan struct {
	plan         *Plan
	cursor       *cursor
	search       search
	goalDistance int // the Manhattan distance from the player's board to the goal

	onPlan     bool
	best       route
	bestLength int // or noSolution

	// junctions holds the nearest boards, in the plan's order. It is complete only if !onPlan.
	junctions   []junction
	maxDistance int // the limit on their distance, which falls if there are too many
}

func newScan(plan *Plan, player grid.Puzzle) *scan {
	s := &scan{plan: plan, cursor: newCursor(plan, player), bestLength: noSolution, maxDistance: maxDepth}
	s.goalDistance, _ = player.ManhattanAndMisplaced()
	// These searches take microseconds, so they count as part of the replay and are never cut short.
	s.search = search{moveTable: player.MoveTable(), board: &s.cursor.board, expand: func(int) bool { return true }}
	return s
}

// run replays the plan until none of the remaining boards can be close to the player's.
func (s *scan) run(w *job.Worker) error {
	plan, c := s.plan, s.cursor
	for {
		remaining := len(plan.path) - c.index
		if c.distance <= Radius {
			s.connect(w, remaining)
		}
		if c.distance <= s.maxDistance && !s.onPlan {
			s.addJunction()
		}
		// No route is shorter than the rest of an optimal plan.
		if remaining == 0 || s.onPlan && plan.bound == len(plan.path) {
			return nil
		}
		if remaining%blockSize == 0 {
			if done, err := s.restIsFar(w, remaining); done || err != nil {
				return err
			}
		}
		if err := c.advance(w); err != nil {
			return err
		}
	}
}

// connect looks for a route through the cursor's board that is shorter than the best so far.
func (s *scan) connect(w *job.Worker, remaining int) {
	c := s.cursor
	s.onPlan = s.onPlan || c.distance == 0
	// Each move changes the distance by one, so a path's length has the parity of the distance.
	for depth := c.distance; depth <= Radius && depth+remaining < s.bestLength; depth += 2 {
		if prefix, found := s.search.run(c.distance, depth); found {
			s.best, s.bestLength = route{prefix, c.index}, len(prefix)+remaining
			s.plan.raiseBound(w, s.best)
		}
	}
}

// addJunction records the cursor's board as a junction.
func (s *scan) addJunction() {
	s.junctions = append(s.junctions, junction{s.cursor.index, s.cursor.distance})
	for len(s.junctions) > maxJunctions {
		s.maxDistance--
		s.junctions = slices.DeleteFunc(s.junctions, func(j junction) bool { return j.distance > s.maxDistance })
	}
}

// restIsFar reports whether the index shows that all the boards with at most the given number of moves
// remaining are too far from the player's board to matter.
func (s *scan) restIsFar(w *job.Worker, remaining int) (bool, error) {
	reach := max(s.maxDistance, Radius)
	if s.onPlan {
		// The index is built only now, so that a deadline that interrupts it still leaves a hint.
		if err := s.plan.index.extend(w, s.plan.start, s.plan.path); err != nil {
			return false, err
		}
		reach = Radius
	}
	return s.plan.index.allBelow(remaining, s.goalDistance-reach), nil
}

// A cursor replays a plan, and tracks the Manhattan distance to the player's board.
type cursor struct {
	path     []grid.Dir
	index    int         // the number of moves replayed
	board    grid.Puzzle // relabelled so that the player's board is its goal
	distance int
}

func newCursor(plan *Plan, player grid.Puzzle) *cursor {
	playerCell := player.Inverse().Tiles
	c := &cursor{path: plan.path, board: plan.start.Clone()}
	for cell, tile := range c.board.Tiles {
		c.board.Tiles[cell] = playerCell[tile]
	}
	c.distance, _ = c.board.ManhattanAndMisplaced()
	return c
}

// advance replays the plan's next move, and periodically checks for cancellation.
func (c *cursor) advance(w *job.Worker) error {
	c.distance += applyMove(&c.board, c.path[c.index])
	c.index++
	if c.index%pollInterval != 0 {
		return nil
	}
	return w.Step(0, 0)
}

// applyMove makes a legal move on p, and returns the change in its Manhattan distance.
func applyMove(p *grid.Puzzle, d grid.Dir) int {
	to := p.Blank
	p.Move(d)
	home := int(p.Tiles[to])
	return p.Distance(to, home) - p.Distance(p.Blank, home)
}
