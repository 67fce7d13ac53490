package npuzzle_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

const expensePuzzle = "2 3 6/1 0 7/4 8 5 costs heavy"

func TestSetCosts(t *testing.T) {
	b := npuzzle.MustParse("2 3 6/1 0 7/4 8 5")
	var asked []int
	require.NoError(t, b.SetCosts(func(tile int) int {
		asked = append(asked, tile)
		return tile
	}))
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8}, asked)
	assert.Equal(t, expensePuzzle, b.Line())
	assert.Equal(t, [2]int{0, 7}, [2]int{b.Cost(0), b.Cost(7)})
	for _, cost := range []int{0, -1, 1_000_001, math.MaxInt} {
		assert.ErrorIs(t, b.SetCosts(func(int) int { return cost }), npuzzle.ErrInvalidBoard)
		assert.Equal(t, expensePuzzle, b.Line())
	}
	require.NoError(t, b.SetGoal(npuzzle.Spiral))
	assert.Equal(t, "2 3 6/1 0 7/4 8 5 -> spiral costs heavy", b.Line())
	require.NoError(t, b.SetCosts(nil))
	assert.True(t, b.Equal(npuzzle.MustParse("2 3 6/1 0 7/4 8 5 -> spiral")))
}

func TestABoardKeepsItsCostsAndItsGoal(t *testing.T) {
	puzzletest.ForEachVariation(t, func(r *rand.Rand, v *puzzletest.Variation) {
		b := v.RandomBoard(r)
		text, err := json.Marshal(b)
		require.NoError(t, err)
		decoded := new(npuzzle.Board)
		require.NoError(t, json.Unmarshal(text, decoded))
		require.True(t, b.Equal(decoded) && b.Equal(b.Clone()), b.Line())
		require.Equal(t, b.Line(), decoded.Line())
		require.True(t, b.Goal().IsWinner() && b.Goal().Goal().Equal(b.Goal()), b.Line())
		for move, child := range b.Successors() {
			require.False(t, child.Equal(b))
			child.Move(move.Opposite())
			require.True(t, child.Equal(b))
		}
	})
}

func TestEverySolverAgainstDijkstra(t *testing.T) {
	puzzletest.ForEachVariation(t, func(r *rand.Rand, v *puzzletest.Variation) {
		var s npuzzle.Solver
		for i := range 6 {
			b := v.RandomBoard(r)
			least := v.LeastCost(b)
			check := func(optimal bool) func(npuzzle.Solution, error) {
				return func(found npuzzle.Solution, err error) {
					require.NoError(t, err, b.Line())
					puzzletest.RequireSolves(t, b, found)
					require.LessOrEqual(t, found.LowerBound, least, b.Line())
					require.True(t, found.Optimal || !optimal, b.Line())
				}
			}
			if i == 3 {
				require.NoError(t, s.Prepare(t.Context(), b))
			}
			check(true)(s.Solve(t.Context(), b))
			check(true)(s.SolveWithin(t.Context(), b, time.Hour))
			check(false)(s.SolveWithin(t.Context(), b, 0))
			check(false)(s.BreadthFirst(t.Context(), b))
			check(false)(s.Greedy(t.Context(), b, npuzzle.Manhattan))
			for _, h := range append(classics, npuzzle.Blind) {
				check(true)(s.AStar(t.Context(), b, h))
			}
			if least <= 40 && v.Costs == nil || least <= 20 { // Cycles of cheap tiles make IDA* too slow beyond that.
				check(true)(s.IDAStar(t.Context(), b, npuzzle.Max(npuzzle.Misplaced, npuzzle.LinearConflict)))
			}
			long, err := s.DepthFirst(t.Context(), b)
			check(false)(long, err)
			shortened, err := s.Shorten(t.Context(), b, long.Moves, 0)
			check(false)(shortened, err)
			require.LessOrEqual(t, shortened.Cost, long.Cost)
		}
	})
}

