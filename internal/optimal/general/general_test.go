package general_test

import (
	"cmp"
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// variations returns a plain board with each kind of costs and goal.
func variations(t *testing.T, b *npuzzle.Board) []*npuzzle.Board {
	t.Helper()
	skewed, huge := b.Clone(), b.Clone()
	require.NoError(t, skewed.SetCosts(func(tile int) int { return 1 + 29*(tile%5/4) }))
	require.NoError(t, huge.SetCosts(func(tile int) int { return 500_000 + tile*7919%500_000 }))
	colours, row := puzzletest.ColourRows(b), puzzletest.FirstRow(b)
	surplus := colours.Clone()
	require.NoError(t, surplus.SetGoal(npuzzle.Only(colours.Goal(), 1, 2)))
	pairs := puzzletest.Colours(b, func(tile int) int { return cmp.Or(map[int]int{2: 1, 3: 1, 5: 4}[tile], tile) })
	require.NoError(t, pairs.SetCosts(func(int) int { return 7 }))
	return []*npuzzle.Board{pairs, puzzletest.Heavy(b), skewed, huge, colours, row, puzzletest.Heavy(surplus), puzzletest.Heavy(row)}
}

// The textbook's A* is the oracle here, and is itself tested against Dijkstra's algorithm.
func TestSolveAgreesWithAStarOnLargerBoards(t *testing.T) {
	r := puzzletest.Seeded(1)
	solvers := map[string]*npuzzle.Solver{
		"one worker": {Workers: 1}, "several": {Workers: 4},
		"depth-first": {Workers: 2, MaxMemory: 1 << 20}, // too little for A*, and for tables
	}
	for _, c := range [][3]int{{3, 3, 100}, {3, 4, 30}, {4, 4, 24}, {2, 7, 24}, {5, 5, 20}, {6, 7, 14}} {
		for _, b := range variations(t, puzzletest.Scrambled(r, c[0], c[1], nil, c[2])) {
			want, err := npuzzle.AStar(b)
			require.NoError(t, err, b.Line())
			for name, s := range solvers {
				found, err := s.Solve(t.Context(), b)
				require.NoError(t, err, "%s on %s", name, b.Line())
				puzzletest.RequireShortest(t, b, found, want.Cost)
			}
		}
	}
}

func TestHardBoardsHaveOneCostWhateverTheMemory(t *testing.T) {
	b := puzzletest.Heavy(npuzzle.MustParse("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15 -> first"))
	for _, b := range []*npuzzle.Board{b, puzzletest.ColourRows(puzzletest.Shuffled(puzzletest.Seeded(3), 4, 4, nil))} {
		want, err := npuzzle.Solve(t.Context(), b)
		require.NoError(t, err)
		for _, memory := range []int64{2 << 20, 6 << 20} {
			found, err := (&npuzzle.Solver{MaxMemory: memory}).Solve(t.Context(), b)
			require.NoError(t, err)
			puzzletest.RequireShortest(t, b, found, want.Cost)
		}
	}
}

func TestAnEasyBoardWaitsForNoTable(t *testing.T) {
	s := npuzzle.Solver{MaxMemory: 256 << 10} // No set of tables fits.
	found, err := s.Solve(t.Context(), puzzletest.Heavy(puzzletest.Scrambled(puzzletest.Seeded(1), 5, 5, nil, 10)))
	require.NoError(t, err)
	assert.Less(t, found.Stats.Expanded, int64(200))
}

func TestAStoppedSearchReportsItsBound(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, b := range []*npuzzle.Board{puzzletest.TooHard(), puzzletest.Shuffled(puzzletest.Seeded(1), 9, 9, nil)} {
		b = puzzletest.Heavy(b)
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		found, err := (&npuzzle.Solver{MaxMemory: 16 << 20}).Solve(ctx, b)
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded)
		assert.Greater(t, found.LowerBound, npuzzle.Manhattan.Estimate(b))
		assert.Positive(t, found.Stats.Expanded)
	}
	puzzletest.RequireNoGoroutineLeft(t, before)
}

func TestPublishedBoards(t *testing.T) {
	for _, name := range []string{"heavy15", "inverse15", "skewed15", "row15", "fringe15", "colours15", "nested15", "sky15"} {
		var s npuzzle.Solver
		boards := puzzletest.KnownBoards(t, name+".txt")
		if !puzzletest.Long {
			boards = boards[8:9]
		}
		for _, known := range boards {
			found, err := s.Solve(t.Context(), known.Board)
			require.NoError(t, err)
			puzzletest.RequireShortest(t, known.Board, found, known.Length)
		}
	}
}

// BenchmarkSolve solves ten random fifteen puzzles of each kind with a new Solver, so it includes building the tables.
func BenchmarkSolve(b *testing.B) {
	for _, kind := range []struct {
		name string
		of   func(*npuzzle.Board) *npuzzle.Board
	}{{"heavy", puzzletest.Heavy}, {"colours", puzzletest.ColourRows}, {"row", puzzletest.FirstRow}} {
		b.Run(kind.name, func(b *testing.B) {
			for b.Loop() {
				var s npuzzle.Solver
				for _, board := range puzzletest.RandomBoards(4, 10) {
					_, err := s.Solve(b.Context(), kind.of(board))
					require.NoError(b, err)
				}
			}
		})
	}
}
