package slides

// This file generates and prunes the children of a batch of nodes. Table lookups usually miss the CPU
// cache, so each step of a lookup is done for the whole batch in a loop of its own, where the misses
// overlap. The modulo operations on indexes change no value, but let the compiler omit bounds checks.

import (
	"sync"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
)

const (
	// batchSize is the maximum number of nodes that are expanded together.
	batchSize = 64
	// slotsPerParent is a power of two that covers the seven children of a node on a 2x8 board. Child j
	// of parent i is generated in slot i*slotsPerParent + j.
	slotsPerParent = 8
	numSlots       = batchSize * slotsPerParent
)

// A childBuffer holds the children of one batch, and the temporary arrays for pruning them.
type childBuffer struct {
	children  [numSlots]node
	survivors [numSlots]uint16 // the slots of the children that no view has pruned so far
	keys      [numSlots]slidetable.LineKey
	addresses [numSlots]uint64
}

// bufferPool recycles buffers, which would otherwise be allocated for each depth of every iteration.
var bufferPool sync.Pool

// getBuffer takes a buffer from the pool and reserves its memory on w.
func getBuffer(w *job.Worker) (*childBuffer, error) {
	return job.Reuse[childBuffer](w, &bufferPool)
}

// putBuffer returns a buffer to the pool and releases its reservation.
func putBuffer(w *job.Worker, buf *childBuffer) {
	bufferPool.Put(buf)
	w.Release(job.SizeOf[childBuffer](1))
}

// expand generates the children of parents, which have the given number of slides remaining. It returns
// the children that no view prunes, which are stored in buf, and the number generated. firstParent is
// the index of parents[0] in its own buffer.
func (s *search) expand(parents []node, firstParent, remaining int, buf *childBuffer) (kept []node, generated int) {
	axis := nextAxis(remaining)
	slides := &s.views[0].slides[axis%2]
	for i := range parents {
		for j := range slides[parents[i].blank%MaxCells] {
			buf.survivors[generated] = uint16(i*slotsPerParent + j)
			generated++
		}
	}
	survivors := buf.survivors[:generated]
	for i := range s.views {
		survivors = s.views[i].filter(parents, survivors, i%maxViews, axis, remaining, buf)
	}
	// Move the survivors to the front of the buffer, and fill in their other fields.
	for i, slot := range survivors {
		child := &buf.children[i]
		*child = buf.children[slot]
		child.parent = uint16(firstParent) + slot/slotsPerParent
		child.blank = slides[parents[slot/slotsPerParent].blank%MaxCells][slot%slotsPerParent].To
	}
	return buf.children[:len(survivors)], generated
}

// filter computes the abstract state and distance under v of the child in each of the given slots. It
// returns the slots of the children that may still reach the goal within the bound, reusing the slice.
// index is v's position among the search's views; axis and remaining refer to the parents.
func (v *view) filter(
	parents []node, slots []uint16, index int, axis slidetable.Axis, remaining int, buf *childBuffer,
) []uint16 {
	table, slides, childAxis := v.table, &v.slides[axis%2], axis.Other()^v.transposed
	index %= maxViews
	keys, addresses := buf.keys[:len(slots)], buf.addresses[:len(slots)]
	for i, slot := range slots {
		parent := &parents[slot/slotsPerParent]
		slide := &slides[parent.blank%MaxCells][slot%slotsPerParent]
		state := slide.Apply(parent.states[index])
		buf.children[slot%numSlots].states[index] = state
		keys[i] = table.Key(state, slide.To, childAxis)
	}
	for i, key := range keys {
		addresses[i] = table.AddressOfKey(key, childAxis)
	}
	bits := addresses // each bit overwrites its own address
	for i, address := range addresses {
		bits[i] = uint64(table.Bit(address))
	}
	// A child has remaining-1 slides, and its distance does not count the first of them.
	count, limit := 0, remaining-1+v.excess
	for i, slot := range slots {
		// Subtract 1 from the parent's distance if the child has the closer bit, and add 1 otherwise.
		distance := parents[slot/slotsPerParent].distances[index]
		distance += 2*(uint8(bits[i])^slidetable.CloserBit(int(distance))) - 1
		buf.children[slot%numSlots].distances[index] = distance
		slots[count] = slot
		count += int(uint32(int(distance)-limit) >> 31) // adds 1 if distance < limit, without branching
	}
	return slots[:count]
}
