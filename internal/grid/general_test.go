package grid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// randomGeneral returns a puzzle with costs, and with any number of repeats and open cells.
func randomGeneral(r *rand.Rand) General {
	shape := Shape{2 + r.IntN(6), 2 + r.IntN(6)}
	tiles, costs, counts := []uint16{0}, []int32{0}, []int32{1}
	for repeats := r.IntN(5); len(tiles) < shape.Cells(); counts[len(counts)-1]++ {
		if len(counts) == 1 || r.IntN(5) >= repeats {
			costs, counts = append(costs, 1+r.Int32N(3)), append(counts, 0)
		}
		tiles = append(tiles, uint16(len(counts)-1))
	}
	goal, open := make([]int32, len(tiles)), []int{0, 2, r.IntN(len(tiles))}[r.IntN(3)]
	for i, cell := range r.Perm(len(tiles)) {
		goal[cell] = int32(tiles[i])
	}
	for _, cell := range r.Perm(len(tiles))[:open] {
		goal[cell] = Open
	}
	r.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
	return General{NewRules(shape, goal, costs, counts), tiles, slices.Index(tiles, 0)}
}

func TestNearestHomeAgainstAScan(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		p := randomGeneral(r)
		for cell, tile := range p.Tiles {
			if p.Named[tile] == 0 {
				continue
			}
			row, col := p.NearestHome(tile, cell/p.Cols, cell%p.Cols)
			require.EqualValues(t, tile, p.Goal[row*p.Cols+col])
			for home, wanted := range p.Goal {
				require.True(t, wanted != int32(tile) || p.Distance(cell, home) >= p.Distance(cell, row*p.Cols+col))
			}
		}
	}
}

func TestAssignGivesASolvablePuzzleWhoseGoalWins(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for range 2000 {
		p := randomGeneral(r)
		if !p.Solvable() {
			continue
		}
		merged, _ := p.Merged()
		require.Equal(t, p.Manhattan(p.Tiles), merged.Manhattan(merged.Tiles))
		for _, q := range []General{p, merged, p.WithoutSurplus(r)} {
			if !q.Solvable() { // Without its surplus, a puzzle may have no tiles that can swap.
				continue
			}
			plain, end := q.Assign(), make([]uint16, p.Cells())
			require.True(t, plain.Solvable())
			for cell, home := range plain.Tiles {
				end[home] = p.Tiles[cell]
				require.True(t, plain.Costs == nil || plain.Costs[home] == p.Costs[p.Tiles[cell]])
			}
			require.ElementsMatch(t, p.Tiles, end)
			require.Zero(t, p.Unfilled(end))
		}
	}
}

func TestCostsFollowTheirTiles(t *testing.T) {
	p := Solved(Shape{9, 8}, 30)
	p.Move(Up, Left, Down, Down, Right, Right)
	p.Costs = make([]int32, p.Cells())
	for home := range p.Costs {
		p.Costs[home] = int32(home * home)
	}
	weightedDistance := func(p Puzzle) (sum int) {
		for cell, home := range p.Tiles {
			sum += int(p.Costs[home]) * p.Distance(cell, int(home))
		}
		return sum
	}
	for _, q := range []Puzzle{p.Clone(), p.Inverse(), p.Crop(0), Transpose.Puzzle(p), (Transpose | flipRows).Puzzle(p)} {
		require.Equal(t, weightedDistance(p), weightedDistance(q))
	}
}

func TestReplayStopsAtTheFirstWin(t *testing.T) {
	p := General{NewRules(Shape{2, 2}, []int32{Open, Open, 1, Open}, []int32{0, 5, 7}, []int32{1, 1, 2}), []uint16{2, 2, 0, 1}, 2}
	path, cost, ok := p.Replay([]Dir{Right, Up, Left})
	require.True(t, ok)
	require.Equal(t, []Dir{Right}, path)
	require.EqualValues(t, 5, cost)
	for _, path := range [][]Dir{{}, {Up}, {Left}} {
		_, _, ok := p.Replay(path)
		require.False(t, ok)
	}
}
