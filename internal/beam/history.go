package beam

import (
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A history has, for each depth, a bit for each edge that the beam kept. Children
// keep the order of their edges, so the n-th bit set leads to the n-th child, and
// half a byte a board is enough to retrace any path.
type history []edges

type edges []uint64

func (e edges) mark(edge int32) { e[edge>>6] |= 1 << (edge & 63) }

// add starts the record of the edges from a layer of so many boards.
func (h *history) add(parents int) edges {
	*h = append(*h, make(edges, (4*parents+63)/64))
	return (*h)[len(*h)-1]
}

// into returns the edge that leads to a child.
func (e edges) into(child int) int {
	i := 0
	for ; bits.OnesCount64(e[i]) <= child; i++ {
		child -= bits.OnesCount64(e[i])
	}
	word := e[i]
	for range child {
		word &= word - 1
	}
	return 64*i + bits.TrailingZeros64(word)
}

// path returns the moves to a node at a depth.
func (h history) path(depth, node int) []grid.Dir {
	path := make([]grid.Dir, depth)
	for depth--; depth >= 0; depth-- {
		edge := h[depth].into(node)
		path[depth], node = grid.Up+grid.Dir(edge%4), edge/4
	}
	return path
}
