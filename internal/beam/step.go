package beam

import (
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// A step leads from a board to one of its children. It is a number of moves in one direction, which is
// always 1 in the single-tile metric. The low two bits hold the direction, and the next eight the number.
type step uint16

const stepBits = 10

func newStep(d grid.Dir, moves int) step { return step(moves<<2) | step(d-grid.Up) }

func (s step) dir() grid.Dir { return grid.Up + grid.Dir(s&3) }
func (s step) moves() int    { return int(s >> 2) }

// appendTo appends the step's moves to path.
func (s step) appendTo(path []grid.Dir) []grid.Dir {
	for range s.moves() {
		path = append(path, s.dir())
	}
	return path
}

// An edge is a step from one board of a layer. The bits above the step hold the board's slot.
type edge int32

const (
	noEdge   edge = -1
	maxSlots      = 1 << (31 - stepBits)
)

func newEdge(slot int, s step) edge { return edge(slot<<stepBits) | edge(s) }

func (e edge) slot() int  { return int(e >> stepBits) }
func (e edge) step() step { return step(e & (1<<stepBits - 1)) }

// hashAfter returns the hash that n's board would have after a step.
func (g *geometry) hashAfter(board []network.Offset, n *node, s step) uint64 {
	d, hash, to := s.dir()%8, n.hash, int(n.blank)
	for range s.moves() {
		from := to + g.PositionStep[d]
		hash += g.hashChange(board[from], board[from]+g.OffsetStep[d], from, to)
		to = from
	}
	return hash
}

// hashChange returns what a tile adds to the hash by moving between two positions, at which it has the
// given offsets.
func (g *geometry) hashChange(before, after network.Offset, from, to int) uint64 {
	return g.byOffset[after].key*g.byPosition[to].key - g.byOffset[before].key*g.byPosition[from].key
}

// apply makes a step on a board, and updates the board's node, except for its score and its link.
func (g *geometry) apply(board []network.Offset, n *node, s step) {
	d := s.dir() % 8
	for range s.moves() {
		to, from := int(n.blank), int(n.blank)+g.PositionStep[d]
		before, after := board[from], board[from]+g.OffsetStep[d]
		board[to], board[from] = after, network.Blank
		n.hash += g.hashChange(before, after, from, to)
		n.distance += g.byOffset[after].distance - g.byOffset[before].distance
		n.positions = n.afterMove(from)
	}
	n.moves = g.byPosition[n.blank].moves & g.movesAfter[d]
}
