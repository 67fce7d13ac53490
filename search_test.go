package npuzzle_test

import (
	"context"
	"hash/crc32"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

var textbookSolvers = map[string]func(*npuzzle.Solver, context.Context, *npuzzle.Board, npuzzle.Heuristic) (npuzzle.Solution, error){
	"astar": (*npuzzle.Solver).AStar, "idastar": (*npuzzle.Solver).IDAStar,
}

func TestSolversAgreeWithTheOracle(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		var s npuzzle.Solver
		boards := o.Order
		if puzzletest.Cells(o.Goal) == 9 {
			boards = o.Sample(300)
		}
		if puzzletest.Cells(o.Goal) > 6 && !puzzletest.Long {
			boards = o.Sample(60)
		}
		for i, tiles := range boards {
			b := o.Board(tiles)
			check := func(found npuzzle.Solution, err error) {
				require.NoError(t, err)
				puzzletest.RequireShortest(t, b, found, o.Distance[tiles])
			}
			check(s.Solve(t.Context(), b))
			heuristics := classics
			if len(boards) > 360 && i%500 != 0 || puzzletest.Cells(b) > 6 && i%30 != 0 {
				heuristics = classics[2:] // the weaker ones are too slow to try on all
			}
			for _, h := range heuristics {
				check(s.AStar(t.Context(), b, h))
				check(s.IDAStar(t.Context(), b, h))
			}
			require.True(t, b.Equal(o.Board(tiles)), "a solver changed the board")
		}
	})
}

func TestTextbookCounts(t *testing.T) {
	found, err := npuzzle.AStar(npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral"))
	require.NoError(t, err)
	assert.Equal(t, "UULDR", found.Moves.String())
	assert.Equal(t, [2]int64{5, 11}, [2]int64{found.Stats.Expanded, found.Stats.Generated})
}

// plainIDAStar is IDA* on the public API, with a fresh board and estimate at every step.
func plainIDAStar(b *npuzzle.Board, h npuzzle.Heuristic) (path npuzzle.Moves, stats npuzzle.Stats) {
	var visit func(b *npuzzle.Board, bound int) (next int)
	visit = func(b *npuzzle.Board, bound int) int {
		if f := len(path) + h.Estimate(b); f > bound {
			return f
		}
		stats.MaxFrontier = max(stats.MaxFrontier, int64(len(path)))
		if b.IsWinner() {
			return -1
		}
		stats.Expanded++
		least := math.MaxInt
		for m, next := range b.Successors() {
			if len(path) > 0 && m == path[len(path)-1].Opposite() {
				continue
			}
			stats.Generated++
			path = append(path, m)
			if least = min(least, visit(next, bound)); least < 0 {
				break
			}
			path = path[:len(path)-1]
		}
		return least
	}
	for bound := 0; bound >= 0; {
		bound = visit(b, bound)
	}
	return path, stats
}

func TestIDAStarMatchesAPlainOne(t *testing.T) {
	r := puzzletest.Seeded(7)
	for range 60 {
		rows, cols := 2+r.IntN(4), 2+r.IntN(4)
		b := puzzletest.Scrambled(r, rows, cols, puzzletest.AnyGoal(r, rows, cols), r.IntN(18))
		for _, h := range []npuzzle.Heuristic{npuzzle.Misplaced, npuzzle.Manhattan, npuzzle.LinearConflict, npuzzle.Weighted(npuzzle.Manhattan, 1.5), npuzzle.HeuristicFunc(npuzzle.Manhattan.Estimate), npuzzle.Max(npuzzle.Misplaced, npuzzle.LinearConflict)} {
			moves, stats := plainIDAStar(b, h)
			found, err := new(npuzzle.Solver).IDAStar(t.Context(), b, h)
			require.NoError(t, err)
			found.Stats.Elapsed = 0
			require.Equal(t, moves.String(), found.Moves.String())
			require.Equal(t, stats, found.Stats, "%s under %v", b.Line(), h)
		}
	}
}

func TestAStarMatchesANaiveOne(t *testing.T) {
	r := puzzletest.Seeded(17)
	var s npuzzle.Solver
	patchy := npuzzle.HeuristicFunc(func(b *npuzzle.Board) int { return max(npuzzle.Manhattan.Estimate(b)-b.At(1, 1)%2*3, 0) })
	for range 40 {
		rows, cols := 2+r.IntN(4), 2+r.IntN(4)
		b := puzzletest.Scrambled(r, rows, cols, puzzletest.AnyGoal(r, rows, cols), r.IntN(13))
		tables, err := s.PatternDB(t.Context(), b, []int{1, 2}, []int{3})
		require.NoError(t, err)
		heuristics := []npuzzle.Heuristic{npuzzle.Misplaced, npuzzle.Manhattan, npuzzle.LinearConflict, patchy, npuzzle.Max(tables, patchy, npuzzle.Misplaced), npuzzle.Max(tables, npuzzle.Manhattan)}
		if rows*cols <= 6 {
			heuristics = append(heuristics, tables)
		}
		if rows*cols <= 8 { // on a larger board, a weight can lead a search very far astray
			heuristics = append(heuristics, npuzzle.Weighted(npuzzle.Weighted(npuzzle.Manhattan, 1.5), 1.3))
		}
		for _, h := range heuristics {
			path, stats := naiveAStar.run(b, h)
			found, err := s.AStar(t.Context(), b, h)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, b, found)
			found.Stats.Elapsed = 0
			require.Equal(t, stats, found.Stats, "%s under %v", b.Line(), h)
			require.LessOrEqual(t, len(found.Moves), len(path))
		}
	}
}

