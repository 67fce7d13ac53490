package memory

import (
	"os"
	"syscall"
	"unsafe"
)

// CanMapFiles reports whether [MapFile] is supported.
const CanMapFiles = true

// hugePageSize returns the size of a huge page, which is the memory that one page of page table
// entries covers: 2 MiB with pages of 4 KiB, and 32 MiB with pages of 16 KiB.
func hugePageSize() int {
	const entryBytes = 8
	return os.Getpagesize() / entryBytes * os.Getpagesize()
}

// mapHugePages maps size bytes at a huge page boundary, and requests huge pages for them. It returns
// the zero mapping if the caller should use the heap instead: if size is less than a huge page, or
// if the mapping fails.
func mapHugePages(size int) mapping {
	alignment := hugePageSize()
	if size < alignment {
		return mapping{}
	}
	const protection, flags = syscall.PROT_READ | syscall.PROT_WRITE, syscall.MAP_PRIVATE | syscall.MAP_ANON
	all, err := syscall.Mmap(-1, 0, size+alignment, protection, flags)
	if err != nil {
		return mapping{}
	}
	padding := -uintptr(unsafe.Pointer(unsafe.SliceData(all))) % uintptr(alignment)
	used := all[padding:][:size]
	_ = syscall.Madvise(used, syscall.MADV_HUGEPAGE) // The mapping also works with ordinary pages.
	return mapping{all: all, used: used}
}

// mapFile maps the first size bytes of file for reading, and requests huge pages for them.
func mapFile(file *os.File, size int) ([]byte, error) {
	all, err := syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ, syscall.MAP_SHARED)
	if err == nil {
		_ = syscall.Madvise(all, syscall.MADV_HUGEPAGE) // Not every file system has them.
	}
	return all, err
}

// unmap removes a mapping. Munmap fails only if its argument is not a mapping.
func unmap(all []byte) { _ = syscall.Munmap(all) }
