package grade

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
)

// matchLines returns the numbers of the lines that are matched to some boards, each of which RR solves.
func matchLines(t *testing.T, text string, boards int) (numbers []int, err error) {
	t.Helper()
	items := make([]input.Item, boards)
	for i := range items {
		items[i].Board = npuzzle.MustParse("1 2 3/4 5 6/0 7 8")
	}
	answers, err := MatchLines(t.Context(), strings.NewReader(text), "-", items, func(b *npuzzle.Board) *Attempt {
		return NewAttempt(b, format.Blank, format.SingleTile, false)
	})
	for _, a := range answers {
		numbers = append(numbers, a.lineOffset+1)
	}
	return numbers, err
}

func TestMatchLinesKeepsEmptyLinesAndCommentsOnlyIfNeeded(t *testing.T) {
	const text = "# title\rU\r\r# 0 moves\r# note\r"
	for boards, want := range map[int][]int{2: {2, 4}, 3: {2, 3, 4}, 4: {1, 2, 4, 5}, 5: {1, 2, 3, 4, 5}} {
		numbers, err := matchLines(t, text, boards)
		require.NoError(t, err)
		assert.Equal(t, want, numbers)
	}
	_, err := matchLines(t, text, 6)
	assert.EqualError(t, err, "standard input: it has 2 lines of moves, but there are 6 boards")
}

func TestAnEmptyAnswerAndOneOfTwoLinesDoNotCancelOut(t *testing.T) {
	for text, want := range map[string]string{
		"\nR\nR\nRR\n":         "line 1 is empty",
		"RR\n\nU\nD\n":         "line 2 is empty",
		"R\nR\nRR\n\n":         "line 4 is empty",
		"# week 1\n\nR\nR\nRR": "line 2 is empty",
	} {
		_, err := matchLines(t, text, 3)
		require.ErrorContains(t, err, want, text)
		assert.ErrorContains(t, err, "CSV or JSON record")
	}
	for text, want := range map[string][]int{
		"RR\n\nRR\nRR\n":        {1, 3, 4},
		"1. RR\n\n2. RR\n3. RR": {1, 3, 4},
		"U\n\nRR\n\nR\n":        {1, 3, 5},
		"U\nRR\nR\n\n":          {1, 2, 3},
		"# week 1\n\nU\nRR\nR":  {3, 4, 5},
		"U\n\nRR\n":             {1, 2, 3},
	} {
		numbers, err := matchLines(t, text, 3)
		require.NoError(t, err, text)
		assert.Equal(t, want, numbers, text)
	}
}
