package slidetable

// This file reads distances from a table.
//
// A table stores only bit 1 of each distance. Bit 0 is the line's axis, because the goal line is along a
// row and the axes alternate. That is enough to compare two adjacent lines, whose distances differ by
// exactly one. A search calls Distance for its start state, and from then on updates the distance with
// Bit and CloserBit.

// Bit returns the table's bit at the given address.
func (t *Table) Bit(address uint64) uint8 { return uint8(t.Bits[address/64] >> (address % 64) & 1) }

// CloserBit returns the bit that a table stores for distance-1. The bit for distance+1 is the opposite,
// so a neighbour of a line at the given distance is closer to the goal exactly if it has this bit.
// The result depends only on distance modulo 4.
func CloserBit(distance int) uint8 { return uint8((distance - 1) >> 1 & 1) }

// Distance returns the distance of the line along axis that contains b. If the next slide is along
// axis and the last is along a row, it is a lower bound on the number of slides after the next.
//
// Distance steps to a closer line until there is none, so its time is proportional to its result.
func (t *Table) Distance(b Board, blank uint8, axis Axis) (distance int) {
	const maxDistance = 1000 // exceeds every real distance, and ends the loop if the table is corrupt
	for ; distance < maxDistance; distance++ {
		var found bool
		if b, blank, found = t.stepTowardsGoal(b, blank, axis); !found {
			break
		}
		axis = axis.Other()
	}
	return distance
}

// stepTowardsGoal searches b's line along axis for a state whose other line is closer to the goal.
// It returns that state and its blank's cell, and reports whether there is one.
func (t *Table) stepTowardsGoal(b Board, blank uint8, axis Axis) (next Board, nextBlank uint8, found bool) {
	distanceModulo4 := int(t.Bit(t.address(b, blank, axis)))<<1 | int(axis)
	closer := CloserBit(distanceModulo4)
	if t.Bit(t.address(b, blank, axis.Other())) == closer {
		return b, blank, true
	}
	for _, slide := range t.SlidesFrom[axis][blank] {
		if next := slide.Apply(b); t.Bit(t.address(next, slide.To, axis.Other())) == closer {
			return next, slide.To, true
		}
	}
	return b, blank, false
}
