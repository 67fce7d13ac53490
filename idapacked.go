package npuzzle

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/nodes"
)

// This file is an iteration of IDA* for the classic experiments: Misplaced or
// Manhattan, unweighted, on up to 16 cells. It visits the same boards as
// descent.visit and in the same order, in about two thirds of the time.
//
// The plain search loses most of its time to one branch that cannot be predicted:
// whether a child is within the bound. Here a board is one word, every child is
// written to a stack, and the stack grows by one or by nothing.

const packedCells = 16

// A packedDescent is a descent with its moves worked out in advance.
type packedDescent struct {
	*descent
	start, goal uint64      // four bits for a tile
	onward      [128]onward // by way
}

// A way is the blank's cell, times eight, plus the move that took it there.
type way uint8

func (w way) last() grid.Dir { return grid.Dir(w % 8) }

// An onward lists the moves that can follow a way, and pads them with dead ends.
type onward struct {
	count int64
	moves [4]packedMove
}

type packedMove struct {
	rise  [packedCells]int16 // of f, by the tile that moves
	swap  uint64             // a 1 in the place of each of the two cells
	shift uint8              // to the tile's place
	way   way
}

type packedNode struct {
	tiles uint64
	slack int16 // the bound less f
	g     uint8
	way   way
}

// packedDepth is beyond the longest solution on 16 cells: 140 moves, on 2x8.
const packedDepth = 256

// packed returns the fast engine for d, or nil if it does not apply.
func (d *descent) packed() *packedDescent {
	b := d.board
	if d.costs == nil || d.weight != 1 || len(b.cells) > packedCells {
		return nil
	}
	packing := nodes.NewPacking(packedCells)
	p := &packedDescent{descent: d, start: packing.Pack(b.cells)[0], goal: packing.Pack(b.goal.cells)[0]}
	var deadEnd packedMove
	for tile := range deadEnd.rise {
		deadEnd.rise[tile] = 2 * packedDepth
	}
	for blank := range b.cells {
		for last := range grid.Down + 1 {
			o := &p.onward[8*blank+int(last)]
			o.moves = [4]packedMove{deadEnd, deadEnd, deadEnd, deadEnd}
			for moves := d.exits.Onward(blank, last); moves != 0; moves = moves.Rest() {
				cell, m := d.exits.To(blank, moves.First()), &o.moves[o.count]
				m.swap, m.shift, m.way = 1<<(4*cell)|1<<(4*blank), uint8(4*cell), way(8*cell)+way(moves.First())
				for tile := range m.rise {
					m.rise[tile] = int16(1 + d.costs.change(uint16(tile), cell, blank))
				}
				o.count++
			}
		}
	}
	return p
}

func (m *packedMove) from(n packedNode) packedNode {
	tile := n.tiles >> (m.shift % 64) % packedCells
	return packedNode{n.tiles ^ tile*m.swap, n.slack - m.rise[tile], n.g + 1, m.way}
}

type packedStack [4 * packedDepth]packedNode

// push writes n at top, and returns a new top that keeps it only if it is within the bound.
func (s *packedStack) push(top uint, n packedNode) uint {
	s[top%uint(len(s))] = n
	return top + uint(^uint16(n.slack)>>15)
}

// iterate does what visit does for the start, which has this estimate.
func (p *packedDescent) iterate(estimate int) bool {
	var stack packedStack
	var path [packedDepth]way
	var nearest uint16 // as unsigned, the greatest slack is the least overshoot
	top := stack.push(0, packedNode{p.start, int16(p.bound - estimate), 0, way(8 * p.board.blank)})
	for top > 0 {
		top--
		n := stack[top%uint(len(stack))]
		o := &p.onward[n.way%128]
		a, b, c := o.moves[0].from(n), o.moves[1].from(n), o.moves[2].from(n)
		if path[n.g] = n.way; n.tiles == p.goal {
			p.retrace(path[:int(n.g)+1])
			return true
		}
		if !p.countExpansion() {
			return true
		}
		p.generated += o.count
		if n.g == 0 { // only the start can have a fourth move
			d := o.moves[3].from(n)
			top, nearest = stack.push(top, d), uint16(d.slack)
		}
		top = stack.push(stack.push(stack.push(top, c), b), a)
		nearest = max(nearest, uint16(a.slack), uint16(b.slack), uint16(c.slack))
	}
	p.nextBound = p.bound - int(int16(nearest))
	return false
}

// retrace records the path to the goal. The plain search would never have come
// to the later siblings along it, so they are taken off the count.
func (p *packedDescent) retrace(path []way) {
	for i, parent := range slices.Backward(path[:len(path)-1]) {
		made := path[i+1].last()
		p.path = append(p.path, Move(made))
		for _, m := range &p.onward[parent].moves {
			if m.way.last() > made {
				p.generated--
			}
		}
	}
}
