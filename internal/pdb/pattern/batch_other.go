//go:build !amd64 || purego

package pattern

func (b Bits) slideAll(slides []Slide) { b.slideAllGeneric(slides) }
