package incremental

import (
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// A nodeState stores a fixed number of items for each slot. It grows a slab at a time, so it never
// copies them.
type nodeState[Item pattern.Entry | int64] struct {
	perNode int
	slabs   [][]Item
}

const slotsPerSlab = 256

// at returns the items of a slot for which ensure has been called.
func (n *nodeState[Item]) at(slot Slot) []Item {
	return n.slabs[slot/slotsPerSlab][int(slot%slotsPerSlab)*n.perNode:][:n.perNode]
}

// ensure returns the items of a slot, and allocates them if the slot is new.
func (n *nodeState[Item]) ensure(w *job.Worker, slot Slot) ([]Item, error) {
	if int(slot/slotsPerSlab) == len(n.slabs) {
		slab, err := job.Make[Item](w, slotsPerSlab*n.perNode)
		if err != nil {
			return nil, err
		}
		if n.slabs, err = job.Grow(w, n.slabs, 1); err != nil {
			return nil, err
		}
		n.slabs = append(n.slabs, slab)
	}
	return n.at(slot), nil
}
