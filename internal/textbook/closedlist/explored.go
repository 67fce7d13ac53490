package closedlist

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// Explored is the explored set, or closed list, of a graph search: a Store that
// takes boards as their tiles, cell by cell, with the blank as 0.
type Explored struct {
	*List
	packing *Packing
	exits   *grid.MoveTable
	key     Key // scratch
}

// NewExplored returns an empty set for boards of so many cells. Call Free when done.
func NewExplored(w *job.Worker, cells int, exits *grid.MoveTable) *Explored {
	packing := NewPacking(cells)
	return &Explored{
		List:    NewList(w, packing.Words()),
		packing: packing,
		exits:   exits,
		key:     make(Key, packing.Words()),
	}
}

// Recall writes a node's board into tiles, and returns the blank's cell.
func (e *Explored) Recall(id ID, tiles []uint16) (blank int) {
	return e.packing.Unpack(e.Key(id), tiles)
}

// AddBoard is Reach for a board.
func (e *Explored) AddBoard(tiles []uint16, by Edge) (id ID, better bool, err error) {
	e.packing.PackInto(e.key, tiles)
	return e.Add(e.key, by)
}

// Expect says that a child of a node will soon be added. A large search spends most of its
// time waiting for the index to come from memory, and this lets the wait begin early.
func (e *Explored) Expect(parent ID, move grid.Dir) {
	const outgrowsCache = 1 << 15
	if e.Len() < outgrowsCache {
		return
	}
	e.packing.Child(e.key, e.Key(parent), e.exits.To(0, move))
	memory.Prefetch(&e.slots[e.firstPlace(e.key.hash())])
}

// ExpectRecall says that a node will soon be wanted.
func (e *Explored) ExpectRecall(id ID) { memory.Prefetch(&e.node(id)[0]) }
