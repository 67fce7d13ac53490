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

// Going from the goal to a board takes as many moves as the reverse, and puts the blank's home wherever
// the board has its blank. Korf's boards thus test the largest tables for every home.
func TestKorfsHundredWithCombinedTables(t *testing.T) {
	if !puzzletest.Long {
		t.Skip("it builds 3 GiB of tables, and NPUZZLE_LONG is not set")
	}
	// Up to symmetry, the home is in a corner, on a side or in the middle.
	var byHome [3][]puzzletest.KnownBoard
	homes := map[[2]int]bool{}
	for _, known := range puzzletest.KnownBoards(t, "korf100.txt") {
		reverse := known.Goal()
		require.NoError(t, reverse.SetGoal(known.Board))
		row, col := known.Find(0)
		kind := min(row, 3-row) + min(col, 3-col)
		homes[[2]int{row, col}] = true
		byHome[0] = append(byHome[0], known)
		byHome[kind] = append(byHome[kind], puzzletest.KnownBoard{Board: reverse, Length: known.Length})
	}
	require.Len(t, homes, 16)
	s := &npuzzle.Solver{MaxMemory: 2 << 30}
	for _, boards := range byHome {
		require.NoError(t, s.Prepare(t.Context(), boards[0].Board))
		for _, known := range boards {
			found, err := s.Solve(t.Context(), known.Board)
			require.NoError(t, err)
			puzzletest.RequireShortest(t, known.Board, found, known.Length)
		}
	}
}
