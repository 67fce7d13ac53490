package npuzzle_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// plainIDAStar is IDA* on the public API, with a fresh board and estimate at every step.
func plainIDAStar(b *npuzzle.Board, h npuzzle.Heuristic) (path npuzzle.Moves, stats npuzzle.Stats) {
	var visit func(b *npuzzle.Board, bound int) (next int)
	visit = func(b *npuzzle.Board, bound int) int {
		if f := len(path) + h.Estimate(b); f > bound {
			return f
		}
		stats.MaxFrontier = max(stats.MaxFrontier, int64(len(path)))
		if b.IsWinner() {
			return -1
		}
		stats.Expanded++
		least := math.MaxInt
		for m, next := range b.Successors() {
			if len(path) > 0 && m == path[len(path)-1].Opposite() {
				continue
			}
			stats.Generated++
			path = append(path, m)
			if least = min(least, visit(next, bound)); least < 0 {
				break
			}
			path = path[:len(path)-1]
		}
		return least
	}
	for bound := 0; bound >= 0; {
		bound = visit(b, bound)
	}
	return path, stats
}

func TestIDAStarMatchesAPlainOne(t *testing.T) {
	r := puzzletest.Seeded(7)
	for range 60 {
		rows, cols := 2+r.IntN(4), 2+r.IntN(4)
		b := puzzletest.Scrambled(r, rows, cols, puzzletest.AnyGoal(r, rows, cols), r.IntN(18))
		for _, h := range []npuzzle.Heuristic{npuzzle.Misplaced, npuzzle.Manhattan, npuzzle.LinearConflict, npuzzle.Weighted(npuzzle.Manhattan, 1.5), npuzzle.HeuristicFunc(npuzzle.Manhattan.Estimate), npuzzle.Max(npuzzle.Misplaced, npuzzle.LinearConflict)} {
			moves, stats := plainIDAStar(b, h)
			found, err := new(npuzzle.Solver).IDAStar(t.Context(), b, h)
			require.NoError(t, err)
			found.Stats.Elapsed = 0
			require.Equal(t, moves.String(), found.Moves.String())
			require.Equal(t, stats, found.Stats, "%s under %v", b.Line(), h)
		}
	}
}
