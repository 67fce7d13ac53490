// Package successor lists the moves that a search tries from each cell, in a given order.
//
// A whole list is one word, so an inner loop reads memory once for each node and not for each child.
// That makes IDA* about a fifth faster than a slice of moves does.
package successor

import "github.com/npuzzle/npuzzle/internal/grid"

// A Table has a List for each cell of the blank and each previous move.
type Table [][grid.Down + 1]List

// Fill sets t, which must have an element for each cell of the shape, to the legal moves in the given order.
// No list has the move that undoes the previous one.
func (t Table) Fill(shape grid.Shape, order [4]grid.Dir) {
	clear(t)
	for cell := range t {
		for i := range order {
			move := order[len(order)-1-i]
			next, legal := shape.Step(cell, move)
			for last := range t[cell] {
				if legal && move != grid.Dir(last).Opposite() {
					t[cell][last] = t[cell][last]<<itemBits | List(uint16((next-cell)<<moveBits|int(move)))
				}
			}
		}
	}
}

// A List is up to four moves, each with what it adds to the blank's cell. The empty List is 0.
type List uint64

const itemBits, moveBits = 16, 3

// First returns the first move of a list that is not empty.
func (l List) First() (move grid.Dir, offset int) {
	return grid.Dir(l % (1 << moveBits)), int(int16(l) >> moveBits)
}

// Rest returns the list without its first move.
func (l List) Rest() List { return l >> itemBits }
