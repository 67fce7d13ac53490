//go:build !amd64 || purego

package network

func hasAVX2() bool { return false }

// deltasAVX2 is never called in this build, because no Scorer is vectorised.
func deltasAVX2(*Scorer, *Vector, *Offset, *Vector, windowSet, uint32, *Deltas) { panic("no AVX2") }
