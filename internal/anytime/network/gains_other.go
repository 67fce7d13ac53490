//go:build !amd64 || purego

package network

func hasAVX2() bool { return false }

// gainsAVX2 is never called, since no Scorer is vectorised.
func gainsAVX2(*Scorer, *Vector, *Way, *Vector, windowSet, uint32, *Gains) { panic("no AVX2") }