func TestTheClassicHeuristicsAgainstDijkstra(t *testing.T) {
	puzzletest.ForEachVariation(t, func(r *rand.Rand, v *puzzletest.Variation) {
		b, sum := v.RandomBoard(r), 0.0
		for board, least := range v.Least {
			b := v.Board(board)
			estimates := []int{0, npuzzle.Misplaced.Estimate(b), npuzzle.Manhattan.Estimate(b), npuzzle.LinearConflict.Estimate(b), least}
			require.True(t, slices.IsSorted(estimates), "%s: %v", b.Line(), estimates)
			sum += float64(least)
		}
		audit, err := new(npuzzle.Solver).Audit(t.Context(), b, npuzzle.Manhattan, 0)
		require.NoError(t, err)
		require.Equal(t, npuzzle.Audit{Boards: len(v.Least), Complete: true, Mean: audit.Mean, TrueMean: sum / float64(len(v.Least))}, audit)
		requireIncrementalEqualsEstimate(t, b, npuzzle.Max(npuzzle.Weighted(npuzzle.Misplaced, 1.5), npuzzle.LinearConflict))
	})
}

func TestAuditFindsAHeuristicThatMisjudgesCosts(t *testing.T) {
	b := npuzzle.MustParse("1 2 3/4 5 0 costs 5=9")
	audit, err := new(npuzzle.Solver).Audit(t.Context(), b, npuzzle.HeuristicFunc(func(b *npuzzle.Board) int {
		plain := b.Clone()
		require.NoError(t, plain.SetCosts(nil))
		return 2 * npuzzle.Manhattan.Estimate(plain)
	}), 0)
	require.NoError(t, err)
	assert.Equal(t, "1 2 0/4 5 3 costs 5=9", audit.Overestimated.Line())
	assert.Equal(t, "1 2 0/4 5 3 costs 5=9", audit.Inconsistent.Line())
}

func TestTheExpensePuzzle(t *testing.T) {
	var costs []int
	s := npuzzle.Solver{Trace: func(e npuzzle.Expansion) { costs = append(costs, e.G) }}
	found, err := s.AStar(t.Context(), npuzzle.MustParse(expensePuzzle), npuzzle.Blind)
	require.NoError(t, err)
	assert.Equal(t, [2]int{63, 12}, [2]int{found.Cost, len(found.Moves)})
	assert.Equal(t, []int{0, 1, 3, 3}, costs[:4])
	assert.True(t, slices.IsSorted(costs))
}

func TestCostsDoNotOverflow(t *testing.T) {
	b := puzzletest.Shuffled(puzzletest.Seeded(1), 20, 20, nil)
	require.NoError(t, b.SetCosts(func(int) int { return 1_000_000 }))
	found, err := npuzzle.SolveWithin(t.Context(), b, 10*time.Millisecond)
	require.NoError(t, err)
	assert.EqualValues(t, min(1_000_000*int64(len(found.Moves)), math.MaxInt), found.Cost)
	assert.Greater(t, found.LowerBound, math.MaxInt32/2)
	assert.False(t, found.Optimal)
	assert.Positive(t, npuzzle.LinearConflict.Estimate(b))
}

func TestCallsForPlainBoardsRefuseOthers(t *testing.T) {
	var s npuzzle.Solver
	plain, err := s.PatternDB(t.Context(), puzzletest.Solved(2, 3, nil), []int{1, 2})
	require.NoError(t, err)
	for _, line := range []string{"1 2 3/4 0 5 costs 1=2", "1 1 3/4 0 5 -> 1 1 3/4 5 0", "1 2 3/4 0 5 -> 1 2 3/* * *"} {
		b := npuzzle.MustParse(line)
		_, slides := s.FewestSlides(t.Context(), b)
		_, within := s.SlidesWithin(t.Context(), b, time.Millisecond)
		_, split := s.Split(t.Context(), b, 2, 0)
		_, patterns := s.PatternDB(t.Context(), b, []int{1})
		errs := []error{slides, within, split, patterns, s.PrepareSlides(t.Context(), b)}
		for _, err := range s.AllShortest(t.Context(), b) {
			errs = append(errs, err)
		}
		require.Len(t, errs, 6)
		for i, err := range errs {
			assert.ErrorIs(t, err, errors.ErrUnsupported, "call %d on %s", i, line)
		}
		_, err := s.AStar(t.Context(), b, plain)
		assert.ErrorContains(t, err, "was built for another")
	}
}
