//go:build (!amd64 && !arm64) || purego

package memory

// Prefetch does nothing, because plain Go has no prefetch instruction.
func Prefetch(*uint64) {}
