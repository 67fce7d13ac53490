//go:build !purego

package pattern

import "golang.org/x/sys/cpu"

func (b Bits) slideAll(slides []Slide) {
	if cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && len(slides) > 0 {
		slideAllBMI2(&b[0], slides)
	} else {
		b.plainSlideAll(slides)
	}
}

// slideAllBMI2 is plainSlideAll for at least one slide. It checks no bounds.
//
//go:noescape
func slideAllBMI2(tables *uint64, slides []Slide)
