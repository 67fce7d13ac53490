package optimal_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// plainShortest lists the shortest solutions of b, by trying every move that reduces the oracle's distance.
func plainShortest(o *puzzletest.Oracle, b *npuzzle.Board) (all []string) {
	if b.IsWinner() {
		return []string{""}
	}
	for m, next := range b.Successors() {
		if o.DistanceOf(next) < o.DistanceOf(b) {
			for _, rest := range plainShortest(o, next) {
				all = append(all, npuzzle.Moves{m}.String()+rest)
			}
		}
	}
	return all
}

func allShortest(t *testing.T, s *npuzzle.Solver, b *npuzzle.Board) (all []string) {
	t.Helper()
	for moves, err := range s.AllShortest(t.Context(), b) {
		require.NoError(t, err)
		all = append(all, moves.String())
	}
	return all
}

func TestAllShortestAgreesWithOracle(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		withDatabases := new(npuzzle.Solver)
		require.NoError(t, withDatabases.Prepare(t.Context(), o.Goal))
		lowMemory := &npuzzle.Solver{MaxMemory: 1 << 20}
		for _, s := range []*npuzzle.Solver{withDatabases, lowMemory} {
			for _, tiles := range o.Sample(40) {
				require.Equal(t, plainShortest(o, o.Board(tiles)), allShortest(t, s, o.Board(tiles)))
			}
		}
	})
}

func TestAllShortestMatchesKnownEightPuzzleCounts(t *testing.T) {
	var s npuzzle.Solver
	assert.Len(t, allShortest(t, &s, npuzzle.MustParse(puzzletest.HardestEight)), 40)
	assert.Len(t, allShortest(t, &s, npuzzle.MustParse("0 8 7/6 3 2/5 4 1")), 64)
	if !puzzletest.Long {
		return
	}
	o, total := puzzletest.NewOracle(puzzletest.Solved(3, 3, nil)), 0
	require.NoError(t, s.Prepare(t.Context(), o.Goal))
	for _, tiles := range o.Order[1:] { // the published total excludes the goal's empty solution
		total += len(allShortest(t, &s, o.Board(tiles)))
	}
	assert.Equal(t, 500_880, total)
}

func TestAllShortestStopsOnBreakOrCancellation(t *testing.T) {
	s := &npuzzle.Solver{Workers: 1}
	for moves, err := range s.AllShortest(t.Context(), puzzletest.Scrambled(puzzletest.Seeded(42), 7, 6, npuzzle.Spiral, 24)) {
		require.NoError(t, err)
		_, err = s.Solve(t.Context(), npuzzle.MustParse(puzzletest.HardestEight))
		require.NoError(t, err, "the loop body may call the Solver")
		assert.NotEmpty(t, moves)
		break
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range s.AllShortest(ctx, npuzzle.MustParse(puzzletest.HardestEight)) {
		cancel()
		errs = append(errs, err)
	}
	assert.Equal(t, []error{nil, context.Canceled}, errs)
	for _, err := range s.AllShortest(t.Context(), nil) {
		require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
	}
}

// Calls in the body of the loop are nested ever deeper, so that each of the searches is paused and holds
// memory. The innermost call must fail instead of waiting for them.
func TestNoCallWaitsForAPausedAllShortest(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), puzzletest.Timeout)
	defer cancel()
	for _, maxMemory := range []int64{20 << 10, 100 << 10, 3 << 20} {
		s := &npuzzle.Solver{MaxMemory: maxMemory}
		var nest func() error
		nest = func() error {
			for _, err := range s.AllShortest(ctx, npuzzle.MustParse("5 0 8/4 2 1/7 3 6")) {
				if err != nil {
					return err
				}
				return nest()
			}
			return nil
		}
		require.ErrorIs(t, nest(), npuzzle.ErrMemoryLimit)
	}
}
