package optimal

import (
	"cmp"
	"math"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
)

// A subtree is split if it has more than minSplitSize nodes, and also more than 1/targetSubtrees of
// the nodes of the whole iteration.
const (
	minSplitSize   = 150
	targetSubtrees = 1024
)

// A subtree is the unit of work that a worker takes. Together, the subtrees of a search contain
// every path that it must try.
type subtree struct {
	node node       // the subtree's root
	path []grid.Dir // the moves from the start to node

	// These statistics come from the latest iteration. A subtree that has just been created by a
	// split inherits a share of its parent's.
	size      float64 // the number of nodes expanded
	closeness float64 // the same count, with more weight on the nodes that were close to the goal
}

// rootSubtrees returns a subtree for each root of p, except those that the automaton prunes. The
// subtrees share their paths with p.
func rootSubtrees(set *pdb.Set, p problem) (roots []subtree) {
	for _, path := range p.roots {
		puzzle, state := p.puzzle.Clone(), int32(p.puzzle.Blank)
		for i := 0; i < len(path) && state != prune.Rejected; i++ {
			state = set.Pruner[state][path[i]-grid.Up]
			puzzle.Move(path[i])
		}
		if state != prune.Rejected {
			root := subtree{node: newNode(set, &puzzle), path: path}
			root.node.State = state
			roots = append(roots, root)
		}
	}
	return roots
}

// newSubtree allocates a subtree rooted at n, whose path is prefix followed by moves.
func newSubtree(w *job.Worker, n node, prefix []grid.Dir, moves ...grid.Dir) (*subtree, error) {
	t, err := job.New[subtree](w)
	if err != nil {
		return nil, err
	}
	path, err := job.Make[grid.Dir](w, len(prefix)+len(moves))
	if err != nil {
		return nil, err
	}
	copy(path, prefix)
	copy(path[len(prefix):], moves)
	t.node, t.path = n, path
	return t, nil
}

// free releases the memory that newSubtree reserved.
func (t *subtree) free(w *job.Worker) {
	job.Free(w, t.path)
	w.Release(job.SizeOf[subtree](1))
}

// f returns g + h for the subtree's root. An iteration with a lower bound than this skips the subtree.
func (t *subtree) f() int { return len(t.path) + t.node.Estimate() }

// record adds a batch of expanded nodes, which lie movesLeft moves short of the bound, to the
// statistics. A node's weight in closeness doubles with each move that it is deeper.
func (t *subtree) record(expanded, movesLeft int) {
	t.size += float64(expanded)
	t.closeness += float64(expanded) / float64(uint64(1)<<min(movesLeft, 63))
}

// priority is the mean closeness per node. The subtrees with the highest priority are searched first.
func (t *subtree) priority() float64 { return t.closeness / (t.size + 1) }

// split returns a subtree for each child of t's root. The children that were within bound, which is
// that of the latest iteration, share t's statistics equally. The root cannot be a goal, or that
// iteration would have ended the search.
func (t *subtree) split(w *job.Worker, e *expander, bound int) ([]*subtree, error) {
	var nodes [4]node
	count, _ := e.expand([]node{t.node}, 0, math.MaxInt16, nodes[:])
	var children, searched []*subtree
	for _, n := range nodes[:count] {
		child, err := newSubtree(w, n, t.path, n.Move)
		if err != nil {
			return nil, err
		}
		children = append(children, child)
		if child.f() <= bound {
			searched = append(searched, child)
		}
	}
	for _, child := range searched {
		child.size = t.size / float64(len(searched))
		child.closeness = t.closeness / float64(len(searched))
	}
	return children, nil
}

// rebalance prepares the subtrees for the next iteration. It splits the large ones, so that the
// workers get even shares, and sorts them all by priority.
//
// The order matters for the last iteration. In full, that would cost several times as much as all the
// others together, but it stops at the first solution, and in this order it usually finds one within
// the first few percent.
func (s *search) rebalance(w *job.Worker) error {
	maxSize := max(minSplitSize, s.expanded()/targetSubtrees)
	if s.expanded() <= maxSize {
		return nil
	}
	d, err := newDepthFirst(w, s) // only for its expander, which is too large to allocate each time
	if err != nil {
		return err
	}
	defer d.release()
	previous := s.subtrees
	s.subtrees = nil
	if err := s.addSplit(w, &d.expander, previous, maxSize); err != nil {
		return err
	}
	job.Free(w, previous)
	slices.SortStableFunc(s.subtrees, func(a, b *subtree) int { return cmp.Compare(b.priority(), a.priority()) })
	return nil
}

// addSplit adds subtrees to the search, recursively splitting those with more than maxSize nodes.
func (s *search) addSplit(w *job.Worker, e *expander, subtrees []*subtree, maxSize float64) error {
	for _, t := range slices.Backward(subtrees) {
		if t.size <= maxSize {
			if err := s.addSubtree(w, t); err != nil {
				return err
			}
			continue
		}
		children, err := t.split(w, e, s.bound)
		if err != nil {
			return err
		}
		t.free(w)
		if err := s.addSplit(w, e, children, maxSize); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) addSubtree(w *job.Worker, t *subtree) (err error) {
	if s.subtrees, err = job.Grow(w, s.subtrees, 1); err != nil {
		return err
	}
	s.subtrees = append(s.subtrees, t)
	return nil
}
