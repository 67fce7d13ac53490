//go:build !purego

package memory

// Prefetch asks the processor to bring a word into its cache, and does not wait for it.
//
//go:noescape
func Prefetch(word *uint64)
