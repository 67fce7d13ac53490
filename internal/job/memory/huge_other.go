//go:build !linux

package memory

// mapHugePages returns the zero mapping, so that every block is on the heap.
func mapHugePages(int) mapping { return mapping{} }

func unmap([]byte) {}
