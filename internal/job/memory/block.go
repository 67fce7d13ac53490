// Package memory allocates the large arrays that searches read at random.
//
// With ordinary pages, nearly every such read also misses the processor's cache of
// address translations, so on Linux a large array asks for huge pages. It gets a
// mapping of its own for that. Advice given for a part of Go's heap would outlast the
// array, and change how the rest of the program's memory is paged. A mapping also goes
// back to the system at once when it is freed, with no garbage collection.
package memory

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// A Block is an array of words that may lie outside Go's heap. A slice of Words does
// not keep it alive: whoever reads them must keep the Block itself.
type Block struct {
	Words []uint64

	mapping mapping // the zero mapping if the words are on the heap
	cleanup runtime.Cleanup
}

// A mapping is memory from the system, of which a part is used. The rest is never touched.
type mapping struct{ whole, used []byte }

// mapped is the size of all mappings.
var mapped atomic.Int64

// Mapped returns the bytes that blocks hold outside Go's heap.
func Mapped() int64 { return mapped.Load() }

// NewBlock returns a block of so many zero words.
func NewBlock(words int) *Block {
	m := mapHuge(8 * words)
	if m.whole == nil {
		return &Block{Words: make([]uint64, words)}
	}
	b := &Block{
		Words:   unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(m.used))), words),
		mapping: m,
	}
	mapped.Add(int64(len(m.used)))
	b.cleanup = runtime.AddCleanup(b, mapping.free, m)
	return b
}

// Free gives the memory back now, where otherwise it would go once the Block is
// garbage. Nobody may use the words again. A nil Block needs no freeing.
func (b *Block) Free() {
	if b == nil {
		return
	}
	if b.mapping.whole != nil {
		b.cleanup.Stop()
		b.mapping.free()
	}
	b.Words, b.mapping = nil, mapping{}
}

func (m mapping) free() {
	unmap(m.whole)
	mapped.Add(-int64(len(m.used)))
}

// Bytes returns the memory of a table as bytes, in the machine's byte order.
func Bytes[Row uint64 | [4]int32](table []Row) []byte {
	var row Row
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(table)))
	return unsafe.Slice(first, int(unsafe.Sizeof(row))*len(table))
}
