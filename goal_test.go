package npuzzle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestLayouts(t *testing.T) {
	for goal, want := range map[npuzzle.Goal][][]int{
		nil:                {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 0}},
		npuzzle.Layout(""): {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 0}},
		npuzzle.BlankFirst: {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}},
		npuzzle.Spiral:     {{1, 2, 3, 4}, {10, 11, 0, 5}, {9, 8, 7, 6}},
	} {
		b := puzzletest.Solved(3, 4, goal)
		assert.Equal(t, want, b.Rows())
		assert.True(t, b.IsWinner())
	}
	assert.Equal(t, [][]int{{1, 2}, {0, 3}, {5, 4}}, puzzletest.Solved(3, 2, npuzzle.Spiral).Rows())
}

func TestANilLayoutPointerMeansBlankLast(t *testing.T) {
	assert.Equal(t, "1 2/3 0", puzzletest.Solved(2, 2, (*npuzzle.Layout)(nil)).Line())
}

func TestAnUnsolvableBoardNamesTheGoalsThatItCanReach(t *testing.T) {
	for board, hint := range map[string]string{
		"2 1 3/4 5 6/7 8 0":           `; it is solvable for the goal "spiral"`,
		"1 2 3/4 5 6/7 8 0 -> spiral": `; it is solvable for the goal "last" or "first"`,
	} {
		_, err := npuzzle.Solve(t.Context(), npuzzle.MustParse(board))
		require.EqualError(t, err, "unsolvable board: no moves reach its goal"+hint)
	}
}
