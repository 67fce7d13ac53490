package job

import (
	"unsafe"

	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// Make returns a slice of n zero items, and reserves its memory. Its error is that of [Worker.Reserve].
func Make[Item any](w *Worker, n int) ([]Item, error) {
	if err := w.Reserve(SizeOf[Item](n)); err != nil {
		return nil, err
	}
	return make([]Item, n), nil
}

// New is [Make] for a single item.
func New[Item any](w *Worker) (*Item, error) {
	if err := w.Reserve(SizeOf[Item](1)); err != nil {
		return nil, err
	}
	return new(Item), nil
}

// Free releases the reservation of a slice from [Make] or [Grow] before its scope ends.
func Free[Slice ~[]Item, Item any](w *Worker, items Slice) { w.Release(SizeOf[Item](cap(items))) }

// NewBlock is [Make] for a large array of words that is read at random. See package memory.
func (w *Worker) NewBlock(words int) (*memory.Block, error) {
	if err := w.Reserve(8 * int64(words)); err != nil {
		return nil, err
	}
	return memory.NewBlock(words), nil
}

// FreeBlock frees a block that w allocated in the current scope, and releases its reservation.
// A nil block needs no freeing.
func (w *Worker) FreeBlock(b *memory.Block) {
	if b != nil {
		w.Release(8 * int64(len(b.Words)))
		b.Free()
	}
}

// Grow returns items with room for more, and reserves what that takes. A slice that
// only Grow has enlarged is reserved to its whole capacity.
func Grow[Slice ~[]Item, Item any](w *Worker, items Slice, more int) (Slice, error) {
	if len(items)+more <= cap(items) {
		return items, nil
	}
	const fewest = 8
	capacity := max(len(items)+more, cap(items)+cap(items)/2, fewest)
	bytes := SizeOf[Item](capacity)
	if err := w.Reserve(bytes); err != nil {
		return items, err
	}
	capacity = max(capacity, int(bytes/SizeOf[Item](1))) // to fill the last page
	grown := append(make(Slice, 0, capacity), items...)
	w.Release(SizeOf[Item](cap(items)))
	return grown, nil
}

// SizeOf returns the bytes that one allocation of so many items takes.
func SizeOf[Item any](count int) int64 {
	// Go gives a large object whole pages, which can add a quarter to it.
	const largeObject, page = 32 << 10, 8 << 10
	var item *Item
	bytes := int64(count) * int64(unsafe.Sizeof(*item))
	if bytes > largeObject {
		return (bytes + page - 1) / page * page
	}
	return bytes
}
