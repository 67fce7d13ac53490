package beam

import (
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// An edge identifies a move from one board of a layer. Its low two bits hold the direction, and the
// other bits hold the board's slot.
type edge int32

const noEdge edge = -1

func newEdge(slot int, d grid.Dir) edge { return edge(4*slot) + edge(d-grid.Up) }

func (e edge) slot() int      { return int(e >> 2) }
func (e edge) move() grid.Dir { return grid.Up + grid.Dir(e&3) }

// An edgeSet is a bit set of the edges that lead from one layer to the next. Each slot has four bits.
type edgeSet []uint64

const (
	slotShift    = 4              // slot>>slotShift is the index of a slot's word
	slotsPerWord = 1 << slotShift // at four bits each
	slotMask     = slotsPerWord - 1

	// slotLowBits has the lowest bit of each slot set.
	slotLowBits = 0x1111_1111_1111_1111
)

func (es edgeSet) add(e edge) { es[e>>6] |= 1 << (e & 63) }

// slotBits returns a slot's four bits. Slots beyond the end of the set have no edges.
func (es edgeSet) slotBits(slot int) uint8 {
	if slot>>slotShift >= len(es) {
		return 0
	}
	return uint8(es[slot>>slotShift]>>(slot&slotMask*4)) & 0b1111
}

// parentSlots returns a word in which the lowest bit of each slot is set if that slot has any edge.
func parentSlots(word uint64) uint64 { return (word | word>>1 | word>>2 | word>>3) & slotLowBits }

// nextFreeSlot returns the first slot at or after the given one that has no edges.
func (es edgeSet) nextFreeSlot(slot int) int {
	for ; slot>>slotShift < len(es); slot = slot&^slotMask + slotsPerWord {
		if free := (parentSlots(es[slot>>slotShift]) ^ slotLowBits) >> (slot & slotMask * 4); free != 0 {
			return slot + bits.TrailingZeros64(free)/4
		}
	}
	return slot
}

// edgeTo returns the edge that led to the given slot of the next layer.
//
// It reverses the rule by which advance assigns slots. A parent's last child inherits the parent's
// slot. The other children are copied, and the nth of them takes the nth slot that has no edges.
func (es edgeSet) edgeTo(slot int) edge {
	if own := es.slotBits(slot); own != 0 {
		return edge(4*slot + bits.Len8(own) - 1)
	}
	return es.nthCopiedEdge(es.freeSlotsBefore(slot))
}

// freeSlotsBefore returns the number of slots before the given one that have no edges.
func (es edgeSet) freeSlotsBefore(slot int) int {
	free := slot
	for i := 0; i < len(es) && i <= slot>>slotShift; i++ {
		before := uint64(1)<<min(4*(slot-slotsPerWord*i), 64) - 1
		free -= bits.OnesCount64(parentSlots(es[i]) & before)
	}
	return free
}

// nthCopiedEdge returns the nth edge, counting from 0, that is not the last edge of its slot.
func (es edgeSet) nthCopiedEdge(n int) edge {
	// Skip whole words first, then scan slot by slot.
	slot := 0
	for _, word := range es {
		copied := bits.OnesCount64(word) - bits.OnesCount64(parentSlots(word))
		if copied > n {
			break
		}
		n -= copied
		slot += slotsPerWord
	}
	for ; ; slot++ {
		// This loop visits each of the slot's bits except the highest.
		for rest := es.slotBits(slot); rest&(rest-1) != 0; rest &= rest - 1 {
			if n == 0 {
				return edge(4*slot + bits.TrailingZeros8(rest))
			}
			n--
		}
	}
}

// A history holds the edges that the beam kept at each depth. The edges determine which child took
// which slot, so half a byte per board is enough to reconstruct any path, with no parent pointers.
type history struct {
	depths []edgeSet
	chunk  []uint64 // zeroed words from which the next edge sets are cut
}

// historyBytes estimates the memory of a history of the given width and depth.
func historyBytes(width, depth int) int64 { return int64(width/2) * int64(depth) }

// newEdgeSet returns an empty set for the edges from a layer with the given number of slots. It also
// grows the history, so that the following push cannot fail.
func (h *history) newEdgeSet(w *job.Worker, slots int) (_ edgeSet, err error) {
	const minChunkWords = 512
	if h.depths, err = job.Grow(w, h.depths, 1); err != nil {
		return nil, err
	}
	words := (slots + slotsPerWord - 1) / slotsPerWord
	if len(h.chunk) < words {
		if h.chunk, err = job.Make[uint64](w, max(words, minChunkWords)); err != nil {
			return nil, err
		}
	}
	es := h.chunk[:words]
	h.chunk = h.chunk[words:]
	return es, nil
}

// push appends the edges for the next depth.
func (h *history) push(es edgeSet) { h.depths = append(h.depths, es) }

// wordsPerPoll is how many words of a history are read between checks for cancellation.
const wordsPerPoll = 1 << 17

// path returns the moves from the start to the board that was in the given slot at the given depth.
// It may read the whole history, which can take hundreds of megabytes, so it checks for cancellation.
func (h *history) path(w *job.Worker, depth, slot int) ([]grid.Dir, error) {
	path, words := make([]grid.Dir, depth), 0
	for depth--; depth >= 0; depth-- {
		if words += len(h.depths[depth]); words >= wordsPerPoll {
			if err := w.Step(0, 0); err != nil {
				return nil, err
			}
			words = 0
		}
		e := h.depths[depth].edgeTo(slot)
		path[depth], slot = e.move(), e.slot()
	}
	return path, nil
}