func TestNoWeightIsTooLarge(t *testing.T) {
	b := npuzzle.MustParse("7 2 4/5 0 6/8 3 1 -> first")
	_, want := naiveSearch{naiveGreedy.order, true}.run(b, npuzzle.Manhattan)
	for _, h := range []npuzzle.Heuristic{
		npuzzle.Weighted(npuzzle.Manhattan, 1e6), npuzzle.Weighted(npuzzle.Manhattan, 1e12), npuzzle.Weighted(npuzzle.Manhattan, math.MaxFloat64),
		npuzzle.Weighted(npuzzle.Weighted(npuzzle.Manhattan, 1e200), 1e200), npuzzle.Weighted(npuzzle.Weighted(npuzzle.Manhattan, 1e30), 1),
		npuzzle.HeuristicFunc(func(b *npuzzle.Board) int { return npuzzle.Manhattan.Estimate(b) * (math.MaxInt / 64) }),
	} {
		found, err := new(npuzzle.Solver).AStar(t.Context(), b, h)
		require.NoError(t, err)
		assert.Equal(t, want.Expanded, found.Stats.Expanded, h)
	}
	assert.Equal(t, math.MaxInt/2, npuzzle.Weighted(npuzzle.Manhattan, 1e300).Estimate(b))
}

func TestACallersHeuristicIsAskedOncePerBoard(t *testing.T) {
	for name, solve := range textbookSolvers {
		var calls int64
		found, err := solve(new(npuzzle.Solver), t.Context(), npuzzle.MustParse(puzzletest.HardestEight), npuzzle.HeuristicFunc(func(b *npuzzle.Board) int {
			calls++
			return npuzzle.Manhattan.Estimate(b)
		}))
		require.NoError(t, err)
		assert.Equal(t, 1+found.Stats.Generated, calls, name)
	}
}

func TestKorfsCounts(t *testing.T) {
	for _, known := range puzzletest.KnownBoards(t, "korf25.txt") {
		found, err := new(npuzzle.Solver).IDAStar(t.Context(), known.Board, npuzzle.Manhattan)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, known.Board, found, known.Length)
		require.Equal(t, known.Nodes, found.Stats.Generated)
	}
}

func TestShortestUnderAnInconsistentHeuristic(t *testing.T) {
	o := puzzletest.NewOracle(puzzletest.Solved(2, 4, nil))
	// The true distance on some boards, and on their neighbours 0 or less.
	patchy := npuzzle.HeuristicFunc(func(b *npuzzle.Board) int {
		return []int{o.DistanceOf(b), 0, -5}[crc32.ChecksumIEEE([]byte(b.Line()))%3]
	})
	for _, tiles := range o.Sample(100) {
		for _, solve := range textbookSolvers {
			found, err := solve(new(npuzzle.Solver), t.Context(), o.Board(tiles), patchy)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, o.Board(tiles), found)
			require.Len(t, found.Moves, o.Distance[tiles])
		}
	}
}

func TestWeightBoundsTheLength(t *testing.T) {
	o := puzzletest.NewOracle(puzzletest.Solved(2, 4, npuzzle.Spiral))
	for _, tiles := range o.Sample(40) {
		for _, solve := range textbookSolvers {
			for _, w := range []float64{1.25, 3} {
				found, err := solve(new(npuzzle.Solver), t.Context(), o.Board(tiles), npuzzle.Weighted(npuzzle.LinearConflict, w))
				require.NoError(t, err)
				puzzletest.RequireSolves(t, o.Board(tiles), found)
				require.LessOrEqual(t, float64(len(found.Moves)), w*float64(o.Distance[tiles]))
				require.LessOrEqual(t, found.LowerBound, o.Distance[tiles])
			}
		}
	}
}

func TestWildEstimatesDoNoHarm(t *testing.T) {
	b := npuzzle.MustParse("8 6 7/2 5 4/3 0 1")
	for _, h := range []npuzzle.Heuristic{npuzzle.Weighted(npuzzle.Manhattan, 1e300), npuzzle.HeuristicFunc(func(*npuzzle.Board) int { return math.MaxInt })} {
		found, err := new(npuzzle.Solver).AStar(t.Context(), b, h)
		require.NoError(t, err)
		puzzletest.RequireSolves(t, b, found)
		assert.False(t, found.Optimal)
	}
	_, err := new(npuzzle.Solver).IDAStar(t.Context(), b, npuzzle.Weighted(npuzzle.Manhattan, 1e6))
	require.ErrorIs(t, err, npuzzle.ErrMemoryLimit, "a search that goes ever deeper must end before the stack does")
}

func TestAStarRepeatsItself(t *testing.T) {
	b := puzzletest.Scrambled(puzzletest.Seeded(8), 4, 4, nil, 40)
	first, err := npuzzle.AStar(b)
	require.NoError(t, err)
	second, err := npuzzle.AStar(b)
	require.NoError(t, err)
	second.Stats.Elapsed = first.Stats.Elapsed
	assert.Equal(t, first, second)
}

func TestNearTheGoalAtAnySize(t *testing.T) {
	r := puzzletest.Seeded(9)
	for _, shape := range [][2]int{{5, 5}, {2, 13}, {9, 7}, {npuzzle.MaxSide, npuzzle.MaxSide}} {
		b := puzzletest.Scrambled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]), 14)
		want, err := npuzzle.Solve(t.Context(), b)
		require.NoError(t, err)
		puzzletest.RequireSolves(t, b, want)
		for _, solve := range textbookSolvers {
			found, err := solve(new(npuzzle.Solver), t.Context(), b, npuzzle.Manhattan)
			require.NoError(t, err)
			puzzletest.RequireShortest(t, b, found, len(want.Moves))
		}
	}
}
