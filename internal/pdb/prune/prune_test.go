package prune

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func keyOf(p grid.Puzzle) string {
	key := make([]byte, len(p.Tiles))
	for cell, tile := range p.Tiles {
		key[cell] = 'a' + byte(tile)
	}
	return string(key)
}

// distances is a plain breadth-first search, up to a depth.
func distances(start grid.Puzzle, depth int) map[string]int {
	found := map[string]int{keyOf(start): 0}
	for layer, d := []grid.Puzzle{start}, 1; d <= depth; d++ {
		var next []grid.Puzzle
		for _, p := range layer {
			for dir := grid.Up; dir <= grid.Down; dir++ {
				if _, ok := p.Step(p.Blank, dir); ok {
					child := p.Clone()
					child.Move(dir)
					if _, seen := found[keyOf(child)]; !seen {
						found[keyOf(child)], next = d, append(next, child)
					}
				}
			}
		}
		layer = next
	}
	return found
}

// Every board must keep a shortest path, well beyond the automaton's length, and
// within that length no board may have a second path.
func TestPruningKeepsAShortestPathToEveryBoard(t *testing.T) {
	for _, c := range []struct{ rows, cols, length, depth int }{
		{2, 2, 8, 12}, {3, 2, 12, 22}, {4, 2, 10, 20}, {3, 3, 8, 15}, {4, 4, 8, 11}, {5, 5, 6, 8},
	} {
		shape := grid.Shape{Rows: c.rows, Cols: c.cols}
		host := job.NewPool(2, 1<<30)
		a, err := Build(jobtest.WorkerOn(t, host), shape, c.length)
		require.NoError(t, err)
		require.EqualValues(t, StateBytes*len(a), host.MemoryUsed(), "just the automaton stays reserved")
		for cell := range shape.Cells() {
			p := grid.Solved(shape, cell)
			shortest := map[string]int{}
			var walk func(state int32, depth int)
			walk = func(state int32, depth int) {
				key := keyOf(p)
				if known, seen := shortest[key]; !seen || depth < known {
					shortest[key] = depth
				} else if depth <= c.length {
					t.Fatalf("%v: a second path of %d moves to %s", shape, depth, key)
				}
				for move, next := range a[state] {
					if d := grid.Up + grid.Dir(move); next != Rejected && depth < c.depth {
						p.Move(d)
						walk(next, depth+1)
						p.Move(d.Opposite())
					}
				}
			}
			walk(int32(cell), 0)
			require.Equal(t, distances(p, c.depth), shortest)
		}
	}
}
