package prune

import "github.com/npuzzle/npuzzle/internal/grid"

// A sequence is a starting cell and a list of moves, packed into one word. From the lowest bit up, it
// holds the cell and then the moves, first to last. The top byte is the number of moves, so shorter
// sequences sort first.
type sequence uint64

const (
	cellBits    = 5
	moveBits    = 2
	lengthShift = 56
)

func newSequence(cell int, moves []grid.Dir) sequence {
	s := sequence(len(moves))<<lengthShift | sequence(cell)
	for i, d := range moves {
		s |= sequence(d-grid.Up) << (cellBits + moveBits*i)
	}
	return s
}

// cell returns the cell on which the blank starts.
func (s sequence) cell() int { return int(s % (1 << cellBits)) }

// length returns the number of moves.
func (s sequence) length() int { return int(s >> lengthShift) }

// move returns move i as an index into a state's transitions.
func (s sequence) move(i int) int { return int((s >> (cellBits + moveBits*i)) % (1 << moveBits)) }

// tail returns s without its first move. The result starts on the cell that this move reaches.
func (s sequence) tail(shape grid.Shape) sequence {
	moves := (s % (1 << lengthShift)) >> (cellBits + moveBits)
	cell := s.cell() + shape.Offset(grid.Up+grid.Dir(s.move(0)))
	return sequence(s.length()-1)<<lengthShift | moves<<cellBits | sequence(cell)
}
