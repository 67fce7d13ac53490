// Package hint reuses a plan, which is a solution of an earlier board, for the board that a player
// has now reached.
//
// # Outline
//
//  1. Replay the plan, tracking the Manhattan distance from each of its boards to the player's
//     board (this file). A distance of 0 means that the player is still on the plan.
//  2. Otherwise, the boards at a small distance are junctions, at which the player might rejoin the
//     plan. Search for a path to each by IDA*, with that distance as the heuristic, and offer every
//     path that gives a shorter solution overall (rejoin.go).
//
// # Costs
//
// Replaying takes about ten nanoseconds per move. The search expands a fixed maximum number of
// nodes, which takes a millisecond or two and is enough for a player who has strayed by about a dozen
// moves.
package hint

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

const (
	maxDepth     = 48      // the longest path to a junction, in moves
	maxJunctions = 256     // if there are more, only the nearest are kept
	maxExpanded  = 100_000 // the limit on nodes expanded, for all junctions together
)

// A Plan is a solution of a puzzle, with a lower bound on the length of any solution.
type Plan struct {
	Start grid.Puzzle
	Path  []grid.Dir // solves Start
	Bound int        // no solution of Start is shorter
}

// A junction is a board on the plan that is close to the player's board.
type junction struct {
	index    int // the number of the plan's moves that lead to it
	distance int // its Manhattan distance from the player's board
}

// Resume reports whether p is one of the boards on the plan. If it is, Resume offers the rest of the
// plan to the job. Otherwise it searches for a path that rejoins the plan, and offers the best
// resulting solution, if there is one. The puzzle must have the same shape and goal as the plan.
func (plan *Plan) Resume(w *job.Worker, p grid.Puzzle) (onPlan bool, err error) {
	junctions, err := plan.junctions(w, p)
	if err != nil || len(junctions) == 0 {
		return false, err
	}
	if last := junctions[len(junctions)-1]; last.distance == 0 {
		plan.offer(w, nil, last.index)
		return true, nil
	}
	return false, plan.rejoin(w, p, junctions)
}

// offer offers the job a solution that follows prefix to the plan's board at index, and then follows
// the plan.
func (plan *Plan) offer(w *job.Worker, prefix []grid.Dir, index int) {
	// The player's board is at most index+len(prefix) moves from the plan's start, so by the triangle
	// inequality its lower bound is smaller by at most that much.
	w.Job.RaiseBound(plan.Bound - index - len(prefix))
	solution := plan.Path[index:]
	if len(prefix) > 0 {
		solution = slices.Concat(prefix, solution)
	}
	w.Job.Offer(solution)
}

// junctions returns the boards on the plan that are close to p, in the plan's order. If p is on the
// plan, it is the last of them.
func (plan *Plan) junctions(w *job.Worker, p grid.Puzzle) ([]junction, error) {
	c := newCursor(plan, p)
	var junctions []junction
	for maxDistance := maxDepth; ; {
		if c.distance <= maxDistance {
			junctions = append(junctions, junction{c.index, c.distance})
		}
		for len(junctions) > maxJunctions {
			maxDistance--
			junctions = slices.DeleteFunc(junctions, func(j junction) bool { return j.distance > maxDistance })
		}
		if c.distance == 0 || c.index == len(plan.Path) {
			return junctions, nil
		}
		if err := c.advance(w); err != nil {
			return nil, err
		}
	}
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
	c := &cursor{path: plan.Path, board: plan.Start.Clone()}
	for cell, tile := range c.board.Tiles {
		c.board.Tiles[cell] = playerCell[tile]
	}
	c.distance, _ = c.board.ManhattanAndMisplaced()
	return c
}

// advance replays the plan's next move, and periodically checks for cancellation.
func (c *cursor) advance(w *job.Worker) error {
	const pollInterval = 1 << 14 // moves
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
