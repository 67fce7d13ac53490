// Package memory allocates the large arrays that searches read at random.
//
// With ordinary pages, nearly every such read also misses the TLB, the processor's cache of address
// translations. On Linux, a large array therefore gets its own memory mapping, and requests huge
// pages for it with madvise. The same advice for a part of the Go heap would outlast the array, and
// change how the rest of the program's memory is paged. A mapping can also be returned to the
// system immediately, without a garbage collection. The collector does not see mappings, so this
// package starts a collection when they have grown as much as the heap would between two (collect.go).
//
// This package knows nothing of the memory budget. Code that has a worker should allocate with
// job.Worker.NewBlock.
package memory

import (
	"os"
	"runtime"
	"unsafe"
)

// WordBytes is the size of one element of [Block.Words].
const WordBytes = 8

// A Block is an array of words that may lie outside the Go heap. A slice of Words does not keep the
// array alive, so code that reads it must keep a reference to the Block itself.
type Block struct {
	Words []uint64

	mapping mapping // zero if Words is on the heap
	cleanup runtime.Cleanup
}

// A mapping is memory obtained directly from the operating system.
type mapping struct {
	all  []byte
	used []byte // the part of all that holds the words; the rest is never touched

	generation int // see collect.go
}

// NewBlock returns a block with the given number of words, all zero.
func NewBlock(words int) *Block {
	m := mapHugePages(WordBytes * words)
	if m.all == nil {
		return &Block{Words: make([]uint64, words)}
	}
	return m.newBlock()
}

// MapFile returns a read-only block of the words that start at offset in file. Reading a word that is
// beyond the end of the file causes a fault. Except on Linux, the error is [errors.ErrUnsupported].
func MapFile(file *os.File, offset, words int) (*Block, error) {
	all, err := mapFile(file, offset+WordBytes*words)
	if err != nil {
		return nil, err
	}
	return mapping{all: all, used: all[offset:]}.newBlock(), nil
}

// newBlock returns a block that owns m.
func (m mapping) newBlock() *Block {
	collectIfDue() // The new mapping takes no memory until it is touched.
	m.generation = addMapped(len(m.used))
	b := &Block{
		Words:   unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(m.used))), len(m.used)/WordBytes),
		mapping: m,
	}
	b.cleanup = runtime.AddCleanup(b, mapping.free, m)
	return b
}

// Free frees the block's memory now, instead of when the Block is garbage collected. The words must
// not be used afterwards. Free does nothing if b is nil or has already been freed.
func (b *Block) Free() {
	if b == nil {
		return
	}
	if b.mapping.all != nil {
		b.cleanup.Stop()
		b.mapping.free()
	}
	b.Words, b.mapping = nil, mapping{}
}

func (m mapping) free() {
	unmap(m.all)
	removeMapped(len(m.used), m.generation)
}

// Bytes returns a byte slice that shares the memory of table. The numbers in it are in the
// machine's byte order.
func Bytes[Row uint64 | [4]int32](table []Row) []byte {
	var row Row
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(table)))
	return unsafe.Slice(first, int(unsafe.Sizeof(row))*len(table))
}
