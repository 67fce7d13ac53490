package npuzzle

import (
	"context"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSolveWithinOnASweepOfShapes(t *testing.T) {
	r := seeded(20)
	shapes := [][2]int{{2, MaxSide}, {MaxSide, 2}, {3, 90}, {16, 16}, {17, 16}, {40, 33}}
	for rows := 2; rows <= 9; rows++ {
		for cols := 2; cols <= 9; cols++ {
			shapes = append(shapes, [2]int{rows, cols})
		}
	}
	var s Solver
	for _, shape := range shapes {
		for _, budget := range []time.Duration{-1, 0, time.Millisecond, 15 * time.Millisecond} {
			b := shuffled(r, shape[0], shape[1], anyGoal(r, shape[0], shape[1]))
			before := b.Clone()
			found, err := s.SolveWithin(t.Context(), b, budget)
			require.NoError(t, err)
			requireSolves(t, b, found)
			require.True(t, b.Equal(before))
		}
	}
}

func TestSolveWithinTheLargestBoard(t *testing.T) {
	if !longSweeps {
		t.Skip("tens of millions of moves")
	}
	b := shuffled(seeded(21), MaxSide, MaxSide, Spiral)
	found, err := SolveWithin(t.Context(), b, 0)
	require.NoError(t, err)
	requireSolves(t, b, found)
	assert.Less(t, len(found.Moves), 3*MaxSide*MaxSide*MaxSide)
}

func TestSolveWithinEndsAtAProof(t *testing.T) {
	forEachOracle(t, func(t *testing.T, o *oracle) {
		var s Solver
		for _, tiles := range o.sample(12) {
			rushed, err := s.SolveWithin(t.Context(), o.board(tiles), 100*time.Microsecond)
			require.NoError(t, err)
			require.LessOrEqual(t, rushed.LowerBound, o.distance[tiles])

			found, err := s.SolveWithin(t.Context(), o.board(tiles), math.MaxInt64)
			require.NoError(t, err)
			requireShortest(t, o.board(tiles), found, o.distance[tiles])
		}
	})
	for _, b := range []*Board{shuffled(seeded(22), 4, 4, nil), scrambled(seeded(22), 50, 60, Spiral, 20)} {
		want, err := Solve(t.Context(), b)
		require.NoError(t, err)
		found, err := SolveWithin(t.Context(), b, time.Hour)
		require.NoError(t, err)
		requireShortest(t, b, found, len(want.Moves))
	}
}

func TestSolveWithinReportsEachBetterSolution(t *testing.T) {
	before := runtime.NumGoroutine()
	for _, side := range []int{6, 24} {
		b := shuffled(seeded(23), side, side, nil)
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		var lengths []int
		s := &Solver{Progress: func(p Progress) {
			end := b.Clone()
			assert.True(t, end.Apply(p.Best.Moves) == nil && end.IsWinner())
			if lengths = append(lengths, len(p.Best.Moves)); len(p.Best.Moves) < lengths[0]*9/10 {
				cancel()
			}
		}}
		found, err := s.SolveWithin(ctx, b, time.Hour)
		cancel()
		require.ErrorIs(t, err, context.Canceled, "no solution was a tenth shorter than the first")
		assert.Nil(t, found.Moves)
		for i := 1; i < len(lengths); i++ {
			assert.LessOrEqual(t, lengths[i], lengths[i-1])
		}
		assert.Zero(t, s.pool.MemoryUsed())
	}
	requireNoGoroutineLeft(t, before)
}

func TestSolveWithinAtADeadlineOrWithLittleMemory(t *testing.T) {
	b := shuffled(seeded(24), 7, 7, nil)
	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	found, err := SolveWithin(ctx, b, time.Hour)
	require.NoError(t, err)
	requireSolves(t, b, found)

	for _, limit := range []int64{1, 200 << 10} {
		found, err = (&Solver{MaxMemory: limit}).SolveWithin(t.Context(), b, 30*time.Millisecond)
		require.NoError(t, err)
		requireSolves(t, b, found)
	}
	_, err = SolveWithin(t.Context(), MustParse("2 1/3 0"), time.Second)
	require.ErrorIs(t, err, ErrUnsolvable)
}

func TestBeamsDriveNoTablesOut(t *testing.T) {
	s := &Solver{MaxMemory: 3 << 20}
	require.NoError(t, s.Prepare(t.Context(), solved(3, 3, nil)))
	used := s.pool.MemoryUsed()
	_, err := s.SolveWithin(t.Context(), shuffled(seeded(28), 7, 7, nil), 500*time.Millisecond)
	require.NoError(t, err)
	assert.Equal(t, used, s.pool.MemoryUsed())
}

func TestFollowingAGuideWins(t *testing.T) {
	r := seeded(25)
	for _, g := range []*Guide{new(Solver).NewGuide(2 * time.Millisecond), {}} {
		for _, shape := range [][2]int{{2, 2}, {3, 3}, {4, 4}, {2, 9}, {7, 6}} { // one guide, game after game
			b := shuffled(r, shape[0], shape[1], anyGoal(r, shape[0], shape[1]))
			for most, strays := math.MaxInt, 8; !b.IsWinner(); {
				hint, err := g.Hint(t.Context(), b)
				require.NoError(t, err)
				requireSolves(t, b, hint)
				require.LessOrEqual(t, len(hint.Moves), most)
				if most = len(hint.Moves); strays > 0 && r.IntN(6) == 0 {
					strays--
					most += len(b.Scramble(r, 1+r.IntN(4)))
				} else {
					b.Move(hint.Moves[0])
					most--
				}
				clear(hint.Moves) // which must not harm the plan
			}
			hint, err := g.Hint(t.Context(), b)
			require.NoError(t, err)
			requireShortest(t, b, hint, 0)
		}
	}
}

func TestAHintRejoinsThePlanWhereThePlayerLeftIt(t *testing.T) {
	r := seeded(29)
	for trial := range 60 {
		side := 4 + trial%8
		b, g := shuffled(r, side, side, nil), new(Solver).NewGuide(0)
		plan, err := g.Hint(t.Context(), b)
		require.NoError(t, err)
		obeyed := r.IntN(len(plan.Moves))
		require.NoError(t, b.Apply(plan.Moves[:obeyed]))
		strayed := len(b.Scramble(r, 1+trial%10))
		hint, err := g.Hint(t.Context(), b)
		require.NoError(t, err)
		requireSolves(t, b, hint)
		require.LessOrEqual(t, len(hint.Moves), strayed+len(plan.Moves)-obeyed)
	}
}

func TestADeadlineEndsTheWalkAlongALongPlan(t *testing.T) {
	b, g := shuffled(seeded(30), 40, 40, nil), new(Solver).NewGuide(0)
	plan, err := g.Hint(t.Context(), b)
	require.NoError(t, err)
	ctx, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()

	b.Move(plan.Moves[0])
	hint, err := g.Hint(ctx, b)
	require.NoError(t, err, "the answer was at hand")
	assert.Equal(t, plan.Moves[1:], hint.Moves)

	require.NoError(t, b.Apply(hint.Moves[:len(hint.Moves)-1]))
	_, err = g.Hint(ctx, b)
	require.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestAGuideSearchesOnlyOffItsPlan(t *testing.T) {
	b, g := shuffled(seeded(26), 6, 6, nil), new(Solver).NewGuide(20*time.Millisecond)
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
	require.ErrorIs(t, err, ErrInvalidBoard)

	b.Shuffle(seeded(27))
	hint, err = g.Hint(t.Context(), b)
	require.NoError(t, err)
	requireSolves(t, b, hint)
}
