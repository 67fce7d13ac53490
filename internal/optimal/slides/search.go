package slides

// This file runs one IDA* iteration on one orientation, and divides it into subtrees for the workers.

import (
	"slices"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A node is a board in the search tree. It stores the board's abstract state under each view, but not
// the real tiles. The axis of its next slide follows from the number of slides remaining.
type node struct {
	states    [maxViews]slidetable.Board
	distances [maxViews]uint8 // each table's distance, which counts the slides after the next
	parent    uint16          // the parent's index in the buffer of the previous depth
	blank     uint8
}

// nextAxis returns the axis of the next slide when the given number of slides remain. The axes
// alternate, and the last slide is along a row.
func nextAxis(remaining int) slidetable.Axis { return slidetable.Axis(1 - remaining%2) }

// A search is the state of IDA* for one orientation.
type search struct {
	orientation
	views        []view // the table of views[0] belongs to this orientation
	tracker      *upgrade.Tracker
	roots        [2]node // indexed by the axis of the first slide
	lastExpanded int64   // the number of nodes that the last iteration expanded
}

func newSearch(o orientation, views []view, tracker *upgrade.Tracker) *search {
	s := &search{orientation: o, views: views, tracker: tracker}
	for axis := range s.roots {
		root := &s.roots[axis]
		root.blank = uint8(o.puzzle.Blank)
		for i := range views {
			root.states[i], root.distances[i] = views[i].lookUp(&o.puzzle, slidetable.Axis(axis))
		}
	}
	return s
}

// heuristic returns a lower bound on the number of slides that must follow n's next slide.
func (s *search) heuristic(n *node) (h int) {
	for i := range s.views {
		h = max(h, int(n.distances[i])-s.views[i].excess)
	}
	return h
}

// A subtree is a unit of work for one worker.
type subtree struct {
	root node
	path []uint8 // the blank's cell after each slide from the start to root
}

// iterate searches for a solution of exactly bound slides, and returns nil if there is none. If it finds
// one, it offers it to the job. That stops the job, so iterate then returns the error from Worker.Step.
func (s *search) iterate(w *job.Worker, bound int) error {
	const (
		minParallelNodes  = 4096 // after a smaller iteration, starting more workers costs more than it saves
		subtreesPerWorker = 32
	)
	root := s.roots[nextAxis(bound)]
	if s.heuristic(&root) >= bound {
		return nil
	}
	subtrees := []subtree{{root: root}}
	if s.lastExpanded >= minParallelNodes {
		var err error
		if subtrees, err = s.split(w, root, bound, subtreesPerWorker*w.Pool().Workers()); err != nil {
			return err
		}
	}
	var next, expanded atomic.Int64
	err := w.Parallel(len(subtrees), func(w *job.Worker) error {
		d := &dfs{search: s, worker: w, counter: upgrade.Counter{Tracker: s.tracker}, bound: bound}
		defer d.release()
		for i := next.Add(1) - 1; i < int64(len(subtrees)); i = next.Add(1) - 1 {
			d.prefix = subtrees[i].path
			if err := d.visit([]node{subtrees[i].root}, 0); err != nil {
				return err
			}
		}
		expanded.Add(d.expanded)
		return d.counter.Flush(w)
	})
	s.lastExpanded = expanded.Load()
	return err
}

// split expands the tree below root breadth-first, until it has at least target subtrees or they become
// too shallow. It returns them in increasing order of their heuristic, most promising first.
func (s *search) split(w *job.Worker, root node, bound, target int) ([]subtree, error) {
	const minHeight = 2 // the number of slides that must remain in a subtree
	buf, err := getBuffer(w)
	if err != nil {
		return nil, err
	}
	defer putBuffer(w, buf)
	subtrees := []subtree{{root: root}}
	for remaining := bound; remaining > minHeight && 0 < len(subtrees) && len(subtrees) < target; remaining-- {
		var deeper []subtree
		for _, t := range subtrees {
			children, _ := s.expand([]node{t.root}, 0, remaining, buf)
			for _, child := range children {
				deeper = append(deeper, subtree{child, append(slices.Clip(t.path), child.blank)})
			}
		}
		subtrees = deeper
	}
	slices.SortStableFunc(subtrees, func(a, b subtree) int { return s.heuristic(&a.root) - s.heuristic(&b.root) })
	return subtrees, nil
}
