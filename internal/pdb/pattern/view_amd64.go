//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

// useAssembly reports whether the processor has the instructions that this package's assembly needs.
func useAssembly() bool { return cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT }

func (v *View) filter(parents []Node, moves []MoveID, limit int, updates *Updates) int {
	if useAssembly() && len(moves) > 0 {
		return filterViewBMI2(v, &parents[0], moves, limit, updates)
	}
	return v.filterGeneric(parents, moves, limit, updates)
}

// filterViewBMI2 is the assembly version of View.filterGeneric. It requires at least one move, and does
// no bounds checking.
//
//go:noescape
func filterViewBMI2(v *View, parents *Node, moves []MoveID, limit int, updates *Updates) (kept int)
