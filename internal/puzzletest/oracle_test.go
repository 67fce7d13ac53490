package puzzletest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// The breadth-first oracle must find the published number of boards at each distance from the goal.
func TestOracleMatchesPublishedCounts(t *testing.T) {
	if !puzzletest.Long {
		t.Skip("NPUZZLE_LONG is not set")
	}
	goals := map[string]*npuzzle.Board{
		"2x2 corner": puzzletest.Solved(2, 2, nil),
		"2x3 corner": puzzletest.Solved(2, 3, nil),
		"2x4 corner": puzzletest.Solved(2, 4, nil),
		"3x3 corner": puzzletest.Solved(3, 3, nil),
		"3x3 side":   npuzzle.MustParse("1 0 2/3 4 5/6 7 8"),
		"3x3 centre": puzzletest.Solved(3, 3, npuzzle.Spiral),
	}
	published := puzzletest.DataFile(t, "depths.txt")
	for name, goal := range goals {
		o := puzzletest.NewOracle(goal)
		counts := make([]int, 1+o.Distance[o.Order[len(o.Order)-1]])
		for _, distance := range o.Distance {
			counts[distance]++
		}
		assert.Contains(t, published, name+": "+strings.Trim(fmt.Sprint(counts), "[]")+"\n")
	}
}
