package npuzzle_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/puzzletest"

	"github.com/npuzzle/npuzzle"
)

var classics = []npuzzle.Classic{npuzzle.Misplaced, npuzzle.Manhattan, npuzzle.LinearConflict}

func TestKnownEstimates(t *testing.T) {
	for line, want := range map[string][3]int{
		"2 8 3/1 6 4/7 0 5 -> spiral": {4, 5, 5},
		"8 7 0/6 5 4/3 2 1":           {7, 20, 26}, // counting pairs would give 28
		"2 1 4 3/5 6 7 0":             {4, 4, 8},
		"1 2/3 0":                     {0, 0, 0},
	} {
		for i, h := range classics {
			assert.Equal(t, want[i], h.Estimate(npuzzle.MustParse(line)), "%s of %s", h, line)
		}
	}
	assert.Equal(t, 7, npuzzle.Weighted(npuzzle.Manhattan, 1.5).Estimate(npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")))
}

func TestClassicHeuristicsAreAdmissible(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		for tiles, distance := range o.Distance {
			b := o.Board(tiles)
			weak, middle, strong := npuzzle.Misplaced.Estimate(b), npuzzle.Manhattan.Estimate(b), npuzzle.LinearConflict.Estimate(b)
			if weak > middle || middle > strong || strong > distance {
				t.Fatalf("%s is %d away, but estimated %d, %d and %d", b.Line(), distance, weak, middle, strong)
			}
		}
	})
}

func TestBadHeuristics(t *testing.T) {
	b := npuzzle.MustParse("4 1 3/7 2 6/0 5 8")
	for _, h := range []npuzzle.Heuristic{
		nil, npuzzle.HeuristicFunc(nil), npuzzle.Classic("euclid"), npuzzle.Weighted(nil, 2), npuzzle.Weighted(npuzzle.Classic(""), 2), npuzzle.Max(nil), npuzzle.Max(npuzzle.Blind, npuzzle.Classic("")),
		npuzzle.Weighted(npuzzle.Manhattan, 0.99), npuzzle.Weighted(npuzzle.Manhattan, math.NaN()), npuzzle.Weighted(npuzzle.Manhattan, math.Inf(1)),
	} {
		for _, solve := range textbookSolvers {
			_, err := solve(new(npuzzle.Solver), t.Context(), b, h)
			require.Error(t, err)
		}
		if h != nil {
			assert.Zero(t, h.Estimate(b))
		}
	}
}
