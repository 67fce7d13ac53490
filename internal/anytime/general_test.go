package anytime_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// generalBoards returns a plain board with each kind of costs and goal.
func generalBoards(t *testing.T, b *npuzzle.Board) []*npuzzle.Board {
	t.Helper()
	skewed, scattered := b.Clone(), puzzletest.Colours(b, func(tile int) int { return 1 + tile%3 })
	require.NoError(t, skewed.SetCosts(func(tile int) int { return 1 + 999_999*(tile%7/6) }))
	goal := scattered.Goal().Rows()
	for i, row := range goal {
		clearFrom := min(i, len(row))
		for col := clearFrom; col < len(row); col++ {
			row[col] = npuzzle.Any
		}
	}
	surplus, err := npuzzle.FromStartAndGoal(scattered.Rows(), goal)
	require.NoError(t, err)
	row := puzzletest.FirstRow(b)
	return []*npuzzle.Board{puzzletest.Heavy(b), skewed, puzzletest.ColourRows(b), scattered, surplus, row, puzzletest.Heavy(row), puzzletest.Heavy(surplus)}
}

func TestGeneralBoardsOfAnySize(t *testing.T) {
	r := puzzletest.Seeded(1)
	var s npuzzle.Solver
	for _, shape := range [][2]int{{2, 9}, {5, 5}, {7, 3}, {9, 9}, {14, 12}, {40, 3}} {
		for _, b := range generalBoards(t, puzzletest.Shuffled(r, shape[0], shape[1], nil)) {
			first, err := s.SolveWithin(t.Context(), b, 0)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, b, first)
			found, err := s.SolveWithin(t.Context(), b, 15*time.Millisecond)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, b, found)
			require.LessOrEqual(t, found.Cost, first.Cost)

			shortened, err := s.Shorten(t.Context(), b, found.Moves, 5*time.Millisecond)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, b, shortened)
			require.LessOrEqual(t, shortened.Cost, found.Cost)
			require.LessOrEqual(t, max(found.LowerBound, shortened.LowerBound), shortened.Cost)
		}
	}
}

func TestASolutionEndsAtTheFirstBoardThatWins(t *testing.T) {
	plain := puzzletest.Shuffled(puzzletest.Seeded(2), 30, 30, nil)
	whole, err := npuzzle.SolveWithin(t.Context(), plain, 0)
	require.NoError(t, err)
	b := puzzletest.FirstRow(plain)
	row, err := npuzzle.SolveWithin(t.Context(), b, 0)
	require.NoError(t, err)
	require.Less(t, len(row.Moves), len(whole.Moves)/10)
	for _, move := range row.Moves {
		require.False(t, b.IsWinner())
		b.Move(move)
	}
}

func TestHintsOnGeneralBoards(t *testing.T) {
	r := puzzletest.Seeded(3)
	guide := new(npuzzle.Solver).NewGuide(0) // One guide for all, so that each board finds another goal's plan in it.
	for _, b := range generalBoards(t, puzzletest.Shuffled(r, 4, 6, nil)) {
		limit := int(^uint(0) >> 1)
		for turn := 0; ; turn++ {
			hint, err := guide.Hint(t.Context(), b)
			require.NoError(t, err)
			puzzletest.RequireSolves(t, b, hint)
			require.LessOrEqual(t, hint.Cost, limit, b.Line())
			if b.IsWinner() {
				break
			}
			followed := hint.Moves[:min(len(hint.Moves), 1+r.IntN(12))]
			limit = hint.Cost - puzzletest.CostOf(t, b, followed)
			require.NoError(t, b.Apply(followed))
			if turn < 5 { // The player strays, and can always go back.
				back := b.Scramble(r, r.IntN(11)).Inverse()
				limit += puzzletest.CostOf(t, b, back)
			}
		}
	}
}
