package beam

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// withRules returns a random puzzle whose goal and costs, for the tile with each home, are as the functions say.
func withRules(r *rand.Rand, side int, isNamed func(home int) bool, cost func(home int) int32) grid.General {
	plain := grid.Random(r, grid.Shape{Rows: side, Cols: side}, 0)
	goal, costs := make([]int32, plain.Cells()), make([]int32, plain.Cells())
	for home := range goal {
		if goal[home], costs[home] = int32(home), cost(home); !isNamed(home) {
			goal[home] = grid.Open
		}
	}
	costs[0] = 0
	p := grid.General{Rules: grid.NewRules(plain.Shape, goal, costs, slices.Repeat([]int32{1}, len(goal))), Tiles: plain.Tiles, Blank: plain.Blank}
	p, _ = p.Merged()
	return p
}

func TestASearchForAGoalSetBeatsOneForAWholeBoard(t *testing.T) {
	r, w := rand.New(rand.NewPCG(1, 0)), jobtest.Worker(t)
	search := Search{Network: network.Trained(), Limit: math.MaxInt32, Width: 200}
	var direct, assigned int64
	for range 6 {
		p := withRules(r, 6, func(home int) bool { return home >= 30 }, func(int) int32 { return 1 })
		moves, err := search.SolveGeneral(w, p)
		require.NoError(t, err)
		_, cost, wins := p.Replay(moves)
		require.True(t, wins)
		direct += cost

		moves, err = search.Solve(w, p.Assign())
		require.NoError(t, err)
		_, cost, _ = p.Replay(moves)
		assigned += cost
	}
	require.Less(t, direct, assigned*9/10)
}

func TestASearchWithCostsFindsCheaperSolutions(t *testing.T) {
	r, w := rand.New(rand.NewPCG(2, 0)), jobtest.Worker(t)
	var costs [2]int64
	for range 12 {
		p := withRules(r, 5, func(int) bool { return true }, func(home int) int32 { return int32(home) })
		plain := p.Assign()
		search := Search{Network: network.Trained(), Limit: math.MaxInt32, CostLimit: math.MaxInt64, Width: 200}
		for i := range costs {
			moves, err := search.Solve(w, plain)
			require.NoError(t, err)
			_, cost, wins := p.Replay(moves)
			require.True(t, wins)
			costs[i], plain.Costs = costs[i]+cost, nil
		}
		search.CostLimit = p.Manhattan(p.Tiles) - 1
		moves, err := search.Solve(w, p.Assign())
		require.NoError(t, err)
		require.Nil(t, moves)
	}
	require.Less(t, costs[0], costs[1])
}
