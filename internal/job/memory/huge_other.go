//go:build !linux

package memory

func mapHuge(int) mapping { return mapping{} }

func unmap([]byte) {}
