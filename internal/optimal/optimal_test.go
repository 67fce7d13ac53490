package optimal_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestConcurrentCallsOnRandomFifteenPuzzles(t *testing.T) {
	s, r := &npuzzle.Solver{Workers: 3}, puzzletest.Seeded(11)
	var calls sync.WaitGroup
	for range 6 {
		b := puzzletest.Shuffled(r, 4, 4, npuzzle.Spiral)
		// Going from the goal to the board takes the same number of moves, but uses other pattern databases.
		reverse := b.Goal()
		require.NoError(t, reverse.SetGoal(b))
		calls.Add(1)
		go func() {
			defer calls.Done()
			forward, err := s.Solve(t.Context(), b)
			assert.NoError(t, err)
			backward, err := s.Solve(t.Context(), reverse)
			assert.NoError(t, err)
			assert.Len(t, backward.Moves, len(forward.Moves))
			assert.True(t, forward.Optimal && b.Apply(forward.Moves) == nil && b.IsWinner())
		}()
	}
	calls.Wait()
}

func TestKorfsHundred(t *testing.T) {
	var s npuzzle.Solver
	for _, known := range puzzletest.KnownBoards(t, "korf100.txt") {
		found, err := s.Solve(t.Context(), known.Board)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, known.Board, found, known.Length)
	}
}
