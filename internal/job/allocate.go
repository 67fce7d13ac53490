package job

import (
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// This file has every function that draws on the memory budget. The package comment says which one
// to use. They are all built on Reserve and Release, and return the errors of Reserve.

// Make reserves and allocates a slice of n zero items.
func Make[Item any](w *Worker, n int) ([]Item, error) {
	if err := w.Reserve(SizeOf[Item](n)); err != nil {
		return nil, err
	}
	return make([]Item, n), nil
}

// New reserves and allocates a single zero item.
func New[Item any](w *Worker) (*Item, error) {
	if err := w.Reserve(SizeOf[Item](1)); err != nil {
		return nil, err
	}
	return new(Item), nil
}

// Reuse is like [New], but takes the item from pool if it has one. A reused item is not zeroed.
func Reuse[Item any](w *Worker, pool *sync.Pool) (*Item, error) {
	// The reservation comes first, or a job would hold the item while it waits for memory.
	if err := w.Reserve(SizeOf[Item](1)); err != nil {
		return nil, err
	}
	if item, ok := pool.Get().(*Item); ok {
		return item, nil
	}
	return new(Item), nil
}

// Grow returns items with the capacity to append n more. If it must reallocate, it reserves the
// new array and releases the old one, so items must be nil or come from [Make] or Grow in the
// current scope. On error, it returns items unchanged.
func Grow[Slice ~[]Item, Item any](w *Worker, items Slice, n int) (Slice, error) {
	if len(items)+n <= cap(items) {
		return items, nil
	}
	const minCapacity = 8
	capacity := max(len(items)+n, cap(items)+cap(items)/2, minCapacity)
	bytes := SizeOf[Item](capacity)
	if err := w.Reserve(bytes); err != nil {
		return items, err
	}
	capacity = max(capacity, int(bytes/SizeOf[Item](1))) // Use the rest of the last page.
	grown := make(Slice, 0, capacity)
	const bytesPerCheck = 4 << 20 // Copying into new pages is slow enough to delay a cancellation.
	for chunk := range slices.Chunk(items, int(bytesPerCheck/SizeOf[Item](1))+1) {
		if len(grown) > 0 && w.Err() != nil {
			w.Release(bytes)
			return items, w.Err()
		}
		grown = append(grown, chunk...)
	}
	Free(w, items)
	return grown, nil
}

// Free releases the reservation of a slice that [Make] or [Grow] returned in the current scope.
// The slice must still have its original capacity, and must not be used afterwards.
func Free[Slice ~[]Item, Item any](w *Worker, items Slice) { w.Release(SizeOf[Item](cap(items))) }

// NewBlock reserves and allocates a large array of zero words that will be read at random. Package
// memory explains how it differs from a slice. The end of the scope releases the reservation, but
// only [Worker.FreeBlock] and [memory.Block.Free] free the array before the next garbage collection.
func (w *Worker) NewBlock(words int) (*memory.Block, error) {
	if err := w.Reserve(memory.WordBytes * int64(words)); err != nil {
		return nil, err
	}
	return memory.NewBlock(words), nil
}

// FreeBlock frees a block that [Worker.NewBlock] returned in the current scope, and releases its
// reservation. It does nothing if b is nil or has already been freed.
func (w *Worker) FreeBlock(b *memory.Block) {
	if b != nil {
		w.Release(memory.WordBytes * int64(len(b.Words)))
		b.Free()
	}
}

// Reserve takes bytes from the pool's budget until [Worker.Release] or the end of the current
// scope. It is for memory that the caller does not allocate itself, such as the entries of a map
// or an array in a package that has no worker. Call it before the allocation, with a size from
// [SizeOf] or from a function next to the code that allocates.
//
// Reserve may wait for other jobs to release memory. Its error either wraps [ErrMemoryLimit] or
// means that the work must stop, like that of [Worker.Step].
func (w *Worker) Reserve(bytes int64) error {
	if err := w.Job.pool.budget.reserve(w, bytes); err != nil {
		return err
	}
	w.scope.reserved += bytes
	return nil
}

// Release returns bytes that w has reserved in the current scope to the pool's budget.
func (w *Worker) Release(bytes int64) {
	if bytes > 0 {
		w.scope.reserved -= bytes
		w.Job.pool.budget.release(&w.Job.call.account, bytes)
	}
}

// SizeOf returns the number of bytes that a single allocation of n items takes.
func SizeOf[Item any](n int) int64 {
	// The Go runtime rounds a large object up to whole pages, which can add a quarter to its size.
	const maxSmallObject, pageSize = 32 << 10, 8 << 10
	var item *Item
	bytes := int64(n) * int64(unsafe.Sizeof(*item))
	if bytes > maxSmallObject {
		return (bytes + pageSize - 1) / pageSize * pageSize
	}
	return bytes
}

// A Reservation reserves memory for a structure that other code grows one item at a time, such as
// a dependency's linked list. It reserves for many items at once, and only ever grows. The zero
// value is ready to use.
type Reservation struct {
	items int // the number of items reserved so far
}

// Ensure makes the reservation large enough for n items of the given size.
func (r *Reservation) Ensure(w *Worker, n int, itemBytes int64) error {
	if n <= r.items {
		return nil
	}
	const maxExtraItems, maxExtraBytes = 63, 15 << 10
	more := n - r.items + int(min(maxExtraItems, maxExtraBytes/itemBytes))
	if err := w.Reserve(int64(more) * itemBytes); err != nil {
		return err
	}
	r.items += more
	return nil
}

// A CallStack is a [Reservation] for the goroutine stack of a recursive search.
type CallStack struct{ frames Reservation }

// maxFrames stops a search before its stack becomes so large that the runtime ends the program.
const maxFrames = 1 << 19

// Ensure reserves stack memory for a call at the given depth, if each level of the recursion takes
// frameWords words. The error also wraps [ErrMemoryLimit] if the depth is more than a goroutine's
// stack can safely hold.
func (s *CallStack) Ensure(w *Worker, depth, frameWords int) error {
	if depth < min(s.frames.items, maxFrames) {
		return nil
	}
	return s.grow(w, depth, frameWords)
}

func (s *CallStack) grow(w *Worker, depth, frameWords int) error {
	if depth >= maxFrames {
		return fmt.Errorf("%w: IDA* goes at most %d moves deep", ErrMemoryLimit, maxFrames)
	}
	// The runtime doubles a stack to grow it.
	return s.frames.Ensure(w, depth+1, 2*SizeOf[uintptr](frameWords))
}
