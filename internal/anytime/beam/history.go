package beam

import (
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// An edge is a move from a board of the layer: four times its slot, plus the direction from Up.
type edge int32

const noEdge edge = -1

func edgeOf(slot int, d grid.Dir) edge { return edge(4*slot) + edge(d-grid.Up) }

func (e edge) slot() int      { return int(e >> 2) }
func (e edge) move() grid.Dir { return grid.Up + grid.Dir(e&3) }

// edges is a set of edges, with four bits for each slot.
type edges []uint64

func (es edges) mark(e edge) { es[e>>6] |= 1 << (e & 63) }

// from returns the bits of a slot.
func (es edges) from(slot int) uint8 {
	if slot>>4 >= len(es) {
		return 0
	}
	return uint8(es[slot>>4]>>(slot&15*4)) & 15
}

// used returns a word with the lowest bit of each slot set if that slot has an edge.
func used(word uint64) uint64 { return (word | word>>1 | word>>2 | word>>3) & lowestBits }

const lowestBits = 0x1111_1111_1111_1111

// nextFree returns the first slot, from one on, that has no edge.
func (es edges) nextFree(slot int) int {
	for ; slot>>4 < len(es); slot = slot&^15 + 16 {
		if free := (used(es[slot>>4]) ^ lowestBits) >> (slot & 15 * 4); free != 0 {
			return slot + bits.TrailingZeros64(free)/4
		}
	}
	return slot
}

// into returns the edge that led to a slot of the next layer. If the slot had edges, it is the last
// of those. Otherwise the n-th slot that had none went to the n-th edge that was not its slot's last.
func (es edges) into(child int) edge {
	if own := es.from(child); own != 0 {
		return edge(4*child + bits.Len8(own) - 1)
	}
	n := child
	for i := 0; i < len(es) && i <= child>>4; i++ {
		earlier := uint64(1)<<min(4*(child-16*i), 64) - 1
		n -= bits.OnesCount64(used(es[i]) & earlier)
	}
	slot := 0
	for _, word := range es {
		copies := bits.OnesCount64(word) - bits.OnesCount64(used(word))
		if copies > n {
			break
		}
		n -= copies
		slot += 16
	}
	for ; ; slot++ {
		for rest := es.from(slot); rest&(rest-1) != 0; rest &= rest - 1 {
			if n == 0 {
				return edge(4*slot + bits.TrailingZeros8(rest))
			}
			n--
		}
	}
}

// A history has the edges that the beam kept at each depth. They settle which child got
// which slot, so half a byte a board is enough to retrace any path.
type history struct {
	depths []edges
	spare  []uint64 // for the next few
}

// next returns an empty set for the edges from a layer of so many slots.
func (h *history) next(w *job.Worker, slots int) (_ edges, err error) {
	const leastWords = 512
	if h.depths, err = job.Grow(w, h.depths, 1); err != nil {
		return nil, err
	}
	words := (slots + 15) / 16
	if len(h.spare) < words {
		if err := w.Reserve(job.SizeOf[uint64](max(words, leastWords))); err != nil {
			return nil, err
		}
		h.spare = make([]uint64, max(words, leastWords))
	}
	es := h.spare[:words]
	h.spare = h.spare[words:]
	return es, nil
}

func (h *history) add(es edges) { h.depths = append(h.depths, es) }

// path returns the moves to a slot at a depth.
func (h *history) path(depth, slot int) []grid.Dir {
	path := make([]grid.Dir, depth)
	for depth--; depth >= 0; depth-- {
		e := h.depths[depth].into(slot)
		path[depth], slot = e.move(), e.slot()
	}
	return path
}
