package pattern

// This file is the hot loop of IDA* with pattern databases. It applies a batch of moves to one partition
// of the tiles, and keeps the moves whose estimate stays within a limit.
//
// # Layout
//
// A Node takes 144 bytes, and most children are pruned, so a move is only a byte that names its parent
// and direction. The loop reads the parent where it lies. It writes a 32-byte Update, which has the one
// entry that the move changes, and the search builds a Node only from the moves that pass every view.
//
// # Costs
//
// A move makes two reads that usually miss the processor's cache: the region map of the new occupied
// set, and then the bit in the table, whose address depends on that map. Done one move at a time, the
// processor would mostly wait for memory. A batch is instead processed in passes, with each of these
// reads in a short loop of its own, so that dozens of them are in flight at once. The assembly version
// (view_amd64.s) takes about 100 instructions for each move.

import "github.com/npuzzle/npuzzle/internal/grid"

// These limits apply to the partitions that one search uses.
const (
	MaxViews   = 3  // the number of partitions
	MaxLookups = 12 // the number of groups in all of them together
)

// MaxBatch is the most parents in a batch. They have at most 256 moves, so a byte can identify one.
const MaxBatch = 64

// A MoveID identifies a move in a batch. It is four times the parent's index, plus the direction of the
// blank as a number from 0 (up) to 3 (down).
type MoveID = uint8

// A Node is a board in a search tree, with the state needed to update its heuristic incrementally.
type Node struct {
	Entries [MaxLookups]Entry // the entry of each group, by its slot
	Tiles   [cellSlots]uint8  // the home of the tile on each cell; stale under the blank
	H       [MaxViews]int16   // the heuristic value in each view
	Blank   uint8             // the cell that the blank is on

	// The remaining fields are only for the search.
	Move   grid.Dir // the move from the parent
	State  int32    // the state of the pruning automaton
	Parent int32    // the index of the parent on the stack
}

// Estimate returns the maximum of the node's heuristic values over the views.
func (n *Node) Estimate() int { return int(max(n.H[0], n.H[1], n.H[2])) }

// A Group gives access to the table for one group of tiles.
type Group struct {
	*Lookup
	Slot uint8 // the group's number, counted across all the views of a search
}

// A View is a partition together with its tables, which must all be in the same Bits. The sum of its
// groups' distances is an admissible heuristic.
type View struct {
	ByTile  [cellSlots]Group // the group of each tile; Lookup is nil if the tile is in none
	Number  int              // the view's index in Node.H
	Bits    Bits
	Offsets [4]uint8 // as the function of that name returns them
}

// Offsets returns what each direction adds to the blank's cell on a shape, modulo 256.
func Offsets(shape grid.Shape) [4]uint8 {
	return [4]uint8{-uint8(shape.Cols), 255, 1, uint8(shape.Cols)}
}

// An Update is the effect of a move on one view. Only the group of the moved tile changes.
type Update struct {
	Entry Entry // the group's new entry
	H     int16 // the view's new heuristic value
	Slot  uint8 // the group's slot

	// These are the intermediate results that one pass of Filter leaves for the next.
	blank     uint8  // the blank's new cell, in the table's orientation
	blockBits uint32 // of the group's index
	offset    uint64 // the address of the bit if it were in the table's first block
	address   uint64 // that of the region map, and then that of the bit
}

// Updates holds the updates of a batch, indexed by MoveID.
type Updates [4 * MaxBatch]Update

// Filter computes the update for each of the moves, which must be legal and move a tile that is in some
// group. It moves to the front those whose new heuristic value is at most limit, in order, and returns
// their number.
func (v *View) Filter(parents []Node, moves []MoveID, limit int, updates *Updates) int {
	return v.filter(parents, moves, limit, updates)
}

// filterGeneric is the portable implementation of Filter.
func (v *View) filterGeneric(parents []Node, moves []MoveID, limit int, updates *Updates) (kept int) {
	// Move the tiles and rank the new states.
	var indexes [4 * MaxBatch]*Index
	for _, id := range moves {
		parent, u := &parents[id/4], &updates[id]
		cell := (parent.Blank + v.Offsets[id%4]) % cellSlots
		group := &v.ByTile[parent.Tiles[cell]%cellSlots]
		l := group.Lookup
		u.H, u.Slot, u.blank = parent.H[v.Number], group.Slot, l.tableCell[cell]
		u.Entry = l.index.moveTile(parent.Entries[group.Slot], u.blank, l.tableCell[parent.Blank%cellSlots])
		u.blockBits, u.offset = uint32(l.index.blockBits), l.offset+uint64(u.Entry.permRank)
		u.address, indexes[id] = uint64(l.index.setRank(u.Entry.occupied)), l.index
	}
	// Read the region maps.
	for _, id := range moves {
		u := &updates[id]
		u.address = u.offset + indexes[id].blockOfRank(uint32(u.address), u.blank)*uint64(u.blockBits)
	}
	// Read the tables.
	var bits [4 * MaxBatch]uint8
	for _, id := range moves {
		bits[id] = v.Bits.At(updates[id].address)
	}
	// Update the distances. A branch would be unpredictable, so each move is written, and then counted or not.
	for _, id := range moves {
		u := &updates[id]
		u.H += u.Entry.updateDistance(bits[id])
		moves[kept] = id
		kept += int(uint32(int(u.H)-limit-1) >> 31)
	}
	return kept
}
