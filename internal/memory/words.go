package memory

import "unsafe"

// hugePage is the usual size of a huge page; smaller arrays gain nothing.
const hugePage = 2 << 20

// Words returns n zero words, on huge pages where the system offers them. With
// ordinary pages nearly every random read of a large array also misses the TLB.
func Words(n int) []uint64 {
	words := make([]uint64, n)
	if n >= hugePage/8 {
		adviseHuge(Bytes(words))
	}
	return words
}

// Bytes returns the memory of a table as bytes, in the machine's byte order.
func Bytes[Row uint64 | [4]int32](table []Row) []byte {
	var row Row
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), int(unsafe.Sizeof(row))*len(table))
}
