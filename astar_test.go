package npuzzle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestTextbookCounts(t *testing.T) {
	found, err := npuzzle.AStar(npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral"))
	require.NoError(t, err)
	assert.Equal(t, "UULDR", found.Moves.String())
	assert.Equal(t, [2]int64{5, 11}, [2]int64{found.Stats.Expanded, found.Stats.Generated})
}

func TestAStarMatchesANaiveOne(t *testing.T) {
	r := puzzletest.Seeded(17)
	var s npuzzle.Solver
	inconsistent := npuzzle.HeuristicFunc(func(b *npuzzle.Board) int { return max(npuzzle.Manhattan.Estimate(b)-b.At(1, 1)%2*3, 0) })
	for range 40 {
		rows, cols := 2+r.IntN(4), 2+r.IntN(4)
		b := puzzletest.Scrambled(r, rows, cols, puzzletest.AnyGoal(r, rows, cols), r.IntN(13))
		tables, err := s.PatternDB(t.Context(), b, []int{1, 2}, []int{3})
		require.NoError(t, err)
		heuristics := []npuzzle.Heuristic{npuzzle.Misplaced, npuzzle.Manhattan, npuzzle.LinearConflict, inconsistent, npuzzle.Max(tables, inconsistent, npuzzle.Misplaced), npuzzle.Max(tables, npuzzle.Manhattan)}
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

func TestAStarIsDeterministic(t *testing.T) {
	b := puzzletest.Scrambled(puzzletest.Seeded(8), 4, 4, nil, 40)
	first, err := npuzzle.AStar(b)
	require.NoError(t, err)
	second, err := npuzzle.AStar(b)
	require.NoError(t, err)
	second.Stats.Elapsed = first.Stats.Elapsed
	assert.Equal(t, first, second)
}
