package prune

// This file lists the moves that an automaton accepts for a batch of nodes. It uses no branches, because
// they would be unpredictable.

import (
	"encoding/binary"
	"unsafe"

	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A MoveSet has a bit for each direction, from bit 0 for up to bit 3 for down.
type MoveSet uint8

// AllMoves is the set of all four directions.
const AllMoves MoveSet = 1<<numDirs - 1

// Accepted returns the moves that a state's transitions accept.
func Accepted(t *[numDirs]int32) MoveSet {
	// Rejected is the only negative state.
	return AllMoves &^ MoveSet(uint32(t[0])>>31|uint32(t[1])>>31<<1|uint32(t[2])>>31<<2|uint32(t[3])>>31<<3)
}

// A MoveList holds the moves of up to 64 nodes. Each is four times the node's index, plus its direction.
type MoveList [64*numDirs + numDirs]uint8

// movesInSet lists the moves of each set, one to a byte. sizeOfSet has their numbers, one to a hex digit.
var movesInSet = [AllMoves + 1]uint32{
	0, 0, 1, 0x100, 2, 0x200, 0x201, 0x20100, 3, 0x300, 0x301, 0x30100, 0x302, 0x30200, 0x30201, 0x3020100,
}

const sizeOfSet uint64 = 0x4332322132212110

// Add writes a node's moves after the first length moves of the list, and returns the new length.
func (l *MoveList) Add(length, node int, moves MoveSet) int {
	moves &= AllMoves
	binary.LittleEndian.PutUint32(l[uint8(length):], movesInSet[moves]+uint32(node)*0x04040404)
	return length + int(sizeOfSet>>(4*moves)&15)
}

// Prefetch starts to load the transitions of a state into the processor's cache.
func (a Automaton) Prefetch(state int32) { memory.Prefetch((*uint64)(unsafe.Pointer(&a[state]))) }
