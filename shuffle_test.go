package npuzzle_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// The board that a seed gives must never change.
func TestSeedsGiveTheSameBoards(t *testing.T) {
	assert.Equal(t, "1 5 6/0 7 2/8 4 3", puzzletest.Shuffled(puzzletest.Seeded(1), 3, 3, nil).Line())
	assert.Equal(t, "6 14 8 11/10 4 2 9/13 0 7 1/3 5 12 15 -> first", puzzletest.Shuffled(puzzletest.Seeded(2), 4, 4, npuzzle.BlankFirst).Line())
	assert.Equal(t, "6 8 2 9 0/4 5 1 7 3 -> spiral", puzzletest.Shuffled(puzzletest.Seeded(3), 2, 5, npuzzle.Spiral).Line())
	assert.Equal(t, "LULLDRULDRRRUULDDRULLDRRULDRUU", puzzletest.Solved(4, 4, nil).Scramble(puzzletest.Seeded(4), 30).String())
}

func TestShuffleIsUniform(t *testing.T) {
	const boards = 359   // the number of solvable 2x3 boards, other than the goal
	const expected = 100 // occurrences of each
	r, b, seen := puzzletest.Seeded(2), puzzletest.Solved(2, 3, npuzzle.Spiral), map[string]float64{}
	for range boards * expected {
		b.Shuffle(r)
		require.True(t, b.Solvable() && !b.IsWinner())
		seen[b.Line()]++
	}
	require.Len(t, seen, boards)
	chiSquared := 0.0
	for _, count := range seen {
		chiSquared += (count - expected) * (count - expected) / expected
	}
	// The statistic must be within four standard deviations of its mean.
	assert.InDelta(t, boards-1, chiSquared, 4*math.Sqrt(2*(boards-1)))
}

func TestScrambleReplaysAndInverts(t *testing.T) {
	r := puzzletest.Seeded(4)
	for range 200 {
		rows, cols, n := 2+r.IntN(6), 2+r.IntN(6), r.IntN(100)
		b := puzzletest.Solved(rows, cols, puzzletest.AnyGoal(r, rows, cols))
		moves := b.Scramble(r, n)
		require.Len(t, moves, n)
		for i := 1; i < n; i++ {
			require.NotEqual(t, moves[i-1].Opposite(), moves[i])
		}
		replay := b.Goal()
		require.NoError(t, replay.Apply(moves))
		require.True(t, replay.Equal(b) && b.Solvable())
		require.NoError(t, b.Apply(moves.Inverse()))
		require.True(t, b.IsWinner())
	}
}
