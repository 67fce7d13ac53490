package npuzzle_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
)

func TestBranchingFactor(t *testing.T) {
	for _, c := range []struct {
		moves     int
		generated int64
		want      float64
	}{{0, 0, 0}, {3, 0, 0}, {1, 3, 3}, {3, 14, 2}, {7, 7, 1}, {5, 52, 1.9167}, {100_000, 100_000, 1}, {1, math.MaxInt32, math.MaxInt32}} {
		s := npuzzle.Solution{Moves: make(npuzzle.Moves, c.moves), Stats: npuzzle.Stats{Generated: c.generated}}
		assert.InDelta(t, c.want, s.BranchingFactor(), 1e-4, c)
	}
}

func TestSolutionString(t *testing.T) {
	right := npuzzle.Moves{npuzzle.Right, npuzzle.Right, npuzzle.Down}
	for want, s := range map[string]npuzzle.Solution{
		"RRD (3 moves, optimal)":               {Moves: right, Cost: 3, LowerBound: 3, Optimal: true},
		"RRD (3 moves, cost 2, lower bound 1)": {Moves: right, Cost: 2, LowerBound: 1},
		"R (1 move, optimal)":                  {Moves: right[:1], Cost: 1, LowerBound: 1, Optimal: true},
		"(0 moves, optimal)":                   {Moves: right[:0], Optimal: true},
		"no solution (lower bound 40)":         {LowerBound: 40},
	} {
		assert.Equal(t, want, s.String())
	}
}
