package beam

// This file adapts the search to tile costs.
//
// A solution costs its board's weighted Manhattan distance, plus twice the cost of each move that takes a tile
// away from its home. The network's score stands for the number of those detours, as if each had the mean cost.
// The search corrects it by the difference from that mean, for the detours made so far.

import (
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// maxCostedCells is the largest board on which the correction pays. On a larger one the beam is narrow, and
// makes cheaper solutions by aiming for few moves.
const maxCostedCells = 20 * 20

// A costing holds what a search needs to compare its boards by cost.
type costing struct {
	tiles []detours // by the position of a tile's goal cell, one detour of that tile
	slots []detours // those on the path to each board
	seen  []int64   // for each entry of layer.seen, the least cost of the detours to its board
	limit int64     // a board whose detours cost more cannot lead to a better solution
}

// A detours describes some moves that take tiles away from their homes.
type detours struct {
	cost int64

	// correction is added to the rank of a board. Like the penalty it is no part of the score, or else moving
	// cheap tiles to and fro would look like progress.
	correction int64
}

func (d detours) plus(other detours) detours {
	return detours{d.cost + other.cost, d.correction + other.correction}
}

func costingBytes(layout network.Layout, width int) int64 {
	return job.SizeOf[detours](layout.Positions+width) + job.SizeOf[int64](seenSize(width))
}

// newCosting returns the costing for a search of p that must cost at most limit.
func newCosting(w *job.Worker, g *geometry, p grid.Puzzle, width int, limit int64) (*costing, error) {
	if err := w.Reserve(costingBytes(g.Layout, width)); err != nil {
		return nil, err
	}
	var total, manhattan int64
	for cell, home := range p.Tiles {
		total += int64(p.Costs[home])
		manhattan += int64(p.Costs[home]) * int64(p.Distance(cell, int(home)))
	}
	c := &costing{
		tiles: make([]detours, g.Positions), slots: make([]detours, width), seen: make([]int64, seenSize(width)),
		limit: (limit - manhattan) >> 1,
	}
	mean := float64(total) / float64(p.Cells()-1)
	for home, cost := range p.Costs {
		const strength, maxRelative = 1.2 * network.ScoreScale, 3
		relative := min(float64(cost)/mean, maxRelative)
		c.tiles[g.Position(home)] = detours{int64(cost), int64(strength * (relative - 1))}
	}
	return c, nil
}

// isCheapest reports whether the board at the end of an edge is new, or has only been reached by dearer paths.
// It has the given entry in layer.seen.
func (s *searcher) isCheapest(e edge, entry uint64, isNew bool) bool {
	cost := s.detoursAfter(e.slot(), e.step().dir()).cost
	if isNew = isNew || cost < s.costing.seen[entry]; isNew {
		s.costing.seen[entry] = cost
	}
	return isNew
}

// detoursAfter returns the detours on the path to the board in a slot, followed by a move.
func (s *searcher) detoursAfter(slot int, d grid.Dir) detours {
	from := int(s.layer.nodes[slot].blank) + s.PositionStep[d%8]
	offset := s.layer.board(slot)[from]
	before, after := &s.byOffset[offset], &s.byOffset[offset+s.OffsetStep[d%8]]
	if after.distance < before.distance {
		return s.costing.slots[slot]
	}
	return s.costing.slots[slot].plus(s.costing.tiles[from+int(before.toGoal)])
}

// addCostedMoves is addMoves for tiles that have costs. It returns a goal only if that is cheaper than any before.
func (s *searcher) addCostedMoves(slot int) (generated int, goal edge) {
	n, board, c := &s.layer.nodes[slot], s.layer.board(slot), s.costing
	s.scorer.Deltas(board, int(n.blank), n.moves, &s.deltas)
	for moves := n.moves; moves != 0; moves = moves.Rest() {
		d := moves.First() % 8
		from := int(n.blank) + s.PositionStep[d]
		distanceChange, costChange := s.moveTile(board[from], from, d)
		switch detours, e := s.detoursAfter(slot, d), newEdge(slot, newStep(d, 1)); {
		case detours.cost > c.limit:
		case n.distance+distanceChange == 0:
			c.limit = detours.cost - 1
			return 0, e
		default:
			score := n.score + costChange + int64(s.deltas[d])
			correction := detours.correction - c.slots[s.layer.best].correction
			s.addRanked(e, score, score+s.penalty.of(n.afterMove(from))+correction)
		}
	}
	return n.moves.Len(), noEdge
}
