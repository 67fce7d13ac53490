package optimal

import (
	"slices"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A descent is one worker's depth-first search, a batch of boards at a time.
type descent struct {
	search   *search
	worker   *job.Worker
	meter    upgrade.Counter
	task     *task
	expander expander

	// The stack holds the children of one batch from each depth down to the
	// present one, so every node's ancestors are on it.
	// It grows by chunks, so that nothing is copied. No batch's children span two.
	stack []*chunk
}

const chunkSize = 4 * maxChildren

type chunk [chunkSize]node

// These save each short search from allocating.
var (
	descents = sync.Pool{New: func() any { return new(descent) }}
	chunks   = sync.Pool{New: func() any { return new(chunk) }}
)

func newDescent(s *search, w *job.Worker) (*descent, error) {
	if err := w.Reserve(job.SizeOf[descent](1)); err != nil {
		return nil, err
	}
	d := descents.Get().(*descent)
	d.search = s
	d.worker = w
	d.meter = upgrade.Counter{Tracker: s.climb}
	d.expander.set = s.set
	return d, nil
}

func (d *descent) release() {
	d.worker.Release(job.SizeOf[descent](1))
	for _, c := range d.stack {
		chunks.Put(c)
	}
	clear(d.stack)
	d.stack = d.stack[:0]
	// The pool must not keep tables alive.
	d.search, d.worker, d.task, d.expander.set = nil, nil, nil, nil
	d.meter = upgrade.Counter{}
	descents.Put(d)
}

// searchTasks searches the iteration's tasks until none is left.
func (d *descent) searchTasks() error {
	for d.task = d.search.take(); d.task != nil; d.task = d.search.take() {
		if err := d.searchTask(); err != nil {
			return err
		}
	}
	return d.meter.Flush(d.worker)
}

func (d *descent) searchTask() error {
	t := d.task
	t.size, t.promise = 0, 0
	if len(t.path)+t.node.estimate() > d.search.bound {
		return nil
	}
	if _, err := d.roomAbove(0); err != nil {
		return err
	}
	d.stack[0][0] = t.node
	return d.descend(0, 1, len(t.path))
}

// descend searches below the nodes from first up to top, the top of the stack, which lie at depth.
func (d *descent) descend(first, top, depth int) error {
	movesLeft := d.search.bound - depth
	if movesLeft == 0 {
		// Only a goal has the estimate 0 that got it here.
		for ; first < top; first++ {
			if err := d.search.route.offer(d.worker, d.pathTo(first)); err != nil {
				return err
			}
		}
		return nil
	}
	next, err := d.roomAbove(top)
	if err != nil {
		return err
	}
	children := d.from(next)
	for ; first < top; first += batchSize {
		size := min(batchSize, top-first)
		kept, generated := d.expander.expand(d.from(first)[:size], first, movesLeft-1, children)
		d.task.record(size, movesLeft)
		if sampler := d.search.sampler; sampler != nil {
			for _, i := range sampler.due(size) {
				sampler.add(d.pathTo(first + i))
			}
		}
		if err := d.meter.Step(d.worker, size, generated); err != nil {
			return err
		}
		if kept == 0 {
			continue
		}
		if err := d.descend(next, next+kept, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// from returns the stack from a place to the end of its chunk.
func (d *descent) from(place int) []node { return d.stack[place/chunkSize][place%chunkSize:] }

// roomAbove returns the first place from top on where a batch's children fit.
func (d *descent) roomAbove(top int) (place int, err error) {
	if top%chunkSize+maxChildren > chunkSize {
		top += chunkSize - top%chunkSize
	}
	if top/chunkSize == len(d.stack) {
		if err := d.worker.Reserve(job.SizeOf[chunk](1)); err != nil {
			return 0, err
		}
		d.stack = append(d.stack, chunks.Get().(*chunk))
	}
	return top, nil
}

func (d *descent) pathTo(place int) []grid.Dir {
	var back []grid.Dir
	for ; place > 0; place = int(d.from(place)[0].parent) {
		back = append(back, d.from(place)[0].move)
	}
	slices.Reverse(back)
	return slices.Concat(d.task.path, back)
}
