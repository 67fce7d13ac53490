//go:build !amd64 || purego

package memory

// Prefetch is a hint that plain Go cannot give, so it does nothing.
func Prefetch(*uint64) {}
