package search

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestTrialsMatchDirectSearches(t *testing.T) {
	b := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	r := &Comparison{
		Solver:     new(npuzzle.Solver),
		Algorithms: []Algorithm{BreadthFirst, AStar},
		Heuristics: []Heuristic{Misplaced, Manhattan},
		TimeLimit:  time.Minute,
	}
	var got []Search
	for trial := range r.Trials(t.Context(), b) {
		require.NoError(t, trial.Err)
		got = append(got, trial.Search)
		want, err := trial.Algorithm.Run(t.Context(), r.Solver, b, npuzzle.Classic(trial.Heuristic))
		require.NoError(t, err)
		assert.Equal(t, want.Stats.Generated, trial.Solution.Stats.Generated)
	}
	assert.Equal(t, []Search{{"bfs", "blind"}, {"astar", "misplaced"}, {"astar", "manhattan"}}, got)
}

func TestPatternIsADefaultOnlyForSmallBoards(t *testing.T) {
	r := &Comparison{Algorithms: []Algorithm{AStar}}
	pattern := Search{AStar, Pattern}
	small, large := puzzletest.Solved(5, 5, npuzzle.Layout("last")), puzzletest.Solved(6, 6, npuzzle.Layout("last"))
	assert.Contains(t, r.searches(small), pattern)
	assert.NotContains(t, r.searches(large), pattern)
	r.Partitions = []Partition{{{1, 2}}}
	assert.Contains(t, r.searches(large), pattern)
}
