package general

import (
	"github.com/npuzzle/npuzzle/internal/closedlist"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb/costtable"
)

// A node is a board and what the search knows of it. Lists of nodes are stored end to end, in one slice.
type node []uint64

// The words of a node.
const (
	pathWord   = iota // the cost from the start times 8, plus the last move
	boardWord         // the weighted Manhattan distance times 65,536, plus the blank's cell
	entryWords        // two words, with a byte for the board's entry in each table of each view
	keyWords   = entryWords + maxLookups/8
)

// The limits on a set of pattern databases.
const maxViews, maxLookups = 6, 16

// The limits on a batch.
const maxBatchSize, maxBatchWords = 32, 4096

func (n node) g() int64            { return int64(n[pathWord] >> 3) }
func (n node) move() grid.Dir      { return grid.Dir(n[pathWord] & 7) }
func (n node) manhattan() int64    { return int64(n[boardWord] >> 16) }
func (n node) blank() int          { return int(uint16(n[boardWord])) }
func (n node) key() closedlist.Key { return closedlist.Key(n[keyWords:]) }

func (n node) entry(slot uint8) uint8 { return uint8(n[entryWords+slot/8] >> (slot % 8 * 8)) }

// A problem is a puzzle and its heuristic. It is immutable.
type problem struct {
	grid.General
	packing   *closedlist.Packing
	moveTable grid.MoveTable
	nodeWords int
	batchSize int // the number of nodes to expand together
	blankHome int

	// parities is nil unless every move costs 1 and the blank has a home. The cost that remains is then odd if
	// and only if the blank's distance from there is, and parities has 1 for each such cell.
	parities []uint8

	isSmall bool
	terms   [32][32]int32 // Rules.Term, if isSmall

	views   []view
	lookups []lookup
	byTile  [32][]lookup // those that a move of the tile can change
}

// A view's estimate is the sum of its lookups, plus the weighted Manhattan distance if it is additive.
type view struct{ additive int64 } // 1 or 0

// A lookup is one table of one view.
type lookup struct {
	*costtable.Table
	view, slot uint8
}

// newProblem returns the problem of solving p with a set of tables, which may be nil. Its batches are smaller
// if the worker has little memory, because a depth-first search holds one at each depth.
func newProblem(w *job.Worker, p grid.General, tables *costtable.Set) *problem {
	s := &problem{General: p, packing: closedlist.NewPacking(p.Cells()), moveTable: p.MoveTable()}
	s.nodeWords = keyWords + s.packing.Words()
	const bytesPerBatchNode = 64 << 10
	s.batchSize = int(max(min(int64(maxBatchWords/s.nodeWords), w.MemoryShare()/bytesPerBatchNode, maxBatchSize), 1))
	s.blankHome, s.isSmall = p.BlankHome(), p.Cells() <= costtable.MaxCells
	if s.blankHome != grid.Open && !p.HasCosts() {
		for cell := range p.Cells() {
			s.parities = append(s.parities, uint8(p.Distance(cell, s.blankHome)%2))
		}
	}
	for tile := 0; s.isSmall && tile < len(p.Counts); tile++ {
		for cell := range p.Cells() {
			s.terms[tile][cell] = int32(p.Term(uint16(tile), cell))
		}
	}
	if tables == nil {
		return s
	}
	for v, ts := range tables.Views {
		s.views = append(s.views, view{additive: 1})
		for _, t := range ts {
			l := lookup{t, uint8(v), uint8(len(s.lookups))}
			if s.lookups = append(s.lookups, l); t.EveryMove {
				s.views[v].additive = 0
			}
			for tile := range p.Counts {
				if t.EveryMove || t.Tiles>>tile&1 == 1 {
					s.byTile[tile] = append(s.byTile[tile], l)
				}
			}
		}
	}
	return s
}

// start returns the first node and its estimate.
func (p *problem) start() (n node, h int64) {
	n = make(node, p.nodeWords)
	n[boardWord] = uint64(p.Manhattan(p.Tiles))<<16 | uint64(p.Blank)
	p.packing.PackInto(n.key(), p.Tiles)
	var masks costtable.Masks
	if p.isSmall {
		masksOf(p.Tiles, &masks)
	}
	for _, l := range p.lookups {
		n[entryWords+l.slot/8] |= uint64(*l.Entry(&masks, p.Blank)) << (l.slot % 8 * 8)
	}
	sums := p.sums(n)
	return n, p.estimate(n, &sums)
}

func masksOf(tiles []uint16, masks *costtable.Masks) {
	*masks = costtable.Masks{}
	for cell, tile := range tiles {
		masks[tile%32] |= 1 << (cell % 32)
	}
}

// sums returns the sum of the lookups of each view, for a node.
func (p *problem) sums(n node) (sums [8]int64) {
	for _, l := range p.lookups {
		sums[l.view%8] += int64(n.entry(l.slot)) * l.Unit
	}
	return sums
}

