package slides

import (
	"slices"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A node is a board in the search, as each view sees it. The axis of its next slide follows from how
// many are left.
type node struct {
	colours   [mostViews]slidetable.Word
	distances [mostViews]uint8 // of its line: the slides after the next
	parent    uint16           // its place in the level above
	blank     uint8
}

// axisWith returns the axis of the next slide, with so many left. The last is along a row.
func axisWith(left int) slidetable.Axis { return slidetable.Axis(1 - left%2) }

// A search is IDA* on one side.
type search struct {
	side
	views  []view // the first is of this side
	climb  *upgrade.Tracker
	starts [2]node // by the axis of the first slide
	size   int64   // of the last iteration
}

func newSearch(side side, views []view, climb *upgrade.Tracker) *search {
	s := &search{side: side, views: views, climb: climb}
	for axis := range s.starts {
		start := &s.starts[axis]
		start.blank = uint8(side.puzzle.Blank)
		for i := range views {
			start.colours[i], start.distances[i] = views[i].see(&side.puzzle, slidetable.Axis(axis))
		}
	}
	return s
}

// estimate returns how many slides follow a node's next, at least.
func (s *search) estimate(n *node) (most int) {
	for i := range s.views {
		most = max(most, int(n.distances[i])-s.views[i].discount)
	}
	return most
}

// A task is a subtree, with the blank's cell after each slide that leads to it.
type task struct {
	node  node
	trail []uint8
}

// iterate looks for a solution of exactly so many slides, and returns nil if there is none.
func (s *search) iterate(w *job.Worker, bound int) error {
	const teamSize = 4096 // boards in the last iteration, for which helpers are worth waking
	start := s.starts[axisWith(bound)]
	if s.estimate(&start) >= bound {
		return nil
	}
	tasks := []task{{node: start}}
	if s.size >= teamSize {
		tasks = s.split(tasks, bound, 32*w.Pool().Workers())
	}
	var taken, size atomic.Int64
	err := w.Parallel(len(tasks), func(w *job.Worker) error {
		d := &descent{search: s, worker: w, meter: upgrade.Counter{Tracker: s.climb}, bound: bound}
		defer d.release()
		for i := taken.Add(1) - 1; i < int64(len(tasks)); i = taken.Add(1) - 1 {
			d.trail = tasks[i].trail
			if err := d.descend([]node{tasks[i].node}, 0); err != nil {
				return err
			}
		}
		size.Add(d.expanded)
		return d.meter.Flush(w)
	})
	s.size = size.Load()
	return err
}

// split replaces tasks by their children until there are so many, and puts first those that are
// nearest the goal by the table.
func (s *search) split(tasks []task, bound, enough int) []task {
	l := levels.Get().(*level)
	defer levels.Put(l)
	for left := bound; len(tasks) < enough && len(tasks) > 0 && left > 2; left-- {
		var children []task
		for _, t := range tasks {
			kept, _ := s.expand([]node{t.node}, 0, left, l)
			for _, child := range kept {
				children = append(children, task{child, append(slices.Clip(t.trail), child.blank)})
			}
		}
		tasks = children
	}
	slices.SortStableFunc(tasks, func(a, b task) int { return s.estimate(&a.node) - s.estimate(&b.node) })
	return tasks
}

// A descent is one worker's depth-first search, a batch at a time.
type descent struct {
	search   *search
	worker   *job.Worker
	meter    upgrade.Counter
	bound    int
	trail    []uint8  // of the task
	levels   []*level // by depth below the task
	expanded int64
}

func (d *descent) release() {
	for _, l := range d.levels {
		levels.Put(l)
	}
}

// descend searches below the nodes at a depth of the task.
func (d *descent) descend(nodes []node, depth int) error {
	left := d.bound - len(d.trail) - depth
	if left == 1 {
		return d.finish(nodes, depth)
	}
	if depth == len(d.levels) {
		if err := d.worker.Reserve(job.SizeOf[level](1)); err != nil {
			return err
		}
		d.levels = append(d.levels, levels.Get().(*level))
	}
	for first := 0; first < len(nodes); first += batchSize {
		batch := nodes[first:min(first+batchSize, len(nodes))]
		children, generated := d.search.expand(batch, first, left, d.levels[depth])
		d.expanded += int64(len(batch))
		if err := d.meter.Step(d.worker, len(batch), generated); err != nil {
			return err
		}
		if len(children) == 0 {
			continue
		}
		if err := d.descend(children, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// finish tries the real tiles of the nodes whose colours are a slide from home. Those are so rare
// that it replays their way, and the search need not carry the tiles.
func (d *descent) finish(nodes []node, depth int) error {
	p := &d.search.puzzle
	var start, goal slidetable.Word
	for cell, home := range p.Tiles {
		// With this, the blank is 0 and every other tile is not.
		start |= slidetable.Word(int(home)^p.BlankHome()) << (4 * cell)
		goal |= slidetable.Word(cell^p.BlankHome()) << (4 * cell)
	}
	trail := slices.Concat(d.trail, make([]uint8, depth), []uint8{uint8(p.BlankHome())})
	for _, n := range nodes {
		for up := depth - 1; up >= 0; up-- {
			trail[len(d.trail)+up] = n.blank
			if up > 0 {
				n = d.levels[up-1].children[n.parent]
			}
		}
		tiles, blank := start, uint8(p.Blank)
		for _, to := range trail {
			tiles = d.search.views[0].table.Between[blank%MaxCells][to%MaxCells].Apply(tiles)
			blank = to
		}
		if tiles == goal {
			d.worker.Job.Offer(d.search.movesOf(trail))
			break
		}
	}
	return d.worker.Step(0, 0)
}

// movesOf returns the moves on the job's board that take the blank along a trail.
func (s *search) movesOf(trail []uint8) (moves []grid.Dir) {
	blank, cols := s.puzzle.Blank, s.puzzle.Cols
	for _, cell := range trail {
		to := int(cell)
		d := grid.Right
		if to/cols != blank/cols {
			d = grid.Down
		}
		if to < blank {
			d = d.Opposite()
		}
		for ; blank != to; blank += s.puzzle.Offset(d) {
			moves = append(moves, d)
		}
	}
	s.turn.Restore(moves)
	return moves
}
