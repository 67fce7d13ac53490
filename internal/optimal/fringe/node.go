package fringe

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
)

const (
	maxViews = 2
	maxDepth = 4 * len(node{}.path)
)

// A node is a board in the search tree. It fills one cache line. It has its own path, at two bits a
// move, so it needs no pointer to its parent.
type node struct {
	views   [maxViews]pattern.PairState // the same twice, if there is only one view
	state   int32                       // of the pruning automaton
	blank   uint8
	depth   uint8
	untried prune.MoveSet // the moves whose children have not been within the bound yet
	_       uint8
	path    [24]uint8
}

// estimate returns the node's heuristic value.
func (n *node) estimate() int { return max(n.views[0].Estimate(), n.views[1].Estimate()) }

// moves returns the path from the root to n.
func (n *node) moves() []grid.Dir {
	moves := make([]grid.Dir, n.depth)
	for i := range moves {
		moves[i] = grid.Up + grid.Dir(n.path[i/4]>>(i%4*2)%4)
	}
	return moves
}

// priority returns the node's place in the fringe, lowest first. As in A*, the nodes that seem closest
// to the goal come first. A weighted sum of all the node's distances predicts that better than their
// maximum does. The weights, including that of the depth, were chosen by experiment on random boards.
func (n *node) priority() uint8 {
	a, b := &n.views[0], &n.views[1]
	additive := uint(a.Additive[0] + a.Additive[1] + b.Additive[0] + b.Additive[1])
	full := uint(a.Full[0]+a.Full[1]) + uint(b.Full[0]+b.Full[1])
	if full > 0 {
		full += 4 * uint(n.depth)
	}
	priority := min((2*additive+full)/3, exhausted-1)
	if n.untried == 0 {
		priority = exhausted
	}
	return uint8(priority)
}
