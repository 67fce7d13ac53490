package general

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// This file continues a search whose frontier can grow no further. It runs IDA* below the frontier's nodes.
// The closed lists still prune the paths that turn back, and a cache of recent boards prunes cycles.

// deepen runs iterations until the job stops, or the tracker ends the stage.
func (s *search) deepen(w *job.Worker) error {
	s.round++
	var roots []*bucket
	for i, sh := range s.shards {
		s.receive(i)
		roots = append(roots, sh.frontier.buckets...)
	}
	slices.SortFunc(roots, func(a, b *bucket) int { return cmp.Compare(a.rank, b.rank) })
	it := &iteration{search: s, bound: w.Job.Result().CostBound, size: s.expanded}
	for increase := int64(0); ; {
		if err := it.run(w, roots); err != nil {
			return err
		}
		w.Job.RaiseCostBound(it.cutoffs.least())
		if err := w.Err(); err != nil {
			return err
		}
		// Aim to double the work. A sudden increase would let the search wander among cheap tiles.
		increase = min(it.cutoffs.covering(it.expanded/2), it.cutoffs.least()+2*increase) - it.bound
		it = &iteration{search: s, bound: it.bound + increase, size: 2 * it.expanded}
	}
}

// An iteration expands the nodes whose f is at most its bound, and less than the cost of the best solution.
type iteration struct {
	*search
	bound int64
	size  int // the number of expansions that is expected
	limit atomic.Int64

	mu       sync.Mutex // guards the totals
	expanded int
	cutoffs  histogram
}