// estimate returns the heuristic's value for a node, given its sums.
func (p *problem) estimate(n node, sums *[8]int64) int64 {
	manhattan := n.manhattan()
	h := manhattan
	for v, view := range p.views {
		h = max(h, view.additive*manhattan+sums[v%8])
	}
	if p.parities != nil {
		h += (h + int64(p.parities[n.blank()])) & 1
	}
	return h
}

// wins reports whether a node's board is a goal.
func (p *problem) wins(n node) bool {
	return n.manhattan() == 0 && (p.blankHome == grid.Open || n.blank() == p.blankHome)
}

// A family is the children of a batch of nodes.
type family struct {
	nodes    []uint64
	children []child
}

// A child describes the node with the same index in its family.
type child struct {
	f      int64
	parent uint16 // its index in the batch
	tile   uint16 // the one that moved
}

// maxChildren returns the most children that a batch can have. Only the start has four.
func (p *problem) maxChildren() int { return 3*p.batchSize + 1 }

func (p *problem) familyBytes() int64 {
	return job.SizeOf[uint64](p.maxChildren()*p.nodeWords) + job.SizeOf[child](p.maxChildren())
}

func (p *problem) newFamily() *family {
	return &family{make([]uint64, p.maxChildren()*p.nodeWords), make([]child, 0, p.maxChildren())}
}

// at returns the node with the given index in a list.
func (p *problem) at(nodes []uint64, i int) node {
	return nodes[i*p.nodeWords : (i+1)*p.nodeWords : (i+1)*p.nodeWords]
}

// An expander generates children, for one worker at a time.
type expander struct {
	*problem
	tiles   [costtable.MaxCells]uint16
	masks   costtable.Masks
	entries []*uint8 // those that the children need, in order
}

func (p *problem) expanderBytes() int64 {
	return job.SizeOf[expander](1) + job.SizeOf[*uint8](maxViews*p.maxChildren())
}

func (p *problem) newExpander() *expander {
	return &expander{problem: p, entries: make([]*uint8, 0, len(p.views)*p.maxChildren())}
}

// expand sets f to the children of a batch of nodes, except those that undo their parents' last moves.
func (e *expander) expand(parents []uint64, f *family) {
	f.children, e.entries = f.children[:0], e.entries[:0]
	for i := range len(parents) / e.nodeWords {
		e.generate(e.at(parents, i), i, f)
	}
	entries := e.entries
	var parentSums [8]int64
	for i := range f.children {
		c, n := &f.children[i], e.at(f.nodes, i)
		if i == 0 || c.parent != f.children[i-1].parent {
			parentSums = e.sums(n) // The child still has its parent's entries.
		}
		sums, changed := parentSums, e.byTile[c.tile%32]
		for j, l := range changed {
			change := int64(*entries[j]) - int64(n.entry(l.slot))
			n[entryWords+l.slot/8] += uint64(change) << (l.slot % 8 * 8)
			sums[l.view%8] += change * l.Unit
		}
		entries = entries[len(changed):]
		c.f = n.g() + e.estimate(n, &sums)
	}
}

// generate appends the children of one node to f, with their parent's entries, and prefetches those that change.
func (e *expander) generate(parent node, index int, f *family) {
	blank := parent.blank()
	if len(e.lookups) > 0 {
		tiles := e.tiles[:len(e.Tiles)]
		e.packing.Unpack(parent.key(), tiles)
		masksOf(tiles, &e.masks)
	}
	for moves := e.moveTable.MovesAfter(blank, parent.move()); moves != 0; moves = moves.Rest() {
		move := moves.First()
		from := e.moveTable.To(blank, move)
		tile := e.packing.At(parent.key(), from)
		manhattan := parent.manhattan()
		if e.isSmall {
			manhattan += int64(e.terms[tile%32][blank%32] - e.terms[tile%32][from%32])
		} else {
			manhattan += e.Term(tile, blank) - e.Term(tile, from)
		}
		n := e.at(f.nodes, len(f.children))
		n.set(parent)
		n[pathWord] = uint64(parent.g()+int64(e.Costs[tile]))<<3 | uint64(move)
		n[boardWord] = uint64(manhattan)<<16 | uint64(from)
		e.packing.Slide(n.key(), tile, from, blank)
		f.children = append(f.children, child{parent: uint16(index), tile: tile})

		slide := uint32(1)<<(from%32) | 1<<(blank%32)
		e.masks[tile%32] ^= slide
		for _, l := range e.byTile[tile%32] {
			entry := l.Entry(&e.masks, from)
			memory.PrefetchByte(entry)
			e.entries = append(e.entries, entry)
		}
		e.masks[tile%32] ^= slide
	}
}

// set copies another node. For one of up to 16 cells, an assignment is faster than copy.
func (n node) set(other node) {
	const short = keyWords + 1
	if len(other) == short {
		*(*[short]uint64)(n) = [short]uint64{other[0], other[1], other[2], other[3], other[4]}
	} else {
		copy(n, other)
	}
}
