package deal

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/closedlist"
)

// censusCells is the largest board that has a census: 1,814,400 boards.
const censusCells = 10

// A census lists the boards at each distance from a goal, up to some distance or for all. A board
// is a key of one word, with the names of the blank and of tile 0 swapped. Each layer is sorted.
type census struct {
	layers   [][]uint64
	complete bool
	lease    *job.Lease
}

func (c *census) covers(length int) bool { return c != nil && (c.complete || length < len(c.layers)) }

// draw picks one of the boards at a distance, each as likely as another.
func (d *Dealer) draw(w *job.Worker, g goal, r *rand.Rand, length int) (grid.Puzzle, error) {
	d.mu.Lock()
	c := d.censuses[g]
	d.mu.Unlock()
	if !c.covers(length) {
		// An easy board must not wait for them all, nor a rising series take a census for each.
		const beyondAll = 64
		depth := 1 << bits.Len(uint(min(length, beyondAll)))
		err := w.Stage(func(w *job.Worker) (err error) {
			c, err = takeCensus(w, g, depth)
			return err
		})
		if err != nil {
			return grid.Puzzle{}, err
		}
		d.keep(g, c)
	}
	if length >= len(c.layers) {
		return grid.Puzzle{}, tooLong(g.shape, length, len(c.layers)-1)
	}
	layer := c.layers[length]
	p := grid.Puzzle{Shape: g.shape, Tiles: make([]uint16, g.shape.Cells())}
	p.Blank = closedlist.NewPacking(len(p.Tiles)).Unpack(layer[r.IntN(len(layer)):][:1], p.Tiles)
	g.swapNames(p.Tiles)
	return p, nil
}

// swapNames converts between a puzzle's tiles and those of a key, whose blank is 0.
func (g goal) swapNames(tiles []uint16) {
	zero, blank := slices.Index(tiles, 0), slices.Index(tiles, uint16(g.blankHome))
	tiles[zero], tiles[blank] = tiles[blank], tiles[zero]
}

// keep stores a census, unless another call has meanwhile stored one as deep.
func (d *Dealer) keep(g goal, c *census) {
	d.mu.Lock()
	defer d.mu.Unlock()
	old := d.censuses[g]
	if old.covers(len(c.layers)) {
		c.lease.Release()
		return
	}
	if old != nil {
		old.lease.Release()
	}
	d.censuses[g] = c
}

// dropACensus frees the memory of one, and reports whether there was any.
func (d *Dealer) dropACensus() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	for g, c := range d.censuses {
		c.lease.Release()
		delete(d.censuses, g)
		return true
	}
	return false
}

// takeCensus is a breadth-first search from the goal, to a depth. Moves change the parity of the
// distance, so a neighbour of one layer lies in the next, unless it lies in the one before.
func takeCensus(w *job.Worker, g goal, depth int) (*census, error) {
	tiles := grid.Solved(g.shape, g.blankHome).Tiles
	g.swapNames(tiles)
	packing, exits := closedlist.NewPacking(len(tiles)), g.shape.MoveTable()
	c := &census{layers: [][]uint64{packing.Pack(tiles)}}
	var before, next []uint64
	for len(c.layers) <= depth && !c.complete {
		last := c.layers[len(c.layers)-1]
		var err error
		if next, err = job.Grow(w, next[:0], 4*len(last)); err != nil {
			return nil, err
		}
		child := make(closedlist.Key, 1)
		for i := range last {
			if err := w.Step(1, 0); err != nil {
				return nil, err
			}
			for move := range exits.MovesAfter(packing.Blank(last[i:i+1]), 0).All {
				packing.Child(child, last[i:i+1], g.shape.Offset(move))
				if _, goesBack := slices.BinarySearch(before, child[0]); !goesBack {
					next = append(next, child[0])
				}
			}
		}
		slices.Sort(next)
		next = slices.Compact(next)
		if err := w.Reserve(job.SizeOf[uint64](len(next))); err != nil {
			return nil, err
		}
		c.complete = len(next) == 0
		if !c.complete {
			c.layers = append(c.layers, slices.Clone(next))
		}
		before = last
	}
	w.Release(job.SizeOf[uint64](cap(next)))
	c.lease = w.Lease()
	return c, nil
}
