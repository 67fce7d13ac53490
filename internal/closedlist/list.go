// Package closedlist stores the boards that a search has reached, with the path to each.
//
// Nodes are stored in slabs of words, and found through a hash table with linear probing. Neither
// contains a pointer, so the garbage collector never scans them. A 4x4 board takes 16 bytes, plus
// 11 to 21 bytes in the hash table.
package closedlist

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// An ID identifies a node. IDs count up from 0 in the order in which nodes are added.
type ID uint32

// An Edge is the last step of the cheapest known path to a node. The start has the zero Edge.
type Edge struct {
	Parent ID
	Move   grid.Dir
	Cost   int64 // of the whole path
}

const (
	slabWords    = 2048
	initialSlots = 256
	maxSlots     = 1 << 30 // a slot's index comes from a 32-bit hash, and must fit an int
	moveBits     = 3
)

// A List is a set of nodes, for one worker.
type List struct {
	// KeepFirst makes Add ignore a cheaper path to a board that is already in the list.
	KeepFirst bool

	worker *job.Worker

	edgeWords  int  // 1 if the cost shares a word with the rest of the Edge, and otherwise 2
	nodeWords  int  // a node is its Edge, followed by its Key
	slabShift  uint // a slab holds 1<<slabShift nodes
	slabs      [][]uint64
	slabBlocks []*memory.Block
	count      int

	// A slot of the hash table is 0 if empty, and otherwise has a key's hash in its high half and
	// ID+1 in its low half. Storing the hash means that a probe rarely reads the wrong node, and
	// that growing the table reads no nodes.
	slots      []uint64
	slotsBlock *memory.Block
}

// NewList returns an empty list for keys of the given length. Unless hasCosts is true, the cost of a path
// must be its number of moves, which takes less memory. Call Free when done.
func NewList(w *job.Worker, keyWords int, hasCosts bool) *List {
	l := &List{worker: w, edgeWords: 1}
	if hasCosts {
		l.edgeWords = 2
	}
	l.nodeWords = l.edgeWords + keyWords
	l.slabShift = uint(bits.Len(uint(slabWords / l.nodeWords / 2)))
	return l
}

// Free releases the list's memory, in the scope in which it was filled. The list cannot be used again.
func (l *List) Free() {
	l.worker.FreeBlock(l.slotsBlock)
	for _, block := range l.slabBlocks {
		l.worker.FreeBlock(block)
	}
	l.slots, l.slabs = nil, nil
}

// Len returns the number of nodes.
func (l *List) Len() int { return l.count }

func (l *List) node(id ID) []uint64 {
	first := int(id&(1<<l.slabShift-1)) * l.nodeWords
	return l.slabs[id>>l.slabShift][first : first+l.nodeWords]
}

// Key returns a node's board, which the caller must not change.
func (l *List) Key(id ID) Key { return l.node(id)[l.edgeWords:] }

// Edge returns the last step of the cheapest known path to a node.
func (l *List) Edge(id ID) Edge {
	node := l.node(id)
	cost := int64(uint32(node[0]) >> moveBits)
	if l.edgeWords > 1 {
		cost = int64(node[1])
	}
	return Edge{Parent: ID(node[0] >> 32), Move: grid.Dir(node[0] & (1<<moveBits - 1)), Cost: cost}
}

func (l *List) setEdge(node []uint64, e Edge) {
	node[0] = uint64(e.Parent)<<32 | uint64(uint32(e.Cost)<<moveBits) | uint64(e.Move)
	if l.edgeWords > 1 {
		node[1] = uint64(e.Cost)
	}
}

// Path returns the moves from the start to a node.
func (l *List) Path(id ID) []grid.Dir {
	path := []grid.Dir{}
	for e := l.Edge(id); e.Move != 0; e = l.Edge(e.Parent) {
		path = append(path, e.Move)
	}
	slices.Reverse(path)
	return path
}

// Add stores a board with its edge if the board is new, or replaces the edge if this path is
// cheaper. It returns the board's ID, and reports whether it did either. Its error is that of
// [job.Worker.Reserve].
func (l *List) Add(key Key, edge Edge) (id ID, added bool, err error) {
	if l.count >= len(l.slots)/4*3 {
		if err := l.growTable(); err != nil {
			return 0, false, err
		}
	}
	hash := key.Hash()
	i := l.firstSlot(hash)
	for ; l.slots[i] != 0; i = (i + 1) & (len(l.slots) - 1) {
		slot := l.slots[i]
		id = ID(slot) - 1
		if uint32(slot>>32) == hash && slices.Equal(l.Key(id), key) {
			cheaper := !l.KeepFirst && edge.Cost < l.Edge(id).Cost
			if cheaper {
				l.setEdge(l.node(id), edge)
			}
			return id, cheaper, nil
		}
	}
	if l.count>>l.slabShift == len(l.slabs) {
		if err := l.addSlabs(); err != nil {
			return 0, false, err
		}
	}
	id = ID(l.count)
	l.count++
	node := l.node(id)
	l.setEdge(node, edge)
	Key(node[l.edgeWords:]).Set(key)
	l.slots[i] = uint64(hash)<<32 | uint64(id+1)
	return id, true, nil
}

// firstSlot returns where probing starts. It uses the high bits of the hash, so that growing the
// table writes the new slots in order.
func (l *List) firstSlot(hash uint32) int {
	return int(uint64(hash) * uint64(len(l.slots)) >> 32)
}

// addSlabs allocates space for more nodes. Once the list is as large as a huge page, it grows by a
// huge page at a time, if memory is plentiful.
func (l *List) addSlabs() error {
	const hugePageWords, plenty = 1 << 18, 16 << 20
	words := l.nodeWords << l.slabShift
	slabs := 1
	if len(l.slabs)*words >= hugePageWords && l.worker.MemoryShare() > plenty {
		slabs = (hugePageWords + words - 1) / words
	}
	block, err := l.worker.NewBlock(slabs * words)
	if err != nil {
		return err
	}
	l.slabBlocks = append(l.slabBlocks, block)
	l.slabs = slices.AppendSeq(l.slabs, slices.Chunk(block.Words, words))
	return nil
}

// growTable doubles the hash table. After an error, the list can only be freed.
func (l *List) growTable() error {
	old := l.slots
	if len(old) == maxSlots {
		return fmt.Errorf("%w: a search holds at most %d boards", job.ErrMemoryLimit, l.count)
	}
	size := max(initialSlots, 2*len(old))
	block, err := l.worker.NewBlock(size)
	if err != nil {
		return err
	}
	defer l.worker.FreeBlock(l.slotsBlock)
	l.slotsBlock, l.slots = block, block.Words
	const slotsPerStep = 1 << 15
	for chunk := range slices.Chunk(old, slotsPerStep) {
		if err := l.worker.Step(0, 0); err != nil {
			return err
		}
		for _, slot := range chunk {
			if slot == 0 {
				continue
			}
			i := l.firstSlot(uint32(slot >> 32))
			for l.slots[i] != 0 {
				i = (i + 1) & (size - 1)
			}
			l.slots[i] = slot
		}
	}
	return nil
}
