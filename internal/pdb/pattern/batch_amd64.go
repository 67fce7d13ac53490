//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

func (b Bits) moveAll(moves []Move) {
	if cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && len(moves) > 0 {
		moveAllBMI2(&b[0], moves)
	} else {
		b.moveAllGeneric(moves)
	}
}

// moveAllBMI2 is the assembly version of moveAllGeneric. It requires at least one move, and does no
// bounds checking.
//
//go:noescape
func moveAllBMI2(tables *uint64, moves []Move)
