package deal_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// The board that a seed gives must never change, whatever the Solver's settings and earlier calls.
func TestSeedAlwaysDealsTheSameBoard(t *testing.T) {
	for _, s := range []*npuzzle.Solver{{}, {Workers: 1, MaxMemory: 16 << 20}, {Workers: 5, CacheDir: t.TempDir()}} {
		for _, c := range []struct {
			side, length int
			want         string
		}{
			{3, 20, "7 1 5/8 0 4/3 2 6"},
			{3, 7, "1 3 6/4 5 2/7 0 8"},
			{4, 20, "7 1 0 3/5 10 2 4/6 9 12 8/13 14 11 15"},
			{4, 48, "6 7 11 8/3 13 1 9/2 12 0 15/5 4 10 14"},
			{5, 40, "7 1 2 4 5/3 8 17 9 10/6 13 14 19 15/11 16 18 23 20/0 12 21 22 24"},
			{5, 70, "2 8 14 7 9/11 23 22 16 13/1 10 0 5 3/18 20 19 15 4/17 6 12 21 24"},
			{6, 50, "8 13 14 16 0 5/1 15 11 4 10 9/7 20 2 17 23 6/19 21 22 3 18 12/25 26 27 28 30 24/31 32 33 34 29 35"},
		} {
			b, err := s.Deal(t.Context(), puzzletest.Solved(c.side, c.side, nil), puzzletest.Seeded(1), c.length)
			require.NoError(t, err)
			assert.Equal(t, c.want, b.Line())
		}
	}
}
