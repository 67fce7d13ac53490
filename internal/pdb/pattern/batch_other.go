//go:build !amd64 || purego

package pattern

func (b Bits) moveAll(moves []Move) { b.moveAllGeneric(moves) }
