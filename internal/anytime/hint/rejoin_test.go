package hint_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestRejoiningIsNoLongerThanUndoingTheStrayMoves(t *testing.T) {
	r := puzzletest.Seeded(29)
	for trial := range 60 {
		side := 4 + trial%8
		b, g := puzzletest.Shuffled(r, side, side, nil), new(npuzzle.Solver).NewGuide(0)
		plan, err := g.Hint(t.Context(), b)
		require.NoError(t, err)
		followed := r.IntN(len(plan.Moves))
		require.NoError(t, b.Apply(plan.Moves[:followed]))
		strayed := len(b.Scramble(r, 1+trial%10))

		hint, err := g.Hint(t.Context(), b)
		require.NoError(t, err)
		puzzletest.RequireSolves(t, b, hint)
		require.LessOrEqual(t, len(hint.Moves), strayed+len(plan.Moves)-followed)
	}
}
