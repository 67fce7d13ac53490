package search

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
)

func TestSummaryAveragesSolvedBoardsByLength(t *testing.T) {
	trial := func(generated int64, err error) []Trial {
		solution := npuzzle.Solution{Stats: npuzzle.Stats{Generated: generated}}
		return []Trial{{Search: Search{"astar", "manhattan"}, Solution: solution, Err: err}}
	}
	var s Summary
	s.Add(0, trial(0, nil))
	s.Add(9, trial(10, nil))
	s.Add(9, trial(1000, npuzzle.ErrMemoryLimit))
	s.Add(4, trial(7, nil))
	s.Add(9, trial(20, nil))
	var got []string
	for _, row := range s.Rows() {
		got = append(got, fmt.Sprintf("length %d: %d of %d, mean %v", row.Length, row.Solved, row.Boards, row.Mean().Generated))
	}
	assert.Equal(t, []string{"length 0: 1 of 1, mean 0", "length 4: 1 of 1, mean 7", "length 9: 2 of 3, mean 15"}, got)
}
