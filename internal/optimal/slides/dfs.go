package slides

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A dfs is one worker's depth-first search of its subtrees. It expands a batch of nodes at a time, and
// searches all their descendants before it starts on the next batch.
type dfs struct {
	search   *search
	worker   *job.Worker
	counter  upgrade.Counter
	bound    int
	prefix   []uint8        // the path to the root of the current subtree
	buffers  []*childBuffer // buffers[i] holds the current nodes at depth i+1 of the subtree
	expanded int64
}

// release returns the buffers to the pool.
func (d *dfs) release() {
	for _, buf := range d.buffers {
		putBuffer(d.worker, buf)
	}
}

// visit searches below nodes, which are at the given depth of the current subtree.
func (d *dfs) visit(nodes []node, depth int) error {
	remaining := d.bound - len(d.prefix) - depth
	if remaining == 1 {
		return d.testLeaves(nodes, depth)
	}
	if depth == len(d.buffers) {
		buf, err := getBuffer(d.worker)
		if err != nil {
			return err
		}
		d.buffers = append(d.buffers, buf)
	}
	for first := 0; first < len(nodes); first += batchSize {
		batch := nodes[first:min(first+batchSize, len(nodes))]
		children, generated := d.search.expand(batch, first, remaining, d.buffers[depth])
		d.expanded += int64(len(batch))
		if err := d.counter.Step(d.worker, len(batch), generated); err != nil {
			return err
		}
		if len(children) == 0 {
			continue
		}
		if err := d.visit(children, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// testLeaves is the goal test for nodes whose abstract states are one slide from the goal. It replays
// the path to each of them on the real tiles, and offers the first solution to the job. Such nodes are so
// rare that this is cheaper than storing the tiles in every node.
func (d *dfs) testLeaves(nodes []node, depth int) error {
	p := &d.search.puzzle
	var start, goal slidetable.Board
	for cell, home := range p.Tiles {
		// XOR relabels the blank as 0, which a Board requires, and keeps the labels distinct.
		start = start.With(cell, int(home)^p.BlankHome())
		goal = goal.With(cell, cell^p.BlankHome())
	}
	// A complete path is the prefix, the slides within the subtree, and a last slide to the blank's home.
	path := slices.Concat(d.prefix, make([]uint8, depth), []uint8{uint8(p.BlankHome())})
	for _, n := range nodes {
		for i := depth - 1; i >= 0; i-- {
			path[len(d.prefix)+i] = n.blank
			if i > 0 {
				n = d.buffers[i-1].children[n.parent]
			}
		}
		tiles, blank := start, uint8(p.Blank)
		for _, to := range path {
			tiles = d.search.views[0].table.SlideBetween[blank%MaxCells][to%MaxCells].Apply(tiles)
			blank = to
		}
		if tiles == goal {
			d.worker.Job.Offer(d.search.originalMoves(path))
			break
		}
	}
	return d.worker.Step(0, 0)
}

// originalMoves converts a path, given as the blank's cell in o after each slide, into single-tile moves
// on the original puzzle.
func (o *orientation) originalMoves(path []uint8) (moves []grid.Dir) {
	blank, cols := o.puzzle.Blank, o.puzzle.Cols
	for _, cell := range path {
		to := int(cell)
		d := grid.Right
		if to/cols != blank/cols {
			d = grid.Down
		}
		if to < blank {
			d = d.Opposite()
		}
		for ; blank != to; blank += o.puzzle.Offset(d) {
			moves = append(moves, d)
		}
	}
	o.symmetry.Restore(moves)
	return moves
}
