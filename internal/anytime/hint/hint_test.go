package hint_test

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/anytime/hint"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestFollowingHintsReachesTheGoal(t *testing.T) {
	r := puzzletest.Seeded(25)
	for _, g := range []*npuzzle.Guide{new(npuzzle.Solver).NewGuide(2 * time.Millisecond), {}} {
		// The same guide is reused for several games.
		for _, shape := range [][2]int{{2, 2}, {3, 3}, {4, 4}, {2, 9}, {7, 6}} {
			b := puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]))
			for maxLength, detoursLeft := math.MaxInt, 8; !b.IsWinner(); {
				found, err := g.Hint(t.Context(), b)
				require.NoError(t, err)
				puzzletest.RequireSolves(t, b, found)
				require.LessOrEqual(t, len(found.Moves), maxLength)
				maxLength = len(found.Moves)
				if detoursLeft > 0 && r.IntN(6) == 0 {
					detoursLeft--
					maxLength += len(b.Scramble(r, 1+r.IntN(4)))
				} else {
					b.Move(found.Moves[0])
					maxLength--
				}
				clear(found.Moves) // the guide's plan must not share this slice
			}
			found, err := g.Hint(t.Context(), b)
			require.NoError(t, err)
			puzzletest.RequireShortest(t, b, found, 0)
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
	found, err := g.Hint(ctx, b)
	require.NoError(t, err, "the board is found before the first check of the deadline")
	assert.Less(t, len(found.Moves), len(plan.Moves))

	require.NoError(t, b.Apply(found.Moves[:len(found.Moves)-1]))
	_, err = g.Hint(ctx, b)
	require.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestGuideSearchesOnlyWhenTheBoardIsOffThePlan(t *testing.T) {
	b, g := puzzletest.Shuffled(puzzletest.Seeded(26), 6, 6, nil), new(npuzzle.Solver).NewGuide(20*time.Millisecond)
	plan, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	require.NoError(t, b.Apply(plan.Moves[:7]))
	found, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	assert.LessOrEqual(t, len(found.Moves), len(plan.Moves)-7)
	assert.Zero(t, found.Stats.Expanded)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = g.Hint(ctx, b)
	require.ErrorIs(t, err, context.Canceled)
	_, err = g.Hint(t.Context(), nil)
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)

	b.Shuffle(puzzletest.Seeded(27))
	found, err = g.Hint(t.Context(), b)
	require.NoError(t, err)
	puzzletest.RequireSolves(t, b, found)
}

// hurry returns a hint that was given the timeout. If that is too short for a first plan, it tries again
// with a longer one.
func hurry(t *testing.T, g *npuzzle.Guide, b *npuzzle.Board, timeout time.Duration) npuzzle.Solution {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	defer cancel()
	found, err := g.Hint(ctx, b)
	if err != nil {
		require.ErrorIs(t, err, context.DeadlineExceeded)
		return hurry(t, g, b, timeout+timeout/4)
	}
	puzzletest.RequireSolves(t, b, found)
	return found
}

func TestHurriedPlanImprovesUntilItIsOptimal(t *testing.T) {
	b, g := puzzletest.Shuffled(puzzletest.Seeded(22), 4, 4, nil), new(npuzzle.Solver).NewGuide(math.MaxInt64)
	b.Move(hurry(t, g, b, 100*time.Microsecond).Moves[0])
	found, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	require.True(t, found.Optimal)

	b.Move(found.Moves[0])
	next, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	puzzletest.RequireShortest(t, b, next, len(found.Moves)-1)
	assert.Zero(t, next.Stats.Expanded)
}

func TestShortDeadlinesAddUpToTheBudget(t *testing.T) {
	const budget = 40 * time.Millisecond
	b, g := puzzletest.Shuffled(puzzletest.Seeded(33), 8, 8, nil), new(npuzzle.Solver).NewGuide(budget)
	plan := hurry(t, g, b, budget/10)
	for range 100 {
		b.Move(plan.Moves[0])
		next := hurry(t, g, b, budget/10)
		require.Less(t, len(next.Moves), len(plan.Moves))
		plan = next
	}
	found, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	assert.Zero(t, found.Stats.Expanded)
}

func TestTimeSpentWaitingIsStillOwed(t *testing.T) {
	const budget = 50 * time.Millisecond
	pool := job.NewPool(1, 1<<30)
	p := grid.Random(rand.New(rand.NewPCG(3, 0)), grid.Shape{Rows: 8, Cols: 8}, 0)
	var plan hint.Plan
	solve := func(budget, wait time.Duration) (result job.Result, owed time.Duration) {
		result, err := pool.Run(t.Context(), job.Options{Anytime: true}, func(w *job.Worker) (err error) {
			require.NoError(t, w.Wait(nil, wait))
			owed, err = plan.Solve(w, p, budget, nil)
			return err
		})
		require.NoError(t, err)
		plan.Update(p, result, owed)
		return result, owed
	}

	for _, none := range []time.Duration{0, -1, math.MinInt64} {
		plan = hint.Plan{}
		_, owed := solve(none, time.Millisecond)
		assert.LessOrEqual(t, owed, time.Duration(0))
	}

	// A call that waits for its whole budget still reduces what is owed, by the time that it ran.
	plan = hint.Plan{}
	first, owed := solve(budget, budget)
	require.Positive(t, owed)
	_, stillOwed := solve(budget, budget)
	require.Less(t, stillOwed, owed)

	improved, owed := solve(budget, 0)
	assert.LessOrEqual(t, owed, time.Duration(0))
	assert.LessOrEqual(t, improved.Length, first.Length)
	assert.Positive(t, improved.Expanded)
}

func TestPlayersOnABusySolverReachTheGoal(t *testing.T) {
	s := &npuzzle.Solver{Workers: 1}
	puzzletest.Concurrently(8, func(i int) {
		b, g := puzzletest.Shuffled(puzzletest.Seeded(uint64(i)), 6, 6, nil), s.NewGuide(10*time.Millisecond)
		for length := math.MaxInt; !b.IsWinner(); {
			found, err := g.Hint(t.Context(), b)
			if !assert.NoError(t, err) || !assert.Less(t, len(found.Moves), length) {
				return
			}
			length = len(found.Moves)
			b.Move(found.Moves[0])
		}
	})
}
