//go:build (!amd64 && !arm64) || purego

package network

func hasAssembly() bool { return false }

// deltasAssembly is never called in this build, because no Scorer is vectorised.
func deltasAssembly(*Scorer, *Vector, *Offset, *Vector, windowSet, uint32, *Deltas) {
	panic("no assembly in this build")
}
