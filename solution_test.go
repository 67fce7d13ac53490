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
