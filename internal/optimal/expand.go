package optimal

// This file generates the children of a batch of nodes. The lookups, which take most of the time, are in
// package pattern, and view.go there describes the layout and the costs.

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
)

const (
	// batchSize is the number of nodes that are expanded together. It is large enough to keep the
	// memory system busy, and small enough for the search to stay close to depth-first order.
	batchSize = pattern.MaxBatch

	// maxChildren is the maximum number of children of a batch.
	maxChildren = 4 * batchSize
)

// A node is a board in the search tree.
type node = pattern.Node

// fitsInNode reports whether a node's arrays are large enough for a search with these views.
func fitsInNode(views []pdb.Partition) bool {
	return len(views) <= pattern.MaxViews && len(slices.Concat(views...)) <= pattern.MaxLookups
}

// newNode returns a start node for p, with its heuristic values computed from scratch.
func newNode(set *pdb.Set, p *grid.Puzzle) node {
	n := node{State: int32(p.Blank), Blank: uint8(p.Blank)}
	for cell, tile := range p.Tiles {
		n.Tiles[cell] = uint8(tile)
	}
	for v := range set.Views {
		for _, group := range set.Views[v].Groups {
			n.Entries[group.Slot] = group.Entry(p)
			n.H[v] += n.Entries[group.Slot].Distance
		}
	}
	return n
}

// An expander generates the children of a batch of nodes.
type expander struct {
	set     *pdb.Set
	moves   prune.MoveList
	states  [batchSize][4]int32 // the automaton's state after each move
	updates [pattern.MaxViews]pattern.Updates
}

// expand generates the successors of up to batchSize parents, and writes to children those whose
// heuristic value is at most limit. base is the stack index of the first parent. It returns the
// number of children that it wrote and the number that it generated.
func (e *expander) expand(parents []node, base, limit int, children []node) (kept, generated int) {
	// These reads may miss the cache, so they have a short loop of their own.
	pruner, views, states := e.set.Pruner, e.set.Views, e.states[:len(parents)]
	for i := range parents {
		states[i] = pruner[parents[i].State]
	}
	for i := range states {
		generated = e.moves.Add(generated, i, prune.Accepted(&states[i]))
	}

	// A move that one view prunes needs no lookup in the later views.
	moves := e.moves[:generated]
	for v := range views {
		moves = moves[:views[v].Filter(parents, moves, limit, &e.updates[v])]
	}
	for _, id := range moves {
		pruner.Prefetch(e.states[id/4][id%4])
	}

	const cells = uint8(len(node{}.Tiles)) // Taking a cell modulo this lets the compiler omit a bounds check.
	offsets := &views[0].Offsets
	for i, id := range moves {
		n, parent := &children[i], &parents[id/4]
		*n = *parent
		blank := parent.Blank + offsets[id%4]
		n.Tiles[parent.Blank%cells], n.Blank = parent.Tiles[blank%cells], blank
		n.Move, n.State, n.Parent = grid.Up+grid.Dir(id%4), e.states[id/4][id%4], int32(base)+int32(id/4)
		u := &e.updates[0][id]
		n.Entries[u.Slot], n.H[0] = u.Entry, u.H
		if u = &e.updates[1][id]; len(views) > 1 {
			n.Entries[u.Slot], n.H[1] = u.Entry, u.H
		}
		if u = &e.updates[2][id]; len(views) > 2 {
			n.Entries[u.Slot], n.H[2] = u.Entry, u.H
		}
	}
	return len(moves), generated
}
