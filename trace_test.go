package npuzzle_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestATraceFormsATreeAndChangesNoCount(t *testing.T) {
	r := puzzletest.Seeded(23)
	for name, solve := range textbookSearches {
		for range 10 {
			b := puzzletest.Shuffled(r, 2, 3, puzzletest.AnyGoal(r, 2, 3))
			trace := []npuzzle.Expansion{{}}
			watched := &npuzzle.Solver{Trace: func(e npuzzle.Expansion) {
				e.Board = e.Board.Clone()
				trace = append(trace, e)
			}}
			found, err := solve(watched, t.Context(), b)
			require.NoError(t, err)
			plain, err := solve(new(npuzzle.Solver), t.Context(), b)
			require.NoError(t, err)
			plain.Stats.Elapsed = found.Stats.Elapsed
			require.Equal(t, plain, found, name)
			require.Len(t, trace[1:], int(found.Stats.Expanded))

			for i, e := range trace[1:] {
				require.EqualValues(t, i+1, e.Number)
				require.Less(t, e.Parent, e.Number)
				require.LessOrEqual(t, e.Frontier, found.Stats.MaxFrontier)
				require.Equal(t, name == "idastar", e.Bound >= e.G+e.H && e.Bound > 0)
				require.Equal(t, name != "bfs" && name != "dfs", e.H == npuzzle.Manhattan.Estimate(e.Board))
				if e.Parent == 0 {
					require.True(t, e.Board.Equal(b) && e.G == 0 && e.Move == 0)
					continue
				}
				parent := trace[e.Parent]
				child := parent.Board.Clone()
				require.True(t, child.Move(e.Move) && child.Equal(e.Board) && e.G == parent.G+1, name)
			}
		}
	}
}

func TestATraceCanStopItsSearchOrPanic(t *testing.T) {
	for name, solve := range textbookSearches {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := solve(&npuzzle.Solver{Trace: func(npuzzle.Expansion) { cancel() }}, ctx, puzzletest.TooHard())
		require.ErrorIs(t, err, context.Canceled, name)

		s := &npuzzle.Solver{Workers: 1, Trace: func(npuzzle.Expansion) { panic("seen") }}
		assert.PanicsWithValue(t, "seen", func() { _, _ = solve(s, t.Context(), puzzletest.TooHard()) })
		_, err = s.Solve(t.Context(), npuzzle.MustParse(puzzletest.HardestEight))
		require.NoError(t, err)
	}
}
