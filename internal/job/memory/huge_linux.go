package memory

import (
	"os"
	"strings"
	"syscall"
	"unsafe"
)

// hugePageSize returns what one page of a page table covers, at eight bytes an entry:
// 2 MiB with pages of 4 KiB, and 32 MiB with pages of 16 KiB.
func hugePageSize() int { return os.Getpagesize() / 8 * os.Getpagesize() }

// mapHuge returns a new mapping that has so many bytes from the start of a huge page.
// It returns the zero mapping where the heap would serve as well.
func mapHuge(bytes int) mapping {
	huge := hugePageSize()
	if bytes < huge || disablesHugePages(os.Getenv("GODEBUG")) {
		return mapping{}
	}
	const access, kind = syscall.PROT_READ | syscall.PROT_WRITE, syscall.MAP_PRIVATE | syscall.MAP_ANON
	whole, err := syscall.Mmap(-1, 0, bytes+huge, access, kind)
	if err != nil {
		return mapping{}
	}
	skipped := -uintptr(unsafe.Pointer(unsafe.SliceData(whole))) % uintptr(huge)
	used := whole[skipped:][:bytes]
	_ = syscall.Madvise(used, syscall.MADV_HUGEPAGE) // only advice, so a refusal is no error
	return mapping{whole, used}
}

// disablesHugePages reports whether a value of GODEBUG sets disablethp, by which a
// program's operator keeps it off huge pages. The last setting counts.
func disablesHugePages(godebug string) (disabled bool) {
	for setting := range strings.SplitSeq(godebug, ",") {
		if value, found := strings.CutPrefix(setting, "disablethp="); found {
			disabled = value != "0"
		}
	}
	return disabled
}

// unmap fails only for what is no mapping.
func unmap(whole []byte) { _ = syscall.Munmap(whole) }
