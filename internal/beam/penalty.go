package beam

import (
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A penalty steers the search towards one tile, the target. It charges each board for the distance
// from the blank to the target, and for the distance from the target to its goal cell.
//
// All boards in a layer have the same target, and the layer's best board decides when to move on to
// the next one. The penalty affects which children are selected, but does not accumulate in their
// scores. It grows at each depth until the target is dealt with, so the beam escapes local minima.
type penalty struct {
	*geometry
	phase  phase
	random *rand.Rand

	targetGoal      uint16  // the position of the target's goal cell, or noPosition if there is no target
	initialStrength float64 // for the current target
	overdue         int     // depths since the target should have been reached; negative until then

	blankStepCost int64 // the cost of each step between the blank and the target
	goalStepCost  int64 // the cost of each step between the target and its goal cell
}

// of returns the penalty of a board with the given positions.
func (p *penalty) of(at positions) int64 {
	if p.targetGoal == noPosition {
		return 0
	}
	return p.blankStepCost*int64(p.manhattan(at.blank, at.target)) +
		p.goalStepCost*int64(p.manhattan(at.target, p.targetGoal))
}

// update prepares the penalty for expanding l, choosing a new target if necessary. The best score has
// not improved for the last idleDepths depths. It reports whether the phase is complete.
func (p *penalty) update(w *job.Worker, l *layer, idleDepths int) (done bool, err error) {
	const maxGrowth = 100
	best := &l.nodes[l.best]
	// The coarse phase only visits its targets. The other phases move them to their goal cells.
	if best.target == p.targetGoal || p.phase == coarse && p.manhattan(best.blank, best.target) <= 1 {
		p.targetGoal = noPosition
	}
	if p.targetGoal == noPosition {
		if !p.isNeeded(idleDepths) {
			return false, nil
		}
		target := p.nextTarget(l.board(l.best), best)
		if target == noPosition {
			return true, nil
		}
		if err := p.setTarget(w, l, target); err != nil {
			return false, err
		}
	}
	p.overdue++
	params := &tunings[p.metric].phases[p.phase]
	growth := min(params.strengthGrowth*float64(max(p.overdue, 0)), maxGrowth)
	strength := network.ScoreScale * (p.initialStrength + growth)
	p.blankStepCost = int64(strength)
	p.goalStepCost = int64(params.goalRatio * strength)
	return false, nil
}

// isNeeded reports whether a search that has no target should choose one.
func (p *penalty) isNeeded(idleDepths int) bool {
	if p.phase == direct {
		return idleDepths > stallDepths
	}
	return p.phase != unguided
}

// nextTarget chooses a target on the layer's best board and resets the penalty's strength. It returns
// the target's position, or noPosition if the phase is complete.
func (p *penalty) nextTarget(board []network.Offset, best *node) int {
	p.initialStrength = tunings[p.metric].phases[p.phase].initialStrength
	p.overdue = 0
	switch p.phase {
	case direct:
		return p.lastMisplacedTile(board)
	case coarse:
		meanDistance := float64(best.distance) / float64(p.Cells())
		if meanDistance <= tunings[p.metric].coarseDistance {
			return noPosition
		}
		// Scale the strength by the cost of one step for a tile at the mean distance.
		rows, cols := min(int(meanDistance/2), p.Rows-2), min(int(meanDistance/2), p.Cols-1)
		stepCost := p.byOffset[p.EncodeOffset(rows+1, cols)].cost - p.byOffset[p.EncodeOffset(rows, cols)].cost
		p.initialStrength *= float64(stepCost) / network.ScoreScale

		// The blank may take twice the length of a shortest path before the penalty starts to grow.
		target := p.sampleDistantTile(board, best.blank)
		p.overdue = -2 * p.manhattan(best.blank, uint16(target))
		return target
	}
	return p.nextLastRowTile(board, best.blank)
}

// setTarget makes the tile at a position of the best board the target, and locates it on every board.
func (p *penalty) setTarget(w *job.Worker, l *layer, position int) error {
	goal := p.goalOf(l.board(l.best), position)
	p.targetGoal = uint16(goal)
	for slot := range l.nodes {
		if l.nodes[slot].moves != 0 {
			l.nodes[slot].target = uint16(p.findTile(l.board(slot), goal, position))
		}
		if slot%pollInterval == pollInterval-1 {
			if err := w.Step(0, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// lastMisplacedTile returns the highest position that holds a misplaced tile. High positions are far
// from the blank's goal cell. The board must not be solved.
func (p *penalty) lastMisplacedTile(board []network.Offset) int {
	position := p.Positions - 1
	for p.byOffset[board[position]].distance == 0 {
		position--
	}
	return position
}

// sampleDistantTile samples a few tiles that are far from the blank. It returns the position of the one
// with the greatest weighted distance from its goal cell.
func (p *penalty) sampleDistantTile(board []network.Offset, blank uint16) (best int) {
	const samples = 12
	minDistance := (p.Rows + p.Cols) / 4
	bestValue := -1
	for sampled := 0; sampled < samples; {
		position := p.Position(p.random.IntN(p.Cells()))
		if p.manhattan(uint16(position), blank) < minDistance {
			continue
		}
		sampled++
		weight := p.byPosition[p.goalOf(board, position)].tileWeight
		if value := int(p.byOffset[board[position]].distance * weight); value > bestValue {
			best, bestValue = position, value
		}
	}
	return best
}

// nextLastRowTile considers the leftmost and rightmost unfinished cells of the last row, and returns
// the position of the tile that belongs on whichever is nearer the blank. It returns noPosition if the
// row is complete.
func (p *penalty) nextLastRowTile(board []network.Offset, blank uint16) int {
	left, right := p.Positions-p.Cols, p.Positions-1
	for left <= right && p.goalOf(board, left) == left {
		left++
	}
	if left > right {
		return noPosition
	}
	for p.goalOf(board, right) == right {
		right--
	}
	if p.manhattan(blank, uint16(left)) > p.manhattan(blank, uint16(right)) {
		return p.findTile(board, right, right)
	}
	return p.findTile(board, left, left)
}
