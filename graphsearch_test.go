package npuzzle_test

import (
	"cmp"
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// A naiveNode is a node of a naiveSearch.
type naiveNode struct {
	board *npuzzle.Board
	path  npuzzle.Moves
	h     int
}

// A naiveSearch is graph search on the public API, with a list for its frontier.
type naiveSearch struct {
	order   func(a, b naiveNode) int // the first node in this order is expanded next; ties go to the newest
	reopens bool                     // it expands a board again if it finds a shorter path to it
}

var (
	naiveAStar        = naiveSearch{func(a, b naiveNode) int { return cmp.Or(len(a.path)+a.h-len(b.path)-b.h, a.h-b.h) }, true}
	naiveGreedy       = naiveSearch{func(a, b naiveNode) int { return cmp.Or(a.h-b.h, len(a.path)-len(b.path)) }, false}
	naiveBreadthFirst = naiveSearch{func(_, _ naiveNode) int { return 1 }, false}
	naiveDepthFirst   = naiveSearch{func(_, _ naiveNode) int { return 0 }, false}
)

func (s naiveSearch) run(b *npuzzle.Board, h npuzzle.Heuristic) (path npuzzle.Moves, stats npuzzle.Stats) {
	frontier := []naiveNode{{b, nil, h.Estimate(b)}}
	explored := map[string]int{}
	for {
		stats.MaxFrontier = max(stats.MaxFrontier, int64(len(frontier)))
		best := 0
		for i, n := range frontier {
			if s.order(n, frontier[best]) <= 0 {
				best = i
			}
		}
		n := frontier[best]
		frontier = slices.Delete(frontier, best, best+1)
		if g, seen := explored[n.board.String()]; seen && (g <= len(n.path) || !s.reopens) {
			continue
		}
		explored[n.board.String()] = len(n.path)
		if n.board.IsWinner() {
			return n.path, stats
		}
		stats.Expanded++
		for m, child := range n.board.Successors() {
			if len(n.path) == 0 || m != n.path[len(n.path)-1].Opposite() {
				stats.Generated++
				frontier = append(frontier, naiveNode{child, append(slices.Clip(n.path), m), h.Estimate(child)})
			}
		}
	}
}

// textbookSearches are all five, with Manhattan for those that take a heuristic.
var textbookSearches = map[string]func(*npuzzle.Solver, context.Context, *npuzzle.Board) (npuzzle.Solution, error){
	"astar":   puzzletest.OptimalSolvers["astar"],
	"idastar": puzzletest.OptimalSolvers["idastar"],
	"greedy": func(s *npuzzle.Solver, ctx context.Context, b *npuzzle.Board) (npuzzle.Solution, error) {
		return s.Greedy(ctx, b, npuzzle.Manhattan)
	},
	"bfs": (*npuzzle.Solver).BreadthFirst,
	"dfs": (*npuzzle.Solver).DepthFirst,
}

func TestGraphSearchesMatchNaiveOnes(t *testing.T) {
	r := puzzletest.Seeded(21)
	var s npuzzle.Solver
	for range 60 {
		rows, cols := 2+r.IntN(3), 2+r.IntN(3)
		b := puzzletest.Scrambled(r, rows, cols, puzzletest.AnyGoal(r, rows, cols), r.IntN(9))
		matches := func(naive naiveSearch, h npuzzle.Heuristic) func(npuzzle.Solution, error) {
			return func(found npuzzle.Solution, err error) {
				require.NoError(t, err)
				puzzletest.RequireSolves(t, b, found)
				path, stats := naive.run(b, h)
				found.Stats.Elapsed = 0
				require.Equal(t, stats, found.Stats, b.Line())
				require.Equal(t, path.String(), found.Moves.String(), b.Line())
			}
		}
		matches(naiveBreadthFirst, npuzzle.Blind)(s.BreadthFirst(t.Context(), b))
		matches(naiveAStar, npuzzle.Blind)(s.AStar(t.Context(), b, npuzzle.Blind))
		if rows*cols <= 9 {
			matches(naiveGreedy, npuzzle.Manhattan)(s.Greedy(t.Context(), b, npuzzle.Manhattan))
		}
		if rows*cols <= 6 {
			b.Shuffle(r)
			matches(naiveDepthFirst, npuzzle.Blind)(s.DepthFirst(t.Context(), b))
			matches(naiveGreedy, npuzzle.Misplaced)(s.Greedy(t.Context(), b, npuzzle.Misplaced))
		}
	}
}

func TestBlindSearchesAreOptimalAndLowerBoundsHold(t *testing.T) {
	o := puzzletest.NewOracle(puzzletest.Solved(2, 3, npuzzle.Spiral))
	var s npuzzle.Solver
	for _, tiles := range o.Order {
		b := o.Board(tiles)
		shortest := func(found npuzzle.Solution, err error) {
			require.NoError(t, err)
			puzzletest.RequireShortest(t, b, found, o.Distance[tiles])
		}
		shortest(s.BreadthFirst(t.Context(), b))
		shortest(s.AStar(t.Context(), b, npuzzle.Blind))
		shortest(s.IDAStar(t.Context(), b, npuzzle.Blind))
		for _, name := range []string{"dfs", "greedy"} {
			found, err := textbookSearches[name](&s, t.Context(), b)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, b, found)
			require.LessOrEqual(t, found.LowerBound, o.Distance[tiles])
		}
	}
}

func TestGraphSearchesKeepTheirLimitsAtAnySize(t *testing.T) {
	for _, name := range []string{"bfs", "dfs", "greedy"} {
		for _, side := range []int{12, npuzzle.MaxSide} {
			b := puzzletest.Shuffled(puzzletest.Seeded(22), side, side, nil)
			found, err := textbookSearches[name](&npuzzle.Solver{MaxMemory: 4 << 20}, t.Context(), b)
			require.ErrorIs(t, err, npuzzle.ErrMemoryLimit, name)
			assert.Positive(t, found.Stats.MaxFrontier)

			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
			_, err = textbookSearches[name](new(npuzzle.Solver), ctx, b)
			cancel()
			require.ErrorIs(t, err, context.DeadlineExceeded, name)
		}
		_, err := textbookSearches[name](new(npuzzle.Solver), t.Context(), npuzzle.MustParse("2 1/3 0"))
		require.ErrorIs(t, err, npuzzle.ErrUnsolvable)
	}
}
