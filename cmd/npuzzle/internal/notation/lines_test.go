package notation

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReadLinesKeepsEmptyLinesAndCommentsOnlyIfNeeded(t *testing.T) {
	const text = "# title\nU\n\n# 0 moves\n# note\n"
	for boards, want := range map[int][]int{2: {2, 4}, 3: {2, 3, 4}, 4: {1, 2, 4, 5}, 5: {1, 2, 3, 4, 5}} {
		lines, err := ReadLines(t.Context(), strings.NewReader(text), boards)
		require.NoError(t, err)
		var numbers []int
		for _, line := range lines {
			numbers = append(numbers, line.Number)
		}
		assert.Equal(t, want, numbers)
	}
	_, err := ReadLines(t.Context(), strings.NewReader(text), 6)
	assert.EqualError(t, err, "it has 2 lines of moves, but there are 6 boards")
}
