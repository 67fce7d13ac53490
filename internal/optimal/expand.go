package optimal

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
)

const (
	// nodeCells is the number of cells in a node, rounded up to a power of two. Indexes are taken
	// modulo nodeCells only so that the compiler can omit the bounds checks.
	nodeCells = 32

	// batchSize is the number of nodes that are expanded together. It is large enough to keep the
	// memory system busy, and small enough for the search to stay close to depth-first order.
	batchSize = 64

	// maxChildren is the maximum number of children of a batch. It is 256, so a byte can index an
	// array of children without a bounds check.
	maxChildren = 4 * batchSize
)

// A node is a board in the search tree, with the state needed to update its heuristic incrementally.
type node struct {
	tiles   [nodeCells]uint8              // the goal cell of the tile on each cell; stale under the blank
	entries [pdb.MaxLookups]pattern.Entry // the pattern database entry of each group, by its slot
	state   int32                         // the state of the pruning automaton
	parent  int32                         // the index of the parent on the stack
	h       [pdb.MaxViews]int16           // the heuristic value in each view
	blank   uint8                         // the cell that the blank is on
	move    grid.Dir                      // the move from the parent
}

// fitsInNode reports whether a node's arrays are large enough for a search with these views.
func fitsInNode(views []pdb.Partition) bool {
	return len(views) <= pdb.MaxViews && len(slices.Concat(views...)) <= pdb.MaxLookups
}

// newNode returns a start node for p, with its heuristic values computed from scratch.
func newNode(set *pdb.Set, p *grid.Puzzle) node {
	n := node{state: int32(p.Blank), blank: uint8(p.Blank)}
	for cell, tile := range p.Tiles {
		n.tiles[cell] = uint8(tile)
	}
	for v, view := range set.Views {
		for _, group := range view.Groups {
			n.entries[group.Slot] = group.Entry(p)
			n.h[v] += n.entries[group.Slot].Distance
		}
	}
	return n
}

// heuristic returns the maximum of the node's heuristic values over the views.
func (n *node) heuristic() int {
	best := n.h[0]
	for _, h := range n.h {
		best = max(best, h)
	}
	return int(best)
}

// A childID identifies a child within a batch. It is four times the parent's index in the batch, plus
// the move as a number from 0 (up) to 3 (down). Most children are pruned, so full nodes are built only
// for the survivors.
type childID uint8

func (c childID) parent() int { return int(c / 4) }
func (c childID) move() int   { return int(c % 4) }

// An expander generates the children of a batch of nodes.
//
// Each of its loops performs one step for the whole batch. The loops that may miss the cache write
// only to addresses that are known in advance, so the processor can run far ahead and keep dozens of
// memory reads in flight.
type expander struct {
	set       *pdb.Set
	survivors [maxChildren]childID // the children that have not been pruned so far

	// These arrays are indexed by childID, or by its parent and move.
	states  [batchSize][4]int32
	updates [pdb.MaxViews][maxChildren]viewUpdate

	// These arrays are parallel to survivors.
	lookups     [maxChildren]pattern.Move
	withinLimit [maxChildren]uint8 // 1 or 0
}

// A viewUpdate is the effect of a move on one view. Only the group of the moved tile changes.
type viewUpdate struct {
	entry pattern.Entry // the group's new entry
	h     int16         // the view's new heuristic value
	slot  uint8         // the group's index in node.entries
}

// expand generates the successors of up to batchSize parents, and writes to children those whose
// heuristic value is at most limit. base is the stack index of the first parent. It returns the
// number of children that it wrote and the number that it generated.
func (e *expander) expand(parents []node, base, limit int, children []node) (kept, generated int) {
	// offsets holds what each move adds to the blank's cell, modulo 256.
	cols := uint8(e.set.Shape.Cols)
	offsets := [4]uint8{-cols, 255, 1, cols}

	// A child that one view prunes needs no lookup in the later views.
	generated = e.generate(parents)
	kept = generated
	for v := range e.set.Views {
		e.prepareLookups(parents, kept, v, &offsets)
		e.set.Bits.MoveAll(e.lookups[:kept])
		kept = e.filter(kept, v, int16(limit))
	}

	updates := e.updates[:len(e.set.Views)]
	for i, c := range e.survivors[:kept] {
		n, parent := &children[i], &parents[c.parent()]
		*n = *parent
		n.blank = parent.blank + offsets[c.move()]
		n.tiles[parent.blank%nodeCells] = parent.tiles[n.blank%nodeCells]
		n.state = e.states[c.parent()][c.move()]
		n.parent = int32(base + c.parent())
		n.move = grid.Up + grid.Dir(c.move())
		for v := range updates {
			u := &updates[v][c]
			n.entries[u.slot], n.h[v] = u.entry, u.h
		}
	}
	return kept, generated
}

// generate fills survivors with the children that the pruning automaton accepts, and returns their
// number. Like filter, it always writes an element and then advances the count by 0 or 1, because a
// branch here would be unpredictable.
func (e *expander) generate(parents []node) int {
	pruner, states := e.set.Pruner, e.states[:len(parents)]
	for i := range parents {
		states[i] = pruner[parents[i].state]
	}
	count := 0
	for i := range states {
		for move, state := range &states[i] {
			e.survivors[uint8(count)] = childID(4*i + move)
			count += oneIf(state != prune.Rejected)
		}
	}
	return count
}

// prepareLookups fills lookups with the lookups that the first count survivors need in view v. Each
// records the group of the tile that moves, and the cells that the tile moves between.
func (e *expander) prepareLookups(parents []node, count, v int, offsets *[4]uint8) {
	groups, updates := &e.set.Views[v].ByTile, &e.updates[v]
	for i, c := range e.survivors[:count] {
		parent, u := &parents[c.parent()], &updates[c]
		from := parent.blank + offsets[c.move()]
		group := &groups[parent.tiles[from%nodeCells]%nodeCells]
		u.h, u.slot = parent.h[v], group.Slot
		lookup := &e.lookups[i]
		lookup.Lookup, lookup.Entry = group.Lookup, parent.entries[group.Slot]
		lookup.From, lookup.To = from, parent.blank
	}
}

// filter applies the results of the lookups to the first count survivors, and removes those whose
// heuristic value in view v exceeds limit. It returns the number that remain.
func (e *expander) filter(count, v int, limit int16) (remaining int) {
	updates := &e.updates[v]
	for i, c := range e.survivors[:count] {
		u := &updates[c]
		u.entry = e.lookups[i].Entry
		u.h += e.lookups[i].Change
		e.withinLimit[i] = uint8(oneIf(u.h <= limit))
	}
	for i, c := range e.survivors[:count] {
		e.survivors[uint8(remaining)] = c
		remaining += int(e.withinLimit[i])
	}
	return remaining
}

// oneIf returns 1 if b is true, and otherwise 0. It compiles to code without a branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
