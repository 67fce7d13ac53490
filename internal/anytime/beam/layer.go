package beam

import (
	"math/bits"
	"slices"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A layer is the boards at one depth, each in a slot.
//
// A board's last child takes over its slot, and only the others are copied, into the lowest slots
// that are free. Fewer than half of the boards are then copied, which matters on a large board.
type layer struct {
	nodes  []node // by slot
	cells  []network.Way
	places int // of a board
	boards int // the slots that are not empty
	best   int // the slot of the least rank

	// seen has a fingerprint of boards lately kept. It forgets, and very rarely
	// confuses two boards; neither can make a solution wrong.
	seen []uint32
}

// A node is what the beam keeps of a board, beside its tiles.
type node struct {
	score    int64 // less the start's
	hash     uint64
	distance int32 // Manhattan
	spots
	moves grid.Dirs // that may come next; none in an empty slot
}

// spots are the places of the blank, and of the tile that the pull is for.
type spots struct{ blank, focus uint16 }

// after returns the spots once the tile on a place has slid.
func (s spots) after(from int) spots {
	if int(s.focus) == from {
		s.focus = s.blank
	}
	s.blank = uint16(from)
	return s
}

// seenFor returns the size of the table of fingerprints. A narrow beam is the likelier to go in
// circles, so it remembers more depths.
func seenFor(width int) int {
	const least = 1 << 12
	return 1 << bits.Len(uint(max(2*width, 64*min(width, least/4), least)))
}

// layerBytes returns the memory of a layer with so many slots, and of their children.
func layerBytes(layout network.Layout, width int) int64 {
	return job.SizeOf[node](width) + job.SizeOf[candidate](3*width+1) + job.SizeOf[uint32](seenFor(width)) +
		job.SizeOf[network.Way](layout.Places)*int64(width+1)
}

// newLayer returns a layer with so many slots, and a puzzle in the first.
func newLayer(t *terrain, p grid.Puzzle, width int) layer {
	l := layer{
		nodes:  make([]node, 1, width),
		cells:  make([]network.Way, width*t.Places+t.Margin),
		places: t.Places,
		boards: 1,
		seen:   make([]uint32, seenFor(width)),
	}
	t.Fill(l.cells, p)
	start := &l.nodes[0]
	start.blank = uint16(t.Place(p.Blank))
	start.moves = t.places[start.blank].exits
	for _, way := range l.cells[:t.Places] {
		start.distance += t.ways[way].distance
	}
	return l
}

// board returns the board in a slot, and all that follows it.
func (l *layer) board(slot int) []network.Way { return l.cells[slot*l.places:] }

// advance replaces the layer by the chosen children, less any seen before. If it returns an
// error, the history is as it was, but the layer is of no more use.
func (r *run) advance(chosen []candidate) error {
	kept, err := r.history.next(r.worker, len(r.layer.nodes))
	if err != nil {
		return err
	}
	if chosen, err = r.dropSeen(chosen, kept); err != nil {
		return err
	}
	l := &r.layer
	l.nodes = l.nodes[:max(len(l.nodes), len(chosen))]
	l.boards = len(chosen)
	r.recording.addLayer(len(l.nodes))
	free, bestRank := kept.nextFree(0), int32(1<<31-1)
	for i, c := range chosen {
		// Only the last child may spoil its parent's board.
		slot := c.edge.slot()
		if i+1 < len(chosen) && chosen[i+1].edge.slot() == slot {
			copy(l.board(free)[:l.places], l.board(slot))
			slot, free = free, kept.nextFree(free+1)
		}
		l.nodes[slot] = r.slide(l.board(slot), &l.nodes[c.edge.slot()], c)
		r.recording.add(slot, c.edge, l.nodes[slot].score)
		if c.rank < bestRank {
			l.best, bestRank = slot, c.rank
		}
		if i%stepEvery == stepEvery-1 {
			if err := r.worker.Step(0, 0); err != nil {
				return err
			}
		}
	}
	for ; free < len(l.nodes); free = kept.nextFree(free + 1) {
		l.nodes[free].moves = 0
	}
	for len(l.nodes) > 0 && l.nodes[len(l.nodes)-1].moves == 0 {
		l.nodes = l.nodes[:len(l.nodes)-1]
	}
	r.history.add(kept)
	return nil
}

// dropSeen returns those candidates that are new and have room, and marks their edges.
func (r *run) dropSeen(chosen []candidate, kept edges) ([]candidate, error) {
	l := &r.layer
	fresh := chosen[:0]
	for part := range slices.Chunk(chosen, 16*stepEvery) {
		for _, c := range part {
			hash := r.hashAfter(l.board(c.edge.slot()), &l.nodes[c.edge.slot()], c.edge.move())
			entry := &l.seen[hash>>32&uint64(len(l.seen)-1)]
			if *entry != uint32(hash) && len(fresh) < cap(l.nodes) {
				*entry = uint32(hash)
				fresh = append(fresh, c)
				kept.mark(c.edge)
			}
		}
		if err := r.worker.Step(0, 0); err != nil {
			return nil, err
		}
	}
	return fresh, nil
}

func (t *terrain) hashAfter(board []network.Way, n *node, d grid.Dir) uint64 {
	from := int(n.blank) + t.PlaceStep[d%8]
	way := board[from]
	return n.hash - t.ways[way].key*t.places[from].key + t.ways[way+t.WayStep[d%8]].key*t.places[n.blank].key
}

// slide makes a candidate's move on a copy of its parent's board, and returns its node.
func (t *terrain) slide(board []network.Way, parent *node, c candidate) node {
	d := c.edge.move()
	from := int(parent.blank) + t.PlaceStep[d%8]
	before, after := board[from], board[from]+t.WayStep[d%8]
	child := node{
		score:    parent.score + int64(c.gain),
		hash:     t.hashAfter(board, parent, d),
		distance: parent.distance + t.ways[after].distance - t.ways[before].distance,
		spots:    parent.after(from),
		moves:    t.places[from].exits &^ (1 << (d.Opposite() % 8)),
	}
	board[parent.blank] = after
	board[from] = network.Blank
	return child
}
