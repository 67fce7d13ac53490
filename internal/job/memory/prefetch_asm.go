//go:build (amd64 || arm64) && !purego

package memory

// Prefetch asks the processor to load a word into its cache, and returns without waiting for it.
//
//go:noescape
func Prefetch(word *uint64)
