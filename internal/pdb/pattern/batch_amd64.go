//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

func (b Bits) slideAll(slides []Slide) {
	if cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && len(slides) > 0 {
		slideAllBMI2(&b[0], slides)
	} else {
		b.slideAllGeneric(slides)
	}
}

// slideAllBMI2 is the assembly version of slideAllGeneric. It requires at least one slide, and does no
// bounds checking.
//
//go:noescape
func slideAllBMI2(tables *uint64, slides []Slide)
