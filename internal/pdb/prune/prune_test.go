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

// breadthFirst is the oracle. For every board within maxDepth moves of start, it returns the distance
// and the number of shortest paths.
func breadthFirst(start grid.Puzzle, maxDepth int) (distances, paths map[string]int) {
	distances, paths = map[string]int{keyOf(start): 0}, map[string]int{keyOf(start): 1}
	for layer, depth := []grid.Puzzle{start}, 1; depth <= maxDepth; depth++ {
		var next []grid.Puzzle
		for _, p := range layer {
			for d := grid.Up; d <= grid.Down; d++ {
				if _, ok := p.Step(p.Blank, d); !ok {
					continue
				}
				child := p.Clone()
				child.Move(d)
				key := keyOf(child)
				if _, seen := distances[key]; !seen {
					distances[key], next = depth, append(next, child)
				}
				if distances[key] == depth {
					paths[key] += paths[keyOf(p)]
				}
			}
		}
		layer = next
	}
	return distances, paths
}

// forEachPath calls visit with the final board and the length of every path of up to maxDepth moves
// from start that the automaton accepts.
func forEachPath(a Automaton, start grid.Puzzle, maxDepth int, visit func(key string, depth int)) {
	p := start.Clone()
	var search func(state int32, depth int)
	search = func(state int32, depth int) {
		visit(keyOf(p), depth)
		for move, next := range a[state] {
			if d := grid.Up + grid.Dir(move); next != Rejected && depth < maxDepth {
				p.Move(d)
				search(next, depth+1)
				p.Move(d.Opposite())
			}
		}
	}
	search(int32(p.Blank), 0)
}

// Every board must keep a shortest path, even well beyond the automaton's maximum sequence length.
// Within that length, no board may have a second path.
func TestBuildKeepsOneShortestPathToEveryBoard(t *testing.T) {
	for _, c := range []struct{ rows, cols, maxLength, maxDepth int }{
		{2, 2, 8, 12}, {3, 2, 12, 22}, {4, 2, 10, 20}, {3, 3, 8, 15}, {4, 4, 8, 11}, {5, 5, 6, 8},
	} {
		shape := grid.Shape{Rows: c.rows, Cols: c.cols}
		pool := job.NewPool(2, 1<<30)
		a, err := Build(jobtest.WorkerOn(t, pool), shape, c.maxLength)
		require.NoError(t, err)
		require.Equal(t, job.SizeOf[[StateBytes]byte](len(a)), pool.MemoryUsed(), "only the automaton stays reserved")
		for cell := range shape.Cells() {
			start := grid.Solved(shape, cell)
			shortest := map[string]int{}
			forEachPath(a, start, c.maxDepth, func(key string, depth int) {
				if known, seen := shortest[key]; !seen || depth < known {
					shortest[key] = depth
				} else if depth <= c.maxLength {
					t.Fatalf("%v: a second path of %d moves to %s", shape, depth, key)
				}
			})
			want, _ := breadthFirst(start, c.maxDepth)
			require.Equal(t, want, shortest)
		}
	}
}

// Every shortest path must be accepted. So that accepting everything does not pass, the automaton must
// also reject every detour of up to half the shortest cycle, which has 12 moves.
func TestBuildStrictKeepsAllShortestPaths(t *testing.T) {
	const maxLength, maxDepth, halfCycle = 9, 12, 6
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 2}, {Rows: 3, Cols: 3}} {
		a, err := BuildStrict(jobtest.Worker(t), shape, maxLength)
		require.NoError(t, err)
		for cell := range shape.Cells() {
			start := grid.Solved(shape, cell)
			distances, want := breadthFirst(start, maxDepth)
			paths := map[string]int{}
			forEachPath(a, start, maxDepth, func(key string, depth int) {
				if depth == distances[key] {
					paths[key]++
				} else if depth <= halfCycle {
					t.Fatalf("%v: a path of %d moves to %s, whose distance is %d", shape, depth, key, distances[key])
				}
			})
			require.Equal(t, want, paths)
		}
	}
}
