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

// These are instances 79, 12 and 42 of Korf's 1985 paper, with their lengths and generated nodes.
func TestKorfsCounts(t *testing.T) {
	for line, want := range map[string][2]int{
		"0 1 9 7/11 13 5 3/14 12 4 2/8 6 10 15 -> first": {42, 540_859},
		"14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15 -> first": {45, 546_343},
		"4 5 7 2/9 14 12 13/0 3 6 11/8 1 15 10 -> first": {42, 877_822},
	} {
		found, err := new(npuzzle.Solver).IDAStar(t.Context(), npuzzle.MustParse(line), npuzzle.Manhattan)
		require.NoError(t, err)
		require.Equal(t, want, [2]int{len(found.Moves), int(found.Stats.Generated)}, line)
	}
}

func TestKorfsCountsOnThePublishedSet(t *testing.T) {
	for _, known := range puzzletest.KnownBoards(t, "korf25.txt") {
		found, err := new(npuzzle.Solver).IDAStar(t.Context(), known.Board, npuzzle.Manhattan)
		require.NoError(t, err)
		puzzletest.RequireShortest(t, known.Board, found, known.Length)
		require.Equal(t, known.Nodes, found.Stats.Generated)
	}
}