// run searches below the nodes in the buckets, which are sorted, on all the workers.
func (it *iteration) run(w *job.Worker, roots []*bucket) error {
	it.limit.Store(bestCost(w))
	var chunks [][]uint64
	for _, b := range roots {
		if b.f() <= it.bound {
			chunks = append(append(chunks, b.top), b.full...)
		} else {
			it.cutoffs.add(b.f(), it.bound, (len(b.top)+len(b.full)*maxChunkWords)/it.nodeWords)
		}
	}
	var next atomic.Int64
	return w.Parallel(len(chunks), func(w *job.Worker) error {
		d, err := it.newDiver(w)
		if err != nil {
			return err
		}
		defer d.close()
		for i := next.Add(1) - 1; i < int64(len(chunks)); i = next.Add(1) - 1 {
			for batch := range slices.Chunk(chunks[i], it.batchSize*it.nodeWords) {
				if err := d.visitRoots(batch); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// A diver is one worker's depth-first search in one iteration.
type diver struct {
	iteration *iteration
	*expander
	worker *job.Worker
	recent closedList // a cache of the boards that it has expanded
	levels []level    // by depth; the first holds the roots

	expanded, unreported int
	cutoffs              histogram
}

// A level holds the nodes at one depth, of which one batch at a time is expanded.
type level struct {
	*family
	batch int // the index of that batch's first node
}

func (it *iteration) newDiver(w *job.Worker) (*diver, error) {
	if err := w.Reserve(job.SizeOf[diver](1) + it.expanderBytes() + it.familyBytes()); err != nil {
		return nil, err
	}
	d := &diver{iteration: it, expander: it.newExpander(), worker: w, levels: []level{{family: it.newFamily()}}}
	d.recent.slotWords = 1 + it.packing.Words()
	const minSlots = 1 << 12
	affordable := w.MemoryShare() / 4 / job.SizeOf[uint64](d.recent.slotWords)
	return d, d.recent.resize(w, int(min(int64(max(it.size, minSlots)), affordable+1, maxSlots)))
}

// close frees the diver's cache, and adds its counts to the iteration's.
func (d *diver) close() {
	d.worker.FreeBlock(d.recent.block)
	it := d.iteration
	it.mu.Lock()
	defer it.mu.Unlock()
	it.expanded += d.expanded
	it.cutoffs.merge(&d.cutoffs)
}

// visitRoots searches below a batch of the frontier's nodes.
func (d *diver) visitRoots(batch []uint64) error {
	roots := d.levels[0]
	roots.children = roots.children[:copy(roots.nodes, batch)/d.nodeWords]
	return d.visit(0)
}

// visit searches below the nodes of a level.
func (d *diver) visit(depth int) error {
	if depth+1 == len(d.levels) {
		const frameBytes = 512
		if err := d.worker.Reserve(d.familyBytes() + frameBytes); err != nil {
			return err
		}
		d.levels = append(d.levels, level{family: d.newFamily()})
	}
	parents, children := d.levels[depth].family, d.levels[depth+1].family
	d.dropDuplicates(parents)
	for first := 0; first < len(parents.children); first += d.batchSize {
		count := min(len(parents.children)-first, d.batchSize)
		d.levels[depth].batch = first
		d.expand(parents.nodes[first*d.nodeWords:][:count*d.nodeWords], children)
		if err := d.step(count, len(children.children)); err != nil {
			return err
		}
		d.cutOff(depth + 1)
		if err := d.visit(depth + 1); err != nil {
			return err
		}
	}
	return nil
}

// step counts nodes, and returns an error if the search must stop.
func (d *diver) step(expanded, generated int) error {
	const reportSize = 1024
	d.expanded, d.unreported = d.expanded+expanded, d.unreported+expanded
	if err := d.worker.Step(expanded, generated); err != nil || d.unreported < reportSize {
		return err
	}
	expanded, d.unreported = d.unreported, 0
	return d.iteration.addWork(d.worker, expanded)
}

// dropDuplicates removes the nodes whose boards have been expanded after a path that is as cheap.
func (d *diver) dropDuplicates(f *family) {
	var buffer [3*maxBatchSize + 1]uint32
	hashes, s := buffer[:len(f.children)], d.iteration.search
	for i := range hashes {
		hashes[i] = d.at(f.nodes, i).key().Hash()
		d.recent.prefetch(hashes[i])
		s.shards[s.shardOf(hashes[i])].closed.prefetch(hashes[i])
	}
	d.filter(f, func(i int, n node) bool {
		closed := &s.shards[s.shardOf(hashes[i])].closed
		return !isAsCheap(closed.find(n.key(), hashes[i]), n) && d.recent.replace(n, hashes[i])
	})
}

// cutOff removes the nodes of a level that the iteration does not expand, and offers any goal to the job.
func (d *diver) cutOff(depth int) {
	f, it := d.levels[depth].family, d.iteration
	limit := it.limit.Load()
	d.filter(f, func(i int, n node) bool {
		switch c := f.children[i]; {
		case c.f >= limit:
		case d.wins(n):
			d.worker.Job.Offer(d.pathTo(depth, i))
			it.limit.Store(bestCost(d.worker))
		case c.f > it.bound:
			d.cutoffs.add(c.f, it.bound, 1)
		default:
			return true
		}
		return false
	})
}

// filter keeps the nodes of f for which keep returns true.
func (d *diver) filter(f *family, keep func(i int, n node) bool) {
	kept := 0
	for i, c := range f.children {
		if n := d.at(f.nodes, i); keep(i, n) {
			d.at(f.nodes, kept).set(n)
			f.children[kept] = c
			kept++
		}
	}
	f.children = f.children[:kept]
}

// pathTo returns the moves from the start to a node of a level.
func (d *diver) pathTo(depth, i int) []grid.Dir {
	ending := make([]grid.Dir, depth)
	for ; depth > 0; depth-- {
		ending[depth-1] = d.at(d.levels[depth].nodes, i).move()
		i = d.levels[depth-1].batch + int(d.levels[depth].children[i].parent)
	}
	return append(d.iteration.pathTo(d.at(d.levels[0].nodes, i)), ending...)
}

// A histogram counts the nodes beyond an iteration's bound. Its bins grow with the distance from the bound.
type histogram [64 << mantissaBits]struct {
	count int
	minF  int64
}

const mantissaBits = 3

func (h *histogram) add(f, bound int64, count int) {
	exponent := max(bits.Len64(uint64(f-bound))-mantissaBits-1, 0)
	h.addTo(exponent<<mantissaBits+int((f-bound)>>exponent), f, count)
}

func (h *histogram) addTo(bin int, f int64, count int) {
	if h[bin].count == 0 || f < h[bin].minF {
		h[bin].minF = f
	}
	h[bin].count += count
}

func (h *histogram) merge(other *histogram) {
	for bin, b := range other {
		if b.count > 0 {
			h.addTo(bin, b.minF, b.count)
		}
	}
}

// least returns the lowest f, or the largest int64 if there are no nodes.
func (h *histogram) least() int64 { return h.covering(0) }

// covering returns a bound within which about count of the nodes lie, and at least one.
func (h *histogram) covering(count int) (bound int64) {
	bound = math.MaxInt64
	for _, b := range h {
		if b.count == 0 {
			continue
		}
		if bound, count = b.minF, count-b.count; count <= 0 {
			break
		}
	}
	return bound
}
