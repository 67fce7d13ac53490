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

func TestShortestUnderAnInconsistentHeuristic(t *testing.T) {
	o := puzzletest.NewOracle(puzzletest.Solved(2, 4, nil))
	// The true distance on some boards, and on their neighbours 0 or less.
	inconsistent := npuzzle.HeuristicFunc(func(b *npuzzle.Board) int {
		return []int{o.DistanceOf(b), 0, -5}[crc32.ChecksumIEEE([]byte(b.Line()))%3]
	})
	for _, tiles := range o.Sample(100) {
		for _, solve := range textbookSolvers {
			found, err := solve(new(npuzzle.Solver), t.Context(), o.Board(tiles), inconsistent)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, o.Board(tiles), found)
			require.Len(t, found.Moves, o.Distance[tiles])
		}
	}
}

func TestHugeEstimatesDoNotOverflow(t *testing.T) {
	b := npuzzle.MustParse("8 6 7/2 5 4/3 0 1")
	for _, h := range []npuzzle.Heuristic{npuzzle.Weighted(npuzzle.Manhattan, 1e300), npuzzle.HeuristicFunc(func(*npuzzle.Board) int { return math.MaxInt })} {
		found, err := new(npuzzle.Solver).AStar(t.Context(), b, h)
		require.NoError(t, err)
		puzzletest.RequireSolves(t, b, found)
		assert.False(t, found.Optimal)
	}
}

// With a huge weight, IDA* goes ever deeper. It must end before memory or the stack runs out.
func TestEndlessDescentEndsWithAnError(t *testing.T) {
	b := npuzzle.MustParse("8 6 7/2 5 4/3 0 1")
	s := &npuzzle.Solver{MaxMemory: 16 << 20}
	if puzzletest.Long {
		s.MaxMemory = 1 << 30 // so that the limit on the depth is reached first
	}
	_, err := s.IDAStar(t.Context(), b, npuzzle.Weighted(npuzzle.Manhattan, 1e6))
	require.ErrorIs(t, err, npuzzle.ErrMemoryLimit)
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
