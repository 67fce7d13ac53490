package npuzzle_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestWinnersAndSolvabilityAgainstDijkstra(t *testing.T) {
	puzzletest.ForEachVariation(t, func(r *rand.Rand, v *puzzletest.Variation) {
		losers := map[string]bool{}
		for _, board := range v.Boards {
			b := v.Board(board)
			_, solvable := v.Least[board]
			require.Equal(t, [2]bool{v.Wins(board), solvable}, [2]bool{b.IsWinner(), b.Solvable()}, b.Line())
			if solvable && !v.Wins(board) {
				losers[b.String()] = true
			}
		}
		b, shuffled := v.RandomBoard(r), map[string]bool{}
		for i := 0; i < 20*len(losers) && len(shuffled) < len(losers); i++ {
			b.Shuffle(r)
			shuffled[b.String()] = true
		}
		require.Equal(t, losers, shuffled, b.Line())
	})
}

func TestDealAgainstDijkstra(t *testing.T) {
	puzzletest.ForEachVariation(t, func(r *rand.Rand, v *puzzletest.Variation) {
		var s npuzzle.Solver
		b := v.RandomBoard(r)
		for length := 0; ; length += 1 + r.IntN(4) {
			dealt, err := s.Deal(t.Context(), b, r, length)
			if err != nil {
				require.ErrorIs(t, err, npuzzle.ErrNoSuchBoard)
				for _, least := range v.Least {
					require.True(t, least < length || v.Costs != nil)
				}
				return
			}
			found, err := s.BreadthFirst(t.Context(), dealt)
			require.NoError(t, err)
			require.Len(t, found.Moves, length)
			require.True(t, dealt.Goal().Equal(b.Goal()))
		}
	})
}

func TestDealOnLargerBoardsDependsOnlyOnTheSeed(t *testing.T) {
	sky := puzzletest.Colours(puzzletest.Solved(4, 4, nil), func(tile int) int { return max(tile, 4) })
	for _, b := range []*npuzzle.Board{sky, puzzletest.FirstRow(puzzletest.Solved(4, 4, nil)), puzzletest.FirstRow(puzzletest.Solved(6, 6, nil))} {
		var lines []string
		for _, s := range []*npuzzle.Solver{{Workers: 1}, {Workers: 3, MaxMemory: 16 << 20}} {
			dealt, err := s.Deal(t.Context(), b, puzzletest.Seeded(1), 13)
			require.NoError(t, err)
			found, err := s.AStar(t.Context(), dealt, npuzzle.Manhattan)
			require.NoError(t, err)
			require.Len(t, found.Moves, 13)
			lines = append(lines, dealt.Line())
		}
		assert.Equal(t, lines[0], lines[1])
	}
}

func TestTilesWithGapsAndRepeats(t *testing.T) {
	const open = npuzzle.Any
	b, err := npuzzle.FromStartAndGoal([][]int{{7, 65535, 7}, {0, 12, 7}}, [][]int{{open, 7, open}, {7, open, 0}})
	require.NoError(t, err)
	assert.Equal(t, "7 65535 7/0 12 7 -> * 7 */7 * 0", b.Line())
	assert.Equal(t, "    7 65535     7\n         12     7\n", b.String())
	assert.Equal(t, [][]int{{7, 7, 12}, {7, 65535, 0}}, b.Goal().Rows())
	cell := func(row, col int) [2]int { return [2]int{row, col} }
	assert.Equal(t, [][2]int{{0, 0}, {0, 1}, {0, 1}, {-1, -1}}, [][2]int{cell(b.Find(7)), cell(b.Find(65535)), cell(b.Home(7)), cell(b.Home(12))})
	assert.Panics(t, func() { b.Find(1) })
	tiles, err := b.TilesMoved(npuzzle.Moves{npuzzle.Right, npuzzle.Up})
	require.NoError(t, err)
	assert.Equal(t, []int{12, 65535}, tiles)

	assert.ErrorContains(t, b.SetGoal(npuzzle.BlankLast), "numbered from 1 without repeats")
	require.NoError(t, b.SetGoal(npuzzle.Only(b, 12, 65535)))
	assert.Equal(t, "7 65535 7/0 12 7 -> * 65535 */* 12 *", b.Line())
	solved, err := npuzzle.NewRect(2, 3, b)
	require.NoError(t, err)
	assert.Equal(t, "7 65535 7/0 12 7 -> 7 65535 7/0 12 7", solved.Line())
}

func TestAGoalWithOneOpenCellIsPlain(t *testing.T) {
	b := npuzzle.MustParse("1 2/0 3")
	require.NoError(t, b.SetGoal(npuzzle.Only(npuzzle.BlankFirst, 0, 1, 3)))
	assert.Equal(t, "1 2/0 3 -> first", b.Line())
	require.NoError(t, b.SetGoal(npuzzle.Only(nil)))
	b.Shuffle(nil)
	assert.True(t, b.IsWinner())
}

func TestInvalidStartsAndGoals(t *testing.T) {
	start := [][]int{{1, 1}, {2, 0}}
	for want, pair := range map[string][2][][]int{
		"no rows":                          {nil, start},
		"start[0][0] is -1":                {{{-1, 1}, {2, 0}}, start},
		"goal[1][0] is 65536":              {start, {{1, 1}, {65536, 0}}},
		"goal[1] has 1 cells":              {start, {{1, 1}, {2}}},
		"the goal is 2x3":                  {start, {{1, 1, 2}, {0, -1, -1}}},
		"no blank":                         {{{1, 1}, {2, 2}}, start},
		"several blanks are not supported": {{{1, 0}, {2, 0}}, start},
		"has tile 2 more often":            {start, {{2, 2}, {-1, -1}}},
		"has the blank more often":         {start, {{0, 0}, {-1, -1}}},
		"has tile 3, but the board":        {start, {{3, -1}, {-1, -1}}},
	} {
		_, err := npuzzle.FromStartAndGoal(pair[0], pair[1])
		assert.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
		assert.ErrorContains(t, err, want)
	}
	assert.ErrorContains(t, npuzzle.MustParse("1 2/0 3").SetGoal(npuzzle.Only(nil, 1, 4)), "tile 4 cannot be kept")
}
