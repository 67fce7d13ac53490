package distinct

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestEveryBoardAppearsOnceInEachRound(t *testing.T) {
	goal := npuzzle.MustParse("1 2 3/4 5 0")
	oracle := puzzletest.NewOracle(goal)
	for _, length := range []int{0, 3, 14, 21} {
		var want []string
		for tiles, distance := range oracle.Distance {
			if distance == length {
				want = append(want, oracle.Board(tiles).Line())
			}
		}
		var got []string
		for b, err := range Boards(t.Context(), new(npuzzle.Solver), goal, puzzletest.Seeded(1), length) {
			require.NoError(t, err)
			if got = append(got, b.Line()); len(got) == 2*len(want) {
				break
			}
		}
		assert.ElementsMatch(t, want, got[:len(want)])
		assert.ElementsMatch(t, want, got[len(want):])
	}
}

func TestImpossibleLengthYieldsOneError(t *testing.T) {
	yields := 0
	for _, err := range Boards(t.Context(), new(npuzzle.Solver), npuzzle.MustParse("1 2/3 0"), puzzletest.Seeded(1), 7) {
		assert.Error(t, err)
		yields++
	}
	assert.Equal(t, 1, yields)
}
