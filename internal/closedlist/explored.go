package closedlist

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// Explored is a [List] that packs and unpacks boards for its caller. A board is its tiles in row
// order, with 0 for the blank.
type Explored struct {
	*List
	packing   *Packing
	moveTable *grid.MoveTable
	scratch   Key
}

// NewExplored returns an empty set for boards of a packing. See [NewList].
func NewExplored(w *job.Worker, packing *Packing, moveTable *grid.MoveTable, hasCosts bool) *Explored {
	return &Explored{
		List:      NewList(w, packing.Words(), hasCosts),
		packing:   packing,
		moveTable: moveTable,
		scratch:   make(Key, packing.Words()),
	}
}

// AddBoard is [List.Add] for an unpacked board.
func (e *Explored) AddBoard(tiles []uint16, edge Edge) (id ID, added bool, err error) {
	e.packing.PackInto(e.scratch, tiles)
	return e.Add(e.scratch, edge)
}

// Load writes a node's board into tiles, and returns the blank's cell.
func (e *Explored) Load(id ID, tiles []uint16) (blank int) {
	return e.packing.Unpack(e.Key(id), tiles)
}

// LoadChild is Load for the board that a legal move makes of a node's board.
func (e *Explored) LoadChild(parent ID, move grid.Dir, tiles []uint16) (blank int) {
	from := e.Load(parent, tiles)
	blank = e.moveTable.To(from, move)
	tiles[from], tiles[blank] = tiles[blank], 0
	return blank
}

// PrefetchChild starts to read the hash table's slot for a child that will soon be added.
// A large search otherwise spends most of its time waiting for those reads.
func (e *Explored) PrefetchChild(parent ID, move grid.Dir) {
	const fitsInCache = 1 << 15 // nodes
	if e.Len() < fitsInCache {
		return
	}
	e.packing.Child(e.scratch, e.Key(parent), e.moveTable.To(0, move))
	memory.Prefetch(&e.slots[e.firstSlot(e.scratch.Hash())])
}

// PrefetchBoard starts to read a node's board, which will soon be needed.
func (e *Explored) PrefetchBoard(id ID) { memory.Prefetch(&e.node(id)[0]) }
