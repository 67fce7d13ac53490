package optimal

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"unsafe"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/memory"
)

// errFound ends an iteration early.
var errFound = errors.New("found a solution")

// A diver is one worker's depth-first search, a batch of boards at a time.
type diver struct {
	expander
	*iteration
	worker *crew.Worker
	lease  *memory.Lease
	task   *task

	// The stack holds the children of one batch from each depth down to the
	// present one, so every node's ancestors are on it.
	stack []node

	expanded, generated int64 // since the last poll
}

// divers saves each short search from allocating a stack.
var divers = sync.Pool{New: func() any { return new(diver) }}

const nodeBytes = int64(unsafe.Sizeof(node{}))

func (it *iteration) newDiver(w *crew.Worker) *diver {
	d := divers.Get().(*diver)
	d.set, d.iteration, d.worker, d.lease = it.Set, it, w, it.Budget.Lease()
	d.stack, d.expanded, d.generated = d.stack[:0], 0, 0
	return d
}

func (d *diver) release() {
	d.lease.Release()
	d.set, d.iteration, d.worker, d.lease, d.task = nil, nil, nil, nil, nil // the pool must not keep tables alive
	divers.Put(d)
}

// work searches the iteration's tasks until none is left.
func (it *iteration) work(w *crew.Worker) error {
	d := it.newDiver(w)
	defer d.release()
	var err error
	for d.task = it.take(); d.task != nil && err == nil; d.task = it.take() {
		err = d.search()
	}
	return cmp.Or(err, it.Tally(d.expanded, d.generated))
}

func (d *diver) search() error {
	t := d.task
	t.size, t.promise = 0, 0
	if len(t.path)+t.estimate() > d.bound {
		return nil
	}
	if err := d.reserve(1); err != nil {
		return err
	}
	d.stack[0] = t.node
	return d.dive(0, 1, len(t.path))
}

// dive searches below the nodes from first up to top, the top of the stack, which lie at depth.
func (d *diver) dive(first, top, depth int) error {
	if depth == d.bound {
		// Only a goal has the estimate 0 that got it here.
		d.found(d.pathTo(first))
		return errFound
	}
	if err := d.reserve(top + maxChildren); err != nil {
		return err
	}
	for ; first < top; first += batchSize {
		batch := d.stack[first:min(first+batchSize, top)]
		kept, generated := d.expand(batch, first, d.bound-depth-1, d.stack[top:])
		d.task.record(len(batch), d.bound-depth)
		if err := d.count(len(batch), generated); err != nil {
			return err
		}
		if kept > 0 {
			if err := d.dive(top, top+kept, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

// reserve makes the stack at least size nodes long.
func (d *diver) reserve(size int) error {
	if size <= len(d.stack) {
		return nil
	}
	more := size + maxChildren - len(d.stack)
	if err := d.lease.Grow(int64(more) * nodeBytes); err != nil {
		return err
	}
	d.stack = slices.Grow(d.stack, more)[:len(d.stack)+more]
	return nil
}

func (d *diver) count(expanded, generated int) error {
	const pollEvery = 2048
	d.expanded += int64(expanded)
	d.generated += int64(generated)
	if d.expanded < pollEvery {
		return nil
	}
	err := d.Tally(d.expanded, d.generated)
	d.expanded, d.generated = 0, 0
	if err != nil {
		return err
	}
	return d.worker.Poll()
}

func (d *diver) pathTo(place int) []grid.Dir {
	var back []grid.Dir
	for ; place > 0; place = int(d.stack[place].parent) {
		back = append(back, d.stack[place].move)
	}
	slices.Reverse(back)
	return slices.Concat(d.task.path, back)
}
