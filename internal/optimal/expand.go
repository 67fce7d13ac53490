package optimal

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
)

// A node is a board in the search, with all that a move updates.
type node struct {
	tiles     [32]uint8 // named by their homes
	entries   [pdb.MaxLookups]pattern.Entry
	state     int32 // of the pruning automaton
	parent    int32 // its place on the stack
	estimates [pdb.MaxViews]int16
	blank     uint8
	move      grid.Dir
}

func newNode(set *pdb.Set, p *grid.Puzzle) node {
	n := node{state: int32(p.Blank), blank: uint8(p.Blank)}
	for cell, tile := range p.Tiles {
		n.tiles[cell] = uint8(tile)
	}
	for v, view := range set.Views {
		for _, group := range view.Groups {
			n.entries[group.Slot] = group.Entry(p)
			n.estimates[v] += n.entries[group.Slot].Distance
		}
	}
	return n
}

func (n *node) estimate() int {
	best := n.estimates[0]
	for _, estimate := range n.estimates {
		best = max(best, estimate)
	}
	return int(best)
}

const (
	// batchSize is how many boards are expanded together: enough to keep the memory
	// busy, but few enough for the search to stay close to depth-first.
	batchSize = 64

	// maxChildren is 256, so that a byte indexes a batch with no bounds check.
	maxChildren = 4 * batchSize
)

// A child is named by its parent's place in the batch, times four, plus its move.
// Few children survive, and only those are worth a whole node.
type child uint8

func (c child) parent() int { return int(c / 4) }
func (c child) move() int   { return int(c % 4) }

// An expander makes the children of a batch of boards.
//
// Each of its loops does one thing to the whole batch. Those that may miss the
// cache write only to places known in advance, so that the processor can run far
// ahead and have dozens of reads under way at once.
type expander struct {
	set   *pdb.Set
	alive [maxChildren]child

	// By child.
	states  [batchSize][4]int32
	updates [pdb.MaxViews][maxChildren]update

	// By place in alive.
	slides [maxChildren]pattern.Slide
	within [maxChildren]uint8 // 1 or 0
}

// An update is what a move changes in one view.
type update struct {
	entry    pattern.Entry
	estimate int16
	slot     uint8
}

// expand writes to children those successors of parents whose estimate is at most
// limit. The parents start at base on the stack. It returns how many successors
// it kept, and how many it generated.
func (e *expander) expand(parents []node, base, limit int, children []node) (kept, generated int) {
	cols := uint8(e.set.Shape.Cols)
	offsets := [4]uint8{-cols, 255, 1, cols} // modulo 256
	generated = e.propose(parents)
	kept = generated
	for v := range e.set.Views {
		e.listSlides(parents, kept, v, &offsets)
		e.set.Bits.SlideAll(e.slides[:kept])
		kept = e.filter(kept, v, int16(limit))
	}
	updates := e.updates[:len(e.set.Views)]
	for i, c := range e.alive[:kept] {
		n, parent := &children[i], &parents[c.parent()]
		*n = *parent
		n.blank = parent.blank + offsets[c.move()]
		n.tiles[parent.blank%32] = parent.tiles[n.blank%32]
		n.state = e.states[c.parent()][c.move()]
		n.parent = int32(base + c.parent())
		n.move = grid.Up + grid.Dir(c.move())
		for v := range updates {
			u := &updates[v][c]
			n.entries[u.slot], n.estimates[v] = u.entry, u.estimate
		}
	}
	return kept, generated
}

// propose lists the children that the automaton allows. Here and in filter, a place
// is always written and the count advances by 0 or 1, since a branch would be a coin toss.
func (e *expander) propose(parents []node) int {
	pruner, states := e.set.Pruner, e.states[:len(parents)]
	for i := range parents {
		states[i] = pruner[parents[i].state]
	}
	count := 0
	for i := range states {
		for move, state := range &states[i] {
			e.alive[uint8(count)] = child(4*i + move)
			count += oneIf(state != prune.Rejected)
		}
	}
	return count
}

// listSlides notes which of view v's groups each living child has moved, and how.
func (e *expander) listSlides(parents []node, count, v int, offsets *[4]uint8) {
	groups, updates := &e.set.Views[v].ByTile, &e.updates[v]
	for i, c := range e.alive[:count] {
		parent, u := &parents[c.parent()], &updates[c]
		from := parent.blank + offsets[c.move()]
		group := &groups[parent.tiles[from%32]%32]
		u.estimate, u.slot = parent.estimates[v], group.Slot
		slide := &e.slides[i]
		slide.Lookup, slide.Entry = group.Lookup, parent.entries[group.Slot]
		slide.From, slide.To = from, parent.blank
	}
}

// filter drops the children that view v puts beyond limit, and returns how many are left.
func (e *expander) filter(count, v int, limit int16) (left int) {
	updates := &e.updates[v]
	for i, c := range e.alive[:count] {
		u := &updates[c]
		u.entry = e.slides[i].Entry
		u.estimate += e.slides[i].Change
		e.within[i] = uint8(oneIf(u.estimate <= limit))
	}
	for i, c := range e.alive[:count] {
		e.alive[uint8(left)] = c
		left += int(e.within[i])
	}
	return left
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
