package rowbyrow

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// moveTile moves a tile to a target cell without disturbing any locked cell.
func (b *board) moveTile(tile, target point) {
	for b.find(tile) != target {
		b.stepTile(tile, target)
	}
}

// stepTile moves a tile one step towards a target cell. If it can step either vertically or
// horizontally, it takes the step that the blank can set up sooner. The tile therefore zigzags,
// which costs three moves per step, whereas a straight line costs five.
func (b *board) stepTile(tile, target point) {
	position := b.find(tile)
	dirs := b.towards(position, target)
	b.approach(position)
	var best arc
	for _, d := range dirs {
		if d != 0 {
			best = b.bestArc(best, position, d)
		}
	}
	b.follow(best)
	b.move(best.side.Opposite())
}

// towards returns the vertical and the horizontal direction that lead from one cell towards another.
// A direction is 0 if the cells are already aligned on that axis, or if the next cell is locked.
func (b *board) towards(from, to point) (dirs [2]grid.Dir) {
	switch {
	case to.row < from.row:
		dirs[0] = grid.Up
	case to.row > from.row:
		dirs[0] = grid.Down
	}
	switch {
	case to.col < from.col:
		dirs[1] = grid.Left
	case to.col > from.col:
		dirs[1] = grid.Right
	}
	for i, d := range dirs {
		if b.locked[b.index(from.plus(unit[d]))] {
			dirs[i] = 0
		}
	}
	return dirs
}

// benefit scores a move of the blank in direction d onto a cell, by its effect on the tile there.
// The score is the tile's distance from home along the axis of the move. It is positive if the tile
// would move towards its home.
func (b *board) benefit(cell point, d grid.Dir) int {
	return cell.minus(b.tiles[b.index(cell)]).dot(unit[d])
}

// approach moves the blank by a shortest path onto the ring of eight cells around centre. Where it
// has a choice of moves, it takes the one with the greater benefit.
func (b *board) approach(centre point) {
	for {
		gap := centre.minus(b.blank)
		if max(gap.row, -gap.row, gap.col, -gap.col) <= 1 {
			return
		}
		best, maxBenefit := grid.Dir(0), math.MinInt
		for _, d := range b.towards(b.blank, centre) {
			if benefit := b.benefit(b.blank.plus(unit[d]), d); d != 0 && benefit > maxBenefit {
				best, maxBenefit = d, benefit
			}
		}
		b.move(best)
	}
}

// The cells of the ring around a tile are indexed clockwise from the top left. Adding one of the two
// rotations to an index, modulo ringSize, gives the index of a neighbour.
const (
	ringSize      = 8
	clockwise     = 1
	anticlockwise = ringSize - 1
)

var (
	rotations = [...]uint{clockwise, anticlockwise}

	// ringOffsets holds the offset of each ring cell from the centre, and ringIndexes is its inverse.
	ringOffsets = [ringSize]point{{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}}
	ringIndexes = [3][3]uint{
		{0, 1, 2},
		{7, 0, 3},
		{6, 5, 4},
	}

	// clockwiseMoves holds the move from each ring cell to the next.
	clockwiseMoves = [ringSize]grid.Dir{
		grid.Right, grid.Right, grid.Down, grid.Down, grid.Left, grid.Left, grid.Up, grid.Up,
	}
)

// ringIndex returns the index of the ring cell at an offset from the centre.
func ringIndex(offset point) uint { return ringIndexes[offset.row+1][offset.col+1] }

// ringMove returns the move from ring cell i to its neighbour under a rotation.
func ringMove(i, rotation uint) grid.Dir {
	if rotation == clockwise {
		return clockwiseMoves[i%ringSize]
	}
	return clockwiseMoves[(i+rotation)%ringSize].Opposite()
}

// An arc is a path of the blank along the ring, ending on one side of the tile in the centre.
type arc struct {
	side     grid.Dir // from the tile to the end of the arc; 0 means no arc
	from, to uint     // ring indexes
	rotation uint
	cost     int // moveCost for each move, less the benefit of each move
}

// moveCost is more than twice the total benefit of any arc, so benefits only break ties between arcs
// of equal length.
const moveCost = 1 << 16

// bestArc returns the cheapest of three arcs: best, which may be the zero arc, and the clockwise and
// anticlockwise arcs to the given side of centre. The blank must be on the ring. Locked cells cut the
// ring in at most one place, so at least one of the two new arcs is open.
func (b *board) bestArc(best arc, centre point, side grid.Dir) arc {
	from, to := ringIndex(b.blank.minus(centre)), ringIndex(unit[side])
	for _, rotation := range rotations {
		length := int((to - from) * rotation % ringSize)
		if best.side != 0 && length*moveCost > best.cost+moveCost/2 {
			continue // longer than the best arc
		}
		candidate := arc{side, from, to, rotation, length * moveCost}
		open := true
		for i := from; i != to && open; i = (i + rotation) % ringSize {
			next := centre.plus(ringOffsets[(i+rotation)%ringSize])
			candidate.cost -= b.benefit(next, ringMove(i, rotation))
			open = !b.locked[b.index(next)]
		}
		if open && (best.side == 0 || candidate.cost < best.cost) {
			best = candidate
		}
	}
	return best
}

// follow moves the blank along an arc.
func (b *board) follow(a arc) {
	for i := a.from; i != a.to; i = (i + a.rotation) % ringSize {
		b.move(ringMove(i, a.rotation))
	}
}
