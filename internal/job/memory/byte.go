package memory

import "unsafe"

// PrefetchByte is [Prefetch] for a byte of a [Block].
func PrefetchByte(b *uint8) {
	Prefetch((*uint64)(unsafe.Pointer(uintptr(unsafe.Pointer(b)) &^ (WordBytes - 1))))
}
