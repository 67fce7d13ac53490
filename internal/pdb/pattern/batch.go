package pattern

// This file updates many entries at once.
//
// An update makes two reads that usually miss the CPU cache: the region map of the new occupied set,
// and then the bit in the table, whose address depends on that map. Done one update at a time, the
// processor would mostly wait for memory. A batch is instead processed in passes, with each of these
// reads in a short loop of its own, so that dozens of them are in flight at once.

// A Move is a move of one tile of a group. It holds both the input and the output of [Bits.MoveAll].
type Move struct {
	Lookup   *Lookup
	Entry    Entry // the entry before the move; MoveAll replaces it with the entry after the move
	From, To uint8 // the tile's cells on the board
	Change   int16 // set by MoveAll to the change in distance, 1 or -1

	// These are the intermediate results that one pass of MoveAll leaves for the next.
	blank   uint8  // the blank's new cell, in the table's orientation
	bit     uint8  // the table's bit for the new state
	setRank uint32 // the rank of the new occupied set
	address uint64 // the address of bit
}

// MoveAll applies [Lookup.Move] to every element of moves. The moves must be legal, and all their
// tables must be in b. The optimal solver spends most of its time here, so there is an assembly version
// for processors with BMI2 (batch_amd64.s).
func (b Bits) MoveAll(moves []Move) { b.moveAll(moves) }

// moveAllGeneric is the portable implementation of MoveAll.
func (b Bits) moveAllGeneric(moves []Move) {
	// Move the tiles and rank the new states.
	for i := range moves {
		s := &moves[i]
		x := s.Lookup.index
		from, to := s.Lookup.tableCell[s.From%cellSlots], s.Lookup.tableCell[s.To%cellSlots]
		before := s.Entry.occupied
		after := before.afterMove(from, to)
		s.Entry.occupied = after
		s.Entry.permRank = x.rankDeltas.apply(s.Entry.permRank, before.countBelow(from), after.countBelow(to))
		s.setRank = x.setRank(after)
		s.blank = from
	}
	// Read the region maps.
	for i := range moves {
		s := &moves[i]
		x := s.Lookup.index
		s.address = s.Lookup.offset + x.blockOfRank(s.setRank, s.blank)*x.blockBits + uint64(s.Entry.permRank)
	}
	// Read the tables.
	for i := range moves {
		moves[i].bit = b.At(moves[i].address)
	}
	// Update the distances.
	for i := range moves {
		s := &moves[i]
		s.Change = s.Entry.updateDistance(s.bit)
	}
}
