package beam

import (
	"math"
	"math/bits"
	"slices"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A layer holds the beam's boards at one depth, in numbered slots. Some slots may be empty.
//
// The layer is updated in place. A board's last child inherits its slot, and its other children are
// copied to the lowest free slots. Fewer than half of the boards need copying, which matters when
// boards are large.
type layer struct {
	nodes     []node           // by slot; the capacity is the maximum width
	boards    []network.Offset // the slots' boards, end to end
	boardSize int              // the length of one board
	size      int              // the number of occupied slots
	best      int              // the slot with the lowest rank
	parents   []uint64         // a bit for each slot, set if one of its children is kept; one more is never set

	// seen is a direct-mapped cache of the fingerprints of recently kept boards. It forgets old boards
	// and very rarely confuses two, but neither can make a solution invalid.
	seen []uint32
}

// A node holds everything that the search knows about a board, other than its tiles.
type node struct {
	score    int64  // relative to the start board
	hash     uint64 // the Zobrist hash, relative to the start board
	distance int32  // the Manhattan distance
	link     int32  // the board's index in the history
	positions
	moves grid.Dirs // the directions to try next; none if the slot is empty
}

// positions holds the positions of the blank and of the penalty's target tile.
type positions struct{ blank, target uint16 }

// afterMove returns the positions after the tile at from has slid into the blank.
func (p positions) afterMove(from int) positions {
	if int(p.target) == from {
		p.target = p.blank
	}
	p.blank = uint16(from)
	return p
}

// seenSize returns the length of layer.seen, which is a power of two. A narrow beam is more likely to
// run in cycles, so its cache covers more depths.
func seenSize(width int) int {
	const (
		minEntries               = 1 << 12
		wideDepths, narrowDepths = 2, 64
		narrowWidth              = 1 << 10
	)
	return 1 << bits.Len(uint(max(wideDepths*width, narrowDepths*min(width, narrowWidth), minEntries)))
}

// layerBytes estimates the memory that newLayer allocates. It multiplies in 64 bits, because the boards
// of a width that is under consideration might not fit in the address space.
func layerBytes(layout network.Layout, width int) int64 {
	boards := job.SizeOf[network.Offset](layout.Positions) * int64(width+1) // one extra covers the padding
	return boards + job.SizeOf[node](width) + job.SizeOf[uint32](seenSize(width)) + job.SizeOf[uint64](width/64+1)
}

// newLayer returns a layer that has capacity for width boards and holds p in slot 0.
func newLayer(w *job.Worker, g *geometry, p grid.Puzzle, width int) (l layer, err error) {
	l = layer{boardSize: g.Positions, size: 1}
	if l.boards, err = job.Make[network.Offset](w, width*g.Positions+g.Padding); err != nil {
		return layer{}, err
	}
	if l.nodes, err = job.Make[node](w, width); err != nil {
		return layer{}, err
	}
	if l.seen, err = job.Make[uint32](w, seenSize(width)); err != nil {
		return layer{}, err
	}
	if l.parents, err = job.Make[uint64](w, width/64+1); err != nil {
		return layer{}, err
	}
	l.nodes = l.nodes[:1]
	g.Fill(l.boards, p)
	start := &l.nodes[0]
	start.blank = uint16(g.Position(p.Blank))
	start.moves = g.byPosition[start.blank].moves
	for _, offset := range l.boards[:g.Positions] {
		start.distance += g.byOffset[offset].distance
	}
	return l, nil
}

// board returns the board in a slot. The slice runs on to the end of the layer, so that it includes the
// walls below the board.
func (l *layer) board(slot int) []network.Offset { return l.boards[slot*l.boardSize:] }

// nextFreeSlot returns the first slot at or after the given one that is not in l.parents.
func (l *layer) nextFreeSlot(slot int) int {
	for ; ; slot = slot | 63 + 1 {
		if free := ^l.parents[slot/64] >> (slot % 64); free != 0 {
			return slot + bits.TrailingZeros64(free)
		}
	}
}

// advance replaces the layer with the selected children, except for duplicates. The children must be in
// order of their parents' slots. If memory runs out, the layer keeps its boards. After any other error, it
// is no longer valid.
func (s *searcher) advance(selected []candidate) (err error) {
	if selected, err = s.dropDuplicates(selected); err != nil {
		return err
	}
	if err := s.history.makeSpace(s.worker, len(selected), s.linksInUse); err != nil {
		return err
	}
	l := &s.layer
	l.nodes = l.nodes[:max(len(l.nodes), len(selected))]
	l.size = len(selected)
	s.recording.addLayer(len(l.nodes))
	free, bestRank, worstRank := l.nextFreeSlot(0), int32(math.MaxInt32), int32(math.MinInt32)
	for i, c := range selected {
		// Only a parent's last child may overwrite it. Earlier children work on a copy.
		slot := c.edge.slot()
		if i+1 < len(selected) && selected[i+1].edge.slot() == slot {
			copy(l.board(free)[:l.boardSize], l.board(slot))
			l.nodes[free] = l.nodes[slot]
			slot, free = free, l.nextFreeSlot(free+1)
		}
		if s.costing != nil || s.goalSet != nil {
			s.beforeStep(slot, c.edge.slot(), c.edge.step())
		}
		n := &l.nodes[slot]
		s.apply(l.board(slot), n, c.edge.step())
		n.score, n.link = c.score, s.history.add(n.link, c.edge.step())
		s.recording.add(slot, c.edge, c.score)
		if worstRank = max(worstRank, c.rank); c.rank < bestRank {
			l.best, bestRank = slot, c.rank
		}
		if i%pollInterval == pollInterval-1 {
			if err := s.worker.Step(0, 0); err != nil {
				return err
			}
		}
	}
	s.rankSpread = worstRank - bestRank
	// Mark the remaining free slots as empty, and trim those at the end.
	for ; free < len(l.nodes); free = l.nextFreeSlot(free + 1) {
		l.nodes[free].moves = 0
	}
	for len(l.nodes) > 0 && l.nodes[len(l.nodes)-1].moves == 0 {
		l.nodes = l.nodes[:len(l.nodes)-1]
	}
	return nil
}

// dropDuplicates filters selected in place. It keeps the candidates that have not been seen recently,
// up to the layer's capacity, and sets the layer's parents to theirs.
func (s *searcher) dropDuplicates(selected []candidate) ([]candidate, error) {
	const chunkSize = 16 * pollInterval // hashing a board is much cheaper than scoring or copying it
	l := &s.layer
	clear(l.parents)
	unique := selected[:0]
	for chunk := range slices.Chunk(selected, chunkSize) {
		for _, c := range chunk {
			// The high half of the hash selects the entry, and the low half is the fingerprint.
			slot := c.edge.slot()
			hash := s.hashAfter(l.board(slot), &l.nodes[slot], c.edge.step())
			index := hash >> 32 & uint64(len(l.seen)-1)
			entry := &l.seen[index]
			isNew := *entry != uint32(hash)
			if s.costing != nil {
				isNew = s.isCheapest(c.edge, index, isNew)
			}
			if isNew && len(unique) < cap(l.nodes) {
				*entry = uint32(hash)
				unique = append(unique, c)
				l.parents[slot/64] |= 1 << (slot % 64)
			}
		}
		if err := s.worker.Step(0, 0); err != nil {
			return nil, err
		}
	}
	return unique, nil
}
