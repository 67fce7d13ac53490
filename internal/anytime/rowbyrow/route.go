package rowbyrow

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func (y *yard) move(d grid.Dir) {
	next := y.blank.plus(steps[d])
	home := y.homes[y.cell(next)]
	y.homes[y.cell(y.blank)], y.where[y.cell(home)] = home, y.blank
	y.homes[y.cell(next)], y.blank = y.blankHome, next
	y.moves = grid.Extend(y.moves, d)
}

// help returns how far the tile on a cell wants to go the way that it would if
// the blank came onto that cell by d.
func (y *yard) help(cell spot, d grid.Dir) int {
	return cell.minus(y.homes[y.cell(cell)]).dot(steps[d])
}

// towards returns the vertical and the horizontal direction that lead from one
// spot to another. Each is 0 if the spots are level, or a fixed cell is in the way.
func (y *yard) towards(from, to spot) (ways [2]grid.Dir) {
	switch {
	case to.row < from.row:
		ways[0] = grid.Up
	case to.row > from.row:
		ways[0] = grid.Down
	}
	switch {
	case to.col < from.col:
		ways[1] = grid.Left
	case to.col > from.col:
		ways[1] = grid.Right
	}
	for i, d := range ways {
		if y.fixed[y.cell(from.plus(steps[d]))] {
			ways[i] = 0
		}
	}
	return ways
}

// bring takes a tile, named by its home, to a cell.
func (y *yard) bring(tile, to spot) {
	for y.where[y.cell(tile)] != to {
		y.nudge(tile, to)
	}
}

// nudge takes a tile one step towards a cell: the step for which the blank is
// nearest. That makes it zigzag, at three moves a step where a straight run costs five.
func (y *yard) nudge(tile, to spot) {
	at := y.where[y.cell(tile)]
	ways := y.towards(at, to)
	y.approach(at)
	var best detour
	for _, d := range ways {
		if d != 0 {
			best = y.shorterDetour(best, at, d)
		}
	}
	y.follow(best)
	y.move(best.side.Opposite())
}

// approach brings the blank onto the ring of eight cells round a spot.
func (y *yard) approach(centre spot) {
	for {
		gap := centre.minus(y.blank)
		if max(gap.row, -gap.row, gap.col, -gap.col) <= 1 {
			return
		}
		best, most := grid.Dir(0), math.MinInt
		for _, d := range y.towards(y.blank, centre) {
			if help := y.help(y.blank.plus(steps[d]), d); d != 0 && help > most {
				best, most = d, help
			}
		}
		y.move(best)
	}
}

// The ring round a tile, clockwise from its top left.
var (
	ring       = [8]spot{{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}}
	ringPlace  = [3][3]uint{{0, 1, 2}, {7, 0, 3}, {6, 5, 4}}
	clockwise  = [8]grid.Dir{grid.Right, grid.Right, grid.Down, grid.Down, grid.Left, grid.Left, grid.Up, grid.Up}
	bothTurns  = [2]uint{1, 7} // clockwise and back, modulo 8
	helpWithin = 1 << 16       // more than the help of any detour
)

func placeOf(offset spot) uint { return ringPlace[offset.row+1][offset.col+1] }

// ringMove returns the move from a place on the ring to the next.
func ringMove(place, turn uint) grid.Dir {
	if turn == 1 {
		return clockwise[place%8]
	}
	return clockwise[(place+turn)%8].Opposite()
}

// A detour takes the blank round the ring to one side of the tile.
type detour struct {
	side           grid.Dir // 0 if there is no detour
	from, to, turn uint
	cost           int
}

// shorterDetour returns the best of a known detour and the two ways round to a
// side. Fixed cells only ever cut a ring in one place, so one of them is open.
func (y *yard) shorterDetour(best detour, centre spot, side grid.Dir) detour {
	from, to := placeOf(y.blank.minus(centre)), placeOf(steps[side])
	for _, turn := range bothTurns {
		length := int((to - from) * turn % 8)
		if best.side != 0 && length*helpWithin > best.cost+helpWithin/2 {
			continue
		}
		way := detour{side, from, to, turn, length * helpWithin}
		for place := from; place != to && way.side != 0; place = (place + turn) % 8 {
			next := centre.plus(ring[(place+turn)%8])
			if way.cost -= y.help(next, ringMove(place, turn)); y.fixed[y.cell(next)] {
				way.side = 0
			}
		}
		if way.side != 0 && (best.side == 0 || way.cost < best.cost) {
			best = way
		}
	}
	return best
}

func (y *yard) follow(way detour) {
	for place := way.from; place != way.to; place = (place + way.turn) % 8 {
		y.move(ringMove(place, way.turn))
	}
}
