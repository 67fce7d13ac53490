// Package hint finds where a player's board stands against a plan made for an earlier one.
//
// # Outline
//
//  1. Walk the plan, and follow the Manhattan distance from each of its boards to the
//     player's. A distance of 0 means that the player is on the plan.
//  2. Otherwise the boards at a small distance are the junctions where the player might
//     rejoin it. Look for a way to each, by iterative deepening under that distance,
//     and offer every one that makes the whole shorter.
//
// # Costs
//
// The walk takes some ten nanoseconds a move. The search has a fixed allowance, which takes
// a millisecond or two, and finds the way back after about a dozen stray moves.
package hint

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

const (
	farthest      = 48      // moves to a junction
	mostJunctions = 256     // the nearest are kept
	allowance     = 100_000 // boards expanded
)

// A Plan is a solution of a puzzle, and what is proven about it.
type Plan struct {
	Start grid.Puzzle
	Path  []grid.Dir
	Bound int
}

// A junction is a board of the plan that lies near the player's.
type junction struct {
	made     int // moves of the plan
	distance int // by Manhattan, from the player's board
}

// Resume offers the job the rest of the plan if p is on it, and reports whether it was.
// If not, it offers the best way that it finds of rejoining the plan, if any. The
// puzzle must have the plan's size and goal.
func (plan *Plan) Resume(w *job.Worker, p grid.Puzzle) (onPlan bool, err error) {
	junctions, err := plan.junctions(w, p)
	if err != nil || len(junctions) == 0 {
		return false, err
	}
	if last := junctions[len(junctions)-1]; last.distance == 0 {
		plan.offer(w, nil, last.made)
		return true, nil
	}
	return false, plan.rejoin(w, p, junctions)
}

// offer offers a way to the plan's board after so many moves, and the plan from there.
func (plan *Plan) offer(w *job.Worker, way []grid.Dir, made int) {
	// No board is more moves nearer the goal than it is from another.
	w.Job.RaiseBound(plan.Bound - made - len(way))
	rest := plan.Path[made:]
	if len(way) > 0 {
		rest = slices.Concat(way, rest)
	}
	w.Job.Offer(rest)
}

// junctions lists boards of the plan that are near p, in order. If p is on the plan, the
// list ends with it.
func (plan *Plan) junctions(w *job.Worker, p grid.Puzzle) ([]junction, error) {
	walker := newWalker(plan, p)
	var near []junction
	for limit := farthest; ; {
		if walker.distance <= limit {
			near = append(near, junction{walker.made, walker.distance})
		}
		for len(near) > mostJunctions {
			limit--
			near = slices.DeleteFunc(near, func(j junction) bool { return j.distance > limit })
		}
		if walker.distance == 0 || walker.made == len(plan.Path) {
			return near, nil
		}
		if err := walker.step(w); err != nil {
			return nil, err
		}
	}
}

// A walker is a board that goes along the plan, and its distance from the player's.
type walker struct {
	path     []grid.Dir
	made     int
	board    grid.Puzzle // each tile is named by its cell on the player's board
	distance int
}

func newWalker(plan *Plan, player grid.Puzzle) *walker {
	cellOf := player.Inverse().Tiles
	k := &walker{path: plan.Path, board: plan.Start.Clone()}
	for cell, tile := range k.board.Tiles {
		k.board.Tiles[cell] = cellOf[tile]
		if cell != k.board.Blank {
			k.distance += k.board.Distance(cell, int(cellOf[tile]))
		}
	}
	return k
}

// step makes the plan's next move, and now and then asks whether to go on.
func (k *walker) step(w *job.Worker) error {
	const askEvery = 1 << 14 // moves
	k.distance += slide(&k.board, k.path[k.made])
	k.made++
	if k.made%askEvery != 0 {
		return nil
	}
	return w.Step(0, 0)
}

// slide makes a legal move, and returns what it adds to the Manhattan distance.
func slide(p *grid.Puzzle, d grid.Dir) int {
	to := p.Blank
	p.Move(d)
	home := int(p.Tiles[to])
	return p.Distance(to, home) - p.Distance(p.Blank, home)
}
