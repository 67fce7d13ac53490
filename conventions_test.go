package npuzzle_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

var udlr = npuzzle.Moves{npuzzle.Up, npuzzle.Down, npuzzle.Left, npuzzle.Right}

func TestColumbiasAssignment(t *testing.T) {
	b := npuzzle.MustParse("1 2 5/3 4 0/6 7 8 -> first")
	s := npuzzle.Solver{Conventions: npuzzle.Conventions{Order: udlr, EarlyDuplicateTest: true}}
	for name, want := range map[string]int64{"bfs": 10, "dfs": 181_437} {
		found, err := textbookSearches[name](&s, t.Context(), b)
		require.NoError(t, err)
		assert.Equal(t, "ULL", found.Moves.String(), name)
		assert.Equal(t, want, found.Stats.Expanded, name)
	}
}

// bookSearch is breadth-first or depth-first search on the public API, with each convention written in place.
func bookSearch(b *npuzzle.Board, c npuzzle.Conventions, depthFirst bool) (path npuzzle.Moves, expanded, generated int64) {
	frontier, order := []naiveNode{{board: b}}, slices.Clone(c.Order)
	explored, reached := map[string]bool{}, map[string]bool{b.Line(): true}
	if depthFirst {
		slices.Reverse(order)
	}
	for {
		next := 0
		if depthFirst {
			next = len(frontier) - 1
		}
		n := frontier[next]
		if frontier = slices.Delete(frontier, next, next+1); explored[n.board.Line()] {
			continue
		}
		if explored[n.board.Line()] = true; n.board.IsWinner() {
			return n.path, expanded, generated
		}
		expanded++
		for _, m := range order {
			child := naiveNode{board: n.board.Clone(), path: append(slices.Clone(n.path), m)}
			if len(n.path) > 0 && m == n.path[len(n.path)-1].Opposite() || !child.board.Move(m) {
				continue
			}
			if generated++; c.EarlyGoalTest && child.board.IsWinner() {
				return child.path, expanded, generated
			}
			if !c.EarlyDuplicateTest || !reached[child.board.Line()] {
				frontier, reached[child.board.Line()] = append(frontier, child), true
			}
		}
	}
}

func TestConventionsMatchAPlainSearch(t *testing.T) {
	r := puzzletest.Seeded(8)
	for i := range 120 {
		c := npuzzle.Conventions{Order: slices.Clone(udlr), EarlyGoalTest: i%2 == 0, EarlyDuplicateTest: i%4 < 2}
		r.Shuffle(4, func(a, b int) { c.Order[a], c.Order[b] = c.Order[b], c.Order[a] })
		b := puzzletest.Scrambled(r, 2, 3, puzzletest.AnyGoal(r, 2, 3), i/4)
		for _, name := range []string{"bfs", "dfs"} {
			found, err := textbookSearches[name](&npuzzle.Solver{Conventions: c}, t.Context(), b)
			require.NoError(t, err)
			path, expanded, generated := bookSearch(b, c, name == "dfs")
			require.Equal(t, path.String(), found.Moves.String(), "%s on %s with %+v", name, b.Line(), c)
			require.Equal(t, [2]int64{expanded, generated}, [2]int64{found.Stats.Expanded, found.Stats.Generated})
		}
	}
}

func TestOrderChoosesAmongShortestSolutions(t *testing.T) {
	b := npuzzle.MustParse("0 3/2 1")
	for order, want := range map[string]string{"DRUL": "DRULDR", "RDUL": "RDLURD"} {
		moves, err := npuzzle.ParseMoves(order)
		require.NoError(t, err)
		s := npuzzle.Solver{Conventions: npuzzle.Conventions{Order: moves}}
		found, err := s.IDAStar(t.Context(), b, npuzzle.Manhattan)
		require.NoError(t, err)
		assert.Equal(t, want, found.Moves.String())

		found, err = s.AStar(t.Context(), b, npuzzle.Manhattan) // Of two children that tie, it expands the newer.
		require.NoError(t, err)
		assert.Equal(t, moves[1], found.Moves[0])
	}
}

func TestConventionsThatASearchCannotFollowAreErrors(t *testing.T) {
	b := npuzzle.MustParse("1 2/0 3")
	for name, search := range textbookSearches {
		for _, order := range []npuzzle.Moves{udlr[:3], {1, 1, 2, 3}, {1, 2, 3, 9}, {1, 2, 3, 4, 4}} {
			_, err := search(&npuzzle.Solver{Conventions: npuzzle.Conventions{Order: order}}, t.Context(), b)
			assert.ErrorContains(t, err, "each of U, L, R and D once", name)
		}
		for _, c := range []npuzzle.Conventions{{EarlyGoalTest: true}, {EarlyDuplicateTest: true}} {
			_, err := search(&npuzzle.Solver{Conventions: c}, t.Context(), b)
			assert.Equal(t, name == "bfs" || name == "dfs", err == nil, name)
		}
	}
}
