package deal

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/closedlist"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// maxEnumeratedCells is the size of the largest board whose puzzles are enumerated. A board of 10
// cells has 1,814,400 solvable puzzles.
const maxEnumeratedCells = 10

// A layerSet is the result of a breadth-first search from a goal.
type layerSet struct {
	// layers[d] lists the puzzles at distance d, in ascending order. Each is a closedlist.Key of one
	// word, whose tiles are numbered as swapBlankNumber describes.
	layers [][]uint64

	complete bool       // the search reached every solvable puzzle
	lease    *job.Lease // the memory of layers
}

// covers reports whether s has the layer at a distance, or shows that there is no such layer. A nil
// set covers nothing.
func (s *layerSet) covers(distance int) bool {
	return s != nil && (s.complete || distance < len(s.layers))
}

// dealFromLayers returns a uniformly random puzzle among those at the given distance from g.
func (d *Dealer) dealFromLayers(w *job.Worker, g goal, r *rand.Rand, distance int) (grid.Puzzle, error) {
	set, err := d.layersCovering(w, g, distance)
	if err != nil {
		return grid.Puzzle{}, err
	}
	if distance >= len(set.layers) {
		return grid.Puzzle{}, tooLongError(g.shape, distance, len(set.layers)-1)
	}
	layer := set.layers[distance]
	i := r.IntN(len(layer))
	p := grid.Puzzle{Shape: g.shape, Tiles: make([]uint16, g.shape.Cells())}
	p.Blank = closedlist.NewPacking(len(p.Tiles)).Unpack(layer[i:i+1], p.Tiles)
	g.swapBlankNumber(p.Tiles)
	return p, nil
}

// swapBlankNumber converts tiles between the numbering of a grid.Puzzle, in which the blank is
// blankHome, and that of a key, in which it is 0. It swaps those two numbers, so it is its own inverse.
func (g goal) swapBlankNumber(tiles []uint16) {
	zero, blank := slices.Index(tiles, 0), slices.Index(tiles, uint16(g.blankHome))
	tiles[zero], tiles[blank] = tiles[blank], tiles[zero]
}

// layersCovering returns a set that covers distance, either from the cache or from a new search.
func (d *Dealer) layersCovering(w *job.Worker, g goal, distance int) (*layerSet, error) {
	d.mu.Lock()
	set := d.cache[g]
	d.mu.Unlock()
	if set.covers(distance) {
		return set, nil
	}

	// Search to the next power of two. A small distance then does not wait for a complete search, and
	// a series of increasing distances does not repeat the search for each one.
	const beyondEveryRadius = 64 // no puzzle of up to 10 cells is this far from its goal
	depth := 1 << bits.Len(uint(min(distance, beyondEveryRadius)))
	err := w.Stage(func(w *job.Worker) (err error) {
		if set, err = searchLayers(w, g, depth); err == nil {
			set.lease = w.Pool().NewLease(func() { d.evict(g, set) })
			set.lease.Take(w)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if discarded := d.store(g, set); discarded != nil {
		discarded.lease.Release()
	}
	return set, nil
}

// store caches set, unless another call has cached a deeper or complete one in the meantime. It
// returns whichever of the two is not kept, or nil if there was no other.
func (d *Dealer) store(g goal, set *layerSet) (discarded *layerSet) {
	d.mu.Lock()
	defer d.mu.Unlock()
	cached := d.cache[g]
	if cached.covers(len(set.layers)) {
		return set
	}
	d.cache[g] = set
	return cached
}

// evict removes set from the cache and releases its memory, unless it is not the cached set for g.
func (d *Dealer) evict(g goal, set *layerSet) {
	d.mu.Lock()
	isCached := d.cache[g] == set
	if isCached {
		delete(d.cache, g)
	}
	d.mu.Unlock()
	if isCached {
		set.lease.Release()
	}
}

// searchLayers runs a breadth-first search from g to the given depth. It leaves the memory of the
// result reserved in w's current scope.
//
// It needs no closed list. Every move changes the parity of the distance, so a neighbour of a puzzle
// belongs to the next layer unless it is in the previous one.
func searchLayers(w *job.Worker, g goal, depth int) (*layerSet, error) {
	tiles := grid.Solved(g.shape, g.blankHome).Tiles
	g.swapBlankNumber(tiles)
	packing, moveTable := closedlist.NewPacking(len(tiles)), g.shape.MoveTable()
	set := &layerSet{layers: [][]uint64{packing.Pack(tiles)}}
	child := make(closedlist.Key, 1)
	var previous, children []uint64
	for len(set.layers) <= depth {
		current := set.layers[len(set.layers)-1]
		const maxBranching = 4
		var err error
		if children, err = job.Grow(w, children[:0], maxBranching*len(current)); err != nil {
			return nil, err
		}
		for i := range current {
			if err := w.Step(1, 0); err != nil {
				return nil, err
			}
			parent := current[i : i+1]
			for move := range moveTable.MovesAfter(packing.Blank(parent), 0).All {
				packing.Child(child, parent, g.shape.Offset(move))
				if _, seen := slices.BinarySearch(previous, child[0]); !seen {
					children = append(children, child[0])
				}
			}
		}
		if len(children) == 0 {
			set.complete = true
			break
		}
		slices.Sort(children)
		children = slices.Compact(children)
		next, err := job.Make[uint64](w, len(children))
		if err != nil {
			return nil, err
		}
		copy(next, children)
		set.layers = append(set.layers, next)
		previous = current
	}
	job.Free(w, children)
	return set, nil
}
