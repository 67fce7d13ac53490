package general

import (
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/closedlist"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A closedList is a hash table with linear probing, of boards and the cheapest known paths to them.
//
// Unlike package closedlist, it keeps each board in its slot, so a test takes one cache miss. It also never
// allocates by itself, because the memory of a shard must outlast the workers that take turns on it.
type closedList struct {
	block     *memory.Block
	words     []uint64 // a slot is a node's pathWord plus 1, or 0 if it is empty, and then its key
	slotWords int
	slots     int
	count     int
}

// maxSlots is the limit on a closedList. A slot's index comes from a 32-bit hash, and its words must fit an int.
const maxSlots = min(1<<31, math.MaxInt/64)

// slotsFor returns the size to which the list must grow to take n more boards, or 0 if it need not.
func (c *closedList) slotsFor(n int) int {
	if c.count+n < c.slots/4*3 {
		return 0
	}
	return max(c.slots*3, 2*(c.count+n)+4)
}

// resize moves the boards to a new table. After an error, the list is unchanged.
func (c *closedList) resize(w *job.Worker, slots int) error {
	block, err := w.NewBlock(slots * c.slotWords)
	if err != nil {
		return err
	}
	grown := closedList{block, block.Words, c.slotWords, slots, c.count}
	const wordsPerStep = 1 << 15
	for chunk := range slices.Chunk(c.words, (wordsPerStep/c.slotWords+1)*c.slotWords) {
		for ; len(chunk) > 0; chunk = chunk[c.slotWords:] {
			if key := closedlist.Key(chunk[1:c.slotWords]); chunk[0] != 0 {
				slot := grown.find(key, key.Hash())
				slot[0] = chunk[0]
				closedlist.Key(slot[1:]).Set(key)
			}
		}
		if err := w.Step(0, 0); err != nil {
			w.FreeBlock(block)
			return err
		}
	}
	w.FreeBlock(c.block)
	*c = grown
	return nil
}

// first returns the index of the first word of the slot at which probing starts.
func (c *closedList) first(hash uint32) int {
	return int(uint64(hash)*uint64(c.slots)>>32) * c.slotWords
}

func (c *closedList) prefetch(hash uint32) { memory.Prefetch(&c.words[c.first(hash)]) }

// find returns the slot that holds a board, or the empty one in which it belongs.
func (c *closedList) find(key closedlist.Key, hash uint32) []uint64 {
	for i := c.first(hash); ; {
		slot := c.words[i : i+c.slotWords]
		if slot[0] == 0 || slot[1] == key[0] && slices.Equal(slot[2:], key[1:]) {
			return slot
		}
		if i += c.slotWords; i == len(c.words) {
			i = 0
		}
	}
}

// isAsCheap reports whether a slot with n's board has a path that costs no more than n's.
func isAsCheap(slot []uint64, n node) bool { return slot[0] != 0 && node{slot[0] - 1}.g() <= n.g() }

// add stores n, unless the list has a path to its board that is as cheap. It reports whether it did.
func (c *closedList) add(n node, hash uint32) bool {
	slot := c.find(n.key(), hash)
	if isAsCheap(slot, n) {
		return false
	}
	if slot[0] == 0 {
		c.count++
	}
	slot[0] = n[pathWord] + 1
	closedlist.Key(slot[1:]).Set(n.key())
	return true
}

// replace is like add, but uses the list as a direct-mapped cache, which forgets the slot's previous board.
func (c *closedList) replace(n node, hash uint32) bool {
	slot := c.words[c.first(hash):][:c.slotWords]
	if isAsCheap(slot, n) && slices.Equal(slot[1:], n.key()) {
		return false
	}
	slot[0] = n[pathWord] + 1
	closedlist.Key(slot[1:]).Set(n.key())
	return true
}
