package packed_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// A Solver with a Trace runs the textbook IDA*, and one without runs this package's.
func TestPackedSearchMatchesTheTextbookOne(t *testing.T) {
	r, traced := puzzletest.Seeded(1), &npuzzle.Solver{Trace: func(npuzzle.Expansion) {}}
	for _, shape := range [][2]int{{2, 2}, {2, 8}, {3, 3}, {5, 3}, {4, 4}} {
		for moves := range 12 {
			b := puzzletest.Scrambled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]), moves)
			for _, h := range []npuzzle.Classic{npuzzle.Blind, npuzzle.Misplaced, npuzzle.Manhattan} {
				want, err := traced.IDAStar(t.Context(), b, h)
				require.NoError(t, err)
				got, err := new(npuzzle.Solver).IDAStar(t.Context(), b, h)
				require.NoError(t, err)
				got.Stats.Elapsed = want.Stats.Elapsed
				require.Equal(t, want, got, "%s under %s", b.Line(), h)
			}
		}
	}
}

func TestKorfsCounts(t *testing.T) {
	for _, known := range puzzletest.KnownBoards(t, "korf25.txt") {
		found, err := new(npuzzle.Solver).IDAStar(t.Context(), known.Board, npuzzle.Manhattan)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, known.Board, found, known.Length)
		require.Equal(t, known.Nodes, found.Stats.Generated)
	}
}
