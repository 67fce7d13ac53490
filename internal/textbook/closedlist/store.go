// Package closedlist remembers the boards that a search has reached, and how.
//
// Nodes lie in slabs of words and are found through an open-addressed index.
// Neither holds a pointer, so the garbage collector never reads them. A node of
// the fifteen puzzle costs 16 bytes, and 11 to 21 more in the index.
package closedlist

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// An ID numbers a node. IDs count up from 0 in the order of arrival.
type ID uint32

// An Edge is the best known way to a node. The start has the zero Arrival.
type Edge struct {
	Parent ID
	Move   grid.Dir
	Depth  int
}

const (
	slabWords  = 2048
	firstSlots = 256
	maxSlots   = 1 << 30 // a slot's place comes from 32 bits of hash, and must fit an int
	moveBits   = 3
)

// A List is a set of nodes.
type List struct {
	// KeepFirst makes Reach ignore a shorter way to a board that it has.
	KeepFirst bool

	worker *job.Worker

	stride    int  // words of a node: its Arrival, then its key
	slabShift uint // a slab holds 1<<slabShift nodes
	slabs     [][]uint64
	blocks    []*memory.Block // of the slabs
	count     int

	// A slot holds a key's hash above its ID+1. With the hash at hand, a probe
	// rarely reads a node that is not the one it seeks, and growing reads none.
	slots []uint64
	index *memory.Block // of the slots
}

// NewList returns an empty store for keys of the given length, for one worker.
func NewList(w *job.Worker, keyWords int) *List {
	stride := 1 + keyWords
	return &List{worker: w, stride: stride, slabShift: uint(bits.Len(uint(slabWords / stride / 2)))}
}

// Free gives the memory back at once. The store cannot be used again.
func (s *List) Free() {
	s.index.Free()
	for _, block := range s.blocks {
		block.Free()
	}
	s.slots, s.slabs = nil, nil
}

// Len returns the number of nodes.
func (s *List) Len() int { return s.count }

func (s *List) node(id ID) []uint64 {
	first := int(id&(1<<s.slabShift-1)) * s.stride
	return s.slabs[id>>s.slabShift][first : first+s.stride]
}

// Key returns a node's board, which the caller must not change.
func (s *List) Key(id ID) Key { return s.node(id)[1:] }

// Edge returns the best known way to a node.
func (s *List) Edge(id ID) Edge {
	word := s.node(id)[0]
	return Edge{
		Parent: ID(word >> 32),
		Move:   grid.Dir(word & (1<<moveBits - 1)),
		Depth:  int(uint32(word) >> moveBits),
	}
}

func (a Edge) word() uint64 {
	return uint64(a.Parent)<<32 | uint64(a.Depth)<<moveBits | uint64(a.Move)
}

// Path returns the moves from the start to a node.
func (s *List) Path(id ID) []grid.Dir {
	var path []grid.Dir
	for a := s.Edge(id); a.Depth > 0; a = s.Edge(a.Parent) {
		path = append(path, a.Move)
	}
	slices.Reverse(path)
	return path
}

// Add records an arrival at a board, if the board is new or this way is
// shorter than the one known, and reports whether it did.
func (s *List) Add(key Key, by Edge) (id ID, better bool, err error) {
	if s.count >= len(s.slots)/4*3 {
		if err := s.growIndex(); err != nil {
			return 0, false, err
		}
	}
	hash := key.hash()
	place := s.firstPlace(hash)
	for ; s.slots[place] != 0; place = (place + 1) & (len(s.slots) - 1) {
		slot := s.slots[place]
		id = ID(slot) - 1
		if uint32(slot>>32) == hash && slices.Equal(s.Key(id), key) {
			better = !s.KeepFirst && by.Depth < s.Edge(id).Depth
			if better {
				s.node(id)[0] = by.word()
			}
			return id, better, nil
		}
	}
	if s.count>>s.slabShift == len(s.slabs) {
		if err := s.addSlabs(); err != nil {
			return 0, false, err
		}
	}
	id = ID(s.count)
	s.count++
	node := s.node(id)
	node[0] = by.word()
	Key(node[1:]).set(key)
	s.slots[place] = uint64(hash)<<32 | uint64(id+1)
	return id, true, nil
}

// firstPlace uses the top of the hash, so that growing writes the slots in order.
func (s *List) firstPlace(hash uint32) int {
	return int(uint64(hash) * uint64(len(s.slots)) >> 32)
}

// addSlabs makes room for more nodes. A large store takes whole huge pages at a time.
func (s *List) addSlabs() error {
	const largeWords = 1 << 18
	words := s.stride << s.slabShift
	slabs := 1
	if len(s.slabs)*words >= largeWords && s.worker.MemoryShare() > 8*8*largeWords {
		slabs = (largeWords + words - 1) / words
	}
	if err := s.worker.Reserve(8 * int64(slabs*words)); err != nil {
		return err
	}
	block := memory.NewBlock(slabs * words)
	s.blocks = append(s.blocks, block)
	s.slabs = slices.AppendSeq(s.slabs, slices.Chunk(block.Words, words))
	return nil
}

func (s *List) growIndex() error {
	old := s.slots
	if len(old) == maxSlots {
		return fmt.Errorf("%w: a search holds at most %d boards", job.ErrMemoryLimit, s.count)
	}
	size := max(firstSlots, 2*len(old))
	if err := s.worker.Reserve(8 * int64(size)); err != nil {
		return err
	}
	defer s.index.Free()
	s.index = memory.NewBlock(size)
	s.slots = s.index.Words
	for part := range slices.Chunk(old, 1<<15) {
		if err := s.worker.Step(0, 0); err != nil {
			return err
		}
		for _, slot := range part {
			if slot == 0 {
				continue
			}
			place := s.firstPlace(uint32(slot >> 32))
			for s.slots[place] != 0 {
				place = (place + 1) & (size - 1)
			}
			s.slots[place] = slot
		}
	}
	s.worker.Release(8 * int64(len(old)))
	return nil
}
