package pattern

import (
	"math/bits"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A builder runs a breadth-first search from the goal over bit sets.
//
// A move takes one tile from a dark cell to a light one or back, so all of a
// block's distances are even, or all odd. Each round therefore writes the blocks
// of one kind and reads only the other, and the workers need no locks.
type builder struct {
	*Index
	table    []uint64
	seen     []uint64
	frontier []uint64 // what each block gained in its last round
	sites    []site
	words    int // in a block
}

// A site is what the builder knows of a block.
type site struct {
	occupied, region Cells
	fresh, unseen    int32 // bits set in frontier, and clear in seen
}

// ScratchBytes returns the memory that Build takes beside the table.
func (x *Index) ScratchBytes() int64 { return 2*8*x.Words() + 16*int64(x.blocks) }

// Build fills table, which must be x.Words() zero words, for a pattern of x's
// shape and size. The caller reserves x.ScratchBytes(). Build calls advance as it
// works, with amounts that add up to x.Words() at most.
func (x *Index) Build(w *job.Worker, p Pattern, table []uint64, advance func(words int64)) error {
	b := &builder{Index: x, table: table, words: int(x.blockBits / 64)}
	scratch := memory.NewBlock(2 * len(table))
	defer scratch.Free()
	b.seen, b.frontier = scratch.Words[:len(table)], scratch.Words[len(table):]
	if err := b.survey(w); err != nil {
		return err
	}
	goal := int(x.block(p.Homes, uint8(p.Blank)))
	b.seen[goal*b.words], b.frontier[goal*b.words] = 1, 1
	b.sites[goal].fresh, b.sites[goal].unseen = 1, int32(x.orders-1)

	const taskWords = 4096
	perTask := 1 + taskWords/b.words
	tasks := (x.blocks + perTask - 1) / perTask
	for distance := 1; ; distance++ {
		parity := (distance + (p.Homes & b.light).Len()) % 2
		var found atomic.Int64
		err := w.ForEach(tasks, tasks, func(_ *job.Worker, task int) error {
			gained := 0
			for block := task * perTask; block < min(x.blocks, (task+1)*perTask); block++ {
				if (b.sites[block].occupied&b.light).Len()%2 == parity {
					gained += b.fill(block, distance)
				}
			}
			found.Add(int64(gained))
			advance(int64(gained / 64))
			return nil
		})
		if err != nil || found.Load() == 0 {
			return err
		}
	}
}

// survey lists the blocks, in the index's order.
func (b *builder) survey(w *job.Worker) error {
	b.sites = make([]site, 0, b.blocks)
	occupied := Cells(1)<<b.tiles - 1
	for n := 0; occupied <= b.all; n++ {
		if n%2048 == 0 {
			if err := w.Step(0, 0); err != nil {
				return err
			}
		}
		for free := b.all &^ occupied; free != 0; {
			region := b.region(occupied, free.first())
			b.sites = append(b.sites, site{occupied: occupied, region: region, unseen: int32(b.orders)})
			free &^= region
		}
		occupied = nextOfSize(occupied)
	}
	return nil
}

// A link is a move to a neighbouring block that takes a tile from one place in
// the order to another.
type link struct {
	block    int32
	from, to uint8
}

// fill finds the orders of a block that lie at distance, and returns how many they are.
func (b *builder) fill(block, distance int) int {
	s := &b.sites[block]
	gained := b.slice(b.frontier, block)
	if s.fresh > 0 {
		clear(gained)
	}
	s.fresh = 0
	if s.unseen == 0 {
		return 0
	}
	var room [4 * MaxTiles]link
	links := b.links(s, room[:0])
	if len(links) == 0 {
		return 0
	}

	// Moves that keep the order go a word at a time, so they go first.
	seen := b.slice(b.seen, block)
	for _, l := range links {
		if l.from == l.to {
			union(gained, b.slice(b.frontier, int(l.block)))
		}
	}
	// The others go a bit at a time, from whichever side has fewer bits to try.
	missing := b.orders - countUnion(gained, seen)
	for _, l := range links {
		switch theirs := b.slice(b.frontier, int(l.block)); {
		case l.from == l.to || missing == 0:
		case missing < int(b.sites[l.block].fresh):
			missing -= pull(gained, seen, theirs, b.reorder[l.from][l.to])
		default:
			push(gained, theirs, b.reorder[l.to][l.from])
		}
	}

	count := 0
	for i, word := range gained {
		word &^= seen[i]
		gained[i] = word
		seen[i] |= word
		count += bits.OnesCount64(word)
	}
	if distance&2 != 0 && count > 0 {
		union(b.slice(b.table, block), gained)
	}
	s.fresh = int32(count)
	s.unseen -= int32(count)
	return count
}

func (b *builder) slice(set []uint64, block int) []uint64 {
	return set[block*b.words : (block+1)*b.words]
}

// links appends the moves from s to blocks that gained something in the last round.
func (b *builder) links(s *site, links []link) []link {
	for d := grid.Up; d <= grid.Down; d++ {
		for movable := b.step(s.region, d) & s.occupied; movable != 0; movable &= movable - 1 {
			from := uint8(movable.first())
			to := uint8(int(from) - b.shape.Offset(d))
			moved := s.occupied ^ 1<<from ^ 1<<to
			if block := b.block(moved, from); b.sites[block].fresh > 0 {
				links = append(links, link{int32(block), uint8(s.occupied.below(from)), uint8(moved.below(to))})
			}
		}
	}
	return links
}

func union(into, from []uint64) {
	from = from[:len(into)]
	for i := range into {
		into[i] |= from[i]
	}
}

func countUnion(a, b []uint64) (count int) {
	b = b[:len(a)]
	for i := range a {
		count += bits.OnesCount64(a[i] | b[i])
	}
	return count
}

// push adds to ours the image of every order in theirs.
func push(ours, theirs []uint64, toOurs []uint16) {
	for i, word := range theirs {
		for ; word != 0; word &= word - 1 {
			order := toOurs[i*64+bits.TrailingZeros64(word)]
			ours[order/64] |= 1 << (order % 64)
		}
	}
}

// pull adds to ours each order, not yet there or seen, whose image is in theirs,
// and returns how many it added.
func pull(ours, seen, theirs []uint64, toTheirs []uint16) (added int) {
	for i := range ours {
		missing := ^(ours[i] | seen[i])
		if rest := len(toTheirs) - i*64; rest < 64 {
			missing &= 1<<rest - 1
		}
		var found uint64
		for ; missing != 0; missing &= missing - 1 {
			order := toTheirs[i*64+bits.TrailingZeros64(missing)]
			found |= missing & -missing & -(theirs[order/64] >> (order % 64) & 1)
		}
		ours[i] |= found
		added += bits.OnesCount64(found)
	}
	return added
}
