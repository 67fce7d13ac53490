package hint_test

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestFollowingHintsReachesTheGoal(t *testing.T) {
	r := puzzletest.Seeded(25)
	for _, g := range []*npuzzle.Guide{new(npuzzle.Solver).NewGuide(2 * time.Millisecond), {}} {
		// The same guide is reused for several games.
		for _, shape := range [][2]int{{2, 2}, {3, 3}, {4, 4}, {2, 9}, {7, 6}} {
			b := puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]))
			for maxLength, detoursLeft := math.MaxInt, 8; !b.IsWinner(); {
				hint, err := g.Hint(t.Context(), b)
				require.NoError(t, err)
				puzzletest.RequireSolves(t, b, hint)
				require.LessOrEqual(t, len(hint.Moves), maxLength)
				maxLength = len(hint.Moves)
				if detoursLeft > 0 && r.IntN(6) == 0 {
					detoursLeft--
					maxLength += len(b.Scramble(r, 1+r.IntN(4)))
				} else {
					b.Move(hint.Moves[0])
					maxLength--
				}
				clear(hint.Moves) // the guide's plan must not share this slice
			}
			hint, err := g.Hint(t.Context(), b)
			require.NoError(t, err)
			puzzletest.RequireShortest(t, b, hint, 0)
		}
	}
}

func TestDeadlineStopsTheReplayOfALongPlan(t *testing.T) {
	b, g := puzzletest.Shuffled(puzzletest.Seeded(30), 40, 40, nil), new(npuzzle.Solver).NewGuide(0)
	plan, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	ctx, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()

	b.Move(plan.Moves[0])
	hint, err := g.Hint(ctx, b)
	require.NoError(t, err, "the board is found before the first check of the deadline")
	assert.Equal(t, plan.Moves[1:], hint.Moves)

	require.NoError(t, b.Apply(hint.Moves[:len(hint.Moves)-1]))
	_, err = g.Hint(ctx, b)
	require.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestGuideSearchesOnlyWhenTheBoardIsOffThePlan(t *testing.T) {
	b, g := puzzletest.Shuffled(puzzletest.Seeded(26), 6, 6, nil), new(npuzzle.Solver).NewGuide(20*time.Millisecond)
	plan, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	require.NoError(t, b.Apply(plan.Moves[:7]))
	hint, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	assert.Equal(t, plan.Moves[7:], hint.Moves)
	assert.Zero(t, hint.Stats.Expanded)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = g.Hint(ctx, b)
	require.ErrorIs(t, err, context.Canceled)
	_, err = g.Hint(t.Context(), nil)
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)

	b.Shuffle(puzzletest.Seeded(27))
	hint, err = g.Hint(t.Context(), b)
	require.NoError(t, err)
	puzzletest.RequireSolves(t, b, hint)
}
