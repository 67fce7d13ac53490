package pairing_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest/texttest"
)

func TestPairs(t *testing.T) {
	const start, goal = "2 8 3/1 6 4/7 0 5", "1 2 3/8 0 4/7 6 5"
	read := func(text string) []string {
		r := npuzzle.NewReader(strings.NewReader(text))
		r.Pairs = true
		return texttest.ReadAll(t, r)
	}
	for _, pair := range []string{
		texttest.GridOf(start) + "\n" + texttest.GridOf(goal),
		texttest.FlatOf(start) + texttest.FlatOf(goal),
		strings.TrimSpace(texttest.FlatOf(start)) + " " + texttest.FlatOf(goal),
		"283164705 123804765\n",
		"Anfang: " + start + "\nZiel: " + goal + "\n",
		"Start:\n" + texttest.GridOf(start) + "Goal:\n" + texttest.GridOf(goal),
		"2 8 3    1 2 3\n1 6 4    8 0 4\n7 0 5    7 6 5\n",
		texttest.ToSpiral + "\n",
	} {
		assert.Equal(t, []string{texttest.ToSpiral, texttest.ToSpiral}, read(pair+pair), pair)
	}
	odd := read(start + "\n" + goal + "\n" + texttest.Eight)
	require.Len(t, odd, 2)
	assert.Contains(t, odd[1], "line 3, column 1: invalid board: the boards are read in pairs")
	assert.Equal(t, texttest.ToSpiral, read("1 1/2 0\n1 2/3 0\n" + start + "\n" + goal)[1], "a bad board takes its goal with it")
}
