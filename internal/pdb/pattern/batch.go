package pattern

// A Slide is a move of one of a group's tiles, for SlideAll to look up.
type Slide struct {
	Lookup   *Lookup
	Entry    Entry // before the move, and then after it
	From, To uint8 // the tile's cells on the board
	Change   int16 // in the distance, once it is known

	// What one pass of SlideAll leaves for the next.
	blank   uint8  // in the table's cells
	bit     uint8  // from the table
	rank    uint32 // of the occupied cells
	address uint64 // of the bit
}

// SlideAll is [Lookup.Slide] for many legal slides, whose tables are all in b. Most of a proof is
// spent here, so it is in assembly where the processor has BMI2 (batch_amd64.s).
func (b Bits) SlideAll(slides []Slide) { b.slideAll(slides) }

// plainSlideAll is SlideAll in plain Go.
//
// A slide needs two reads that miss the cache, the second of which depends on the first. Each has a
// short loop to itself, so that the processor can run far ahead and have dozens under way at once.
func (b Bits) plainSlideAll(slides []Slide) {
	for i := range slides {
		s := &slides[i]
		x := s.Lookup.index
		from, to := s.Lookup.turned[s.From%32], s.Lookup.turned[s.To%32]
		before := s.Entry.occupied
		after := before.moved(from, to)
		s.Entry.occupied = after
		s.Entry.order = x.shifts.apply(s.Entry.order, before.below(from), after.below(to))
		s.rank = x.rank(after)
		s.blank = from
	}
	for i := range slides {
		s := &slides[i]
		x := s.Lookup.index
		s.address = s.Lookup.offset + x.blockOfRank(s.rank, s.blank)*x.blockBits + uint64(s.Entry.order)
	}
	for i := range slides {
		slides[i].bit = b.At(slides[i].address)
	}
	for i := range slides {
		s := &slides[i]
		s.Change = s.Entry.settle(s.bit)
	}
}
