package beam

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/anytime/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// freshScore adds up a board's score from nothing.
func freshScore(n *network.Network, p grid.Puzzle) (score int64) {
	windows := network.WindowsOf(p.Shape, p.BlankHome())
	for cell, tile := range p.Tiles {
		rows := windows.Rows(nil, &p, cell)
		for unit := range network.Units {
			sum := int64(0)
			for _, row := range rows {
				sum += int64(n.Rows[row][unit])
			}
			score += int64(network.Sign(unit)) * max(sum, 0) * max(sum, 0)
		}
		if cell != p.Blank {
			score += n.WayCost(int(tile)/p.Cols-cell/p.Cols, int(tile)%p.Cols-cell%p.Cols)
		}
	}
	return score
}

func TestEveryBoardOfABeamHasItsFreshScore(t *testing.T) {
	random, n := rand.New(rand.NewPCG(1, 1)), network.Trained()
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 5}, {Rows: 7, Cols: 4}, {Rows: 12, Cols: 2}} {
		p := grid.Random(random, shape, random.IntN(shape.Cells()))
		recording, err := Record(jobtest.Worker(t), n, p, 20)
		require.NoError(t, err)
		parents, start := []grid.Puzzle{p}, freshScore(n, p)
		for depth, layer := range recording.Layers {
			boards := make([]grid.Puzzle, len(layer))
			for slot, step := range layer {
				if step.Move == 0 {
					continue
				}
				boards[slot] = parents[step.Parent].Clone()
				boards[slot].Move(step.Move)
				if recording.Solved && depth == len(recording.Layers)-1 {
					require.True(t, boards[slot].IsSolved())
				} else {
					require.Equal(t, freshScore(n, boards[slot])-start, step.Score)
				}
			}
			parents = boards
		}
	}
}

func TestChooseKeepsTheBestInOrder(t *testing.T) {
	var candidates []candidate
	for i, rank := range rand.New(rand.NewPCG(2, 2)).Perm(200) {
		candidates = append(candidates, candidate{edge: edge(i), rank: int32(rank - 100)})
	}
	want := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return c.rank >= -70 })
	assert.Equal(t, want, choose(candidates, 30))
}

func TestEdgesSayWhichChildGotWhichSlot(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for slots := 1; slots < 100; slots++ {
		es := make(edges, (slots+15)/16)
		var copied []edge
		want := map[int]edge{}
		for e := range edge(4 * slots) {
			if random.IntN(1+slots%5) == 0 {
				es.mark(e)
				if sibling, has := want[e.slot()]; has {
					copied = append(copied, sibling)
				}
				want[e.slot()] = e
			}
		}
		for slot := 0; len(copied) > 0; slot++ {
			if _, taken := want[slot]; !taken {
				want[slot], copied = copied[0], copied[1:]
			}
		}
		for slot, e := range want {
			require.Equal(t, e, es.into(slot))
		}
	}
}

// lengths returns the moves that a search and that rote take for some random boards.
func lengths(t *testing.T, w *job.Worker, s Search, rows, cols, boards int) (searched, rote int) {
	t.Helper()
	random, shape := rand.New(rand.NewPCG(4, 4)), grid.Shape{Rows: rows, Cols: cols}
	s.Limit = math.MaxInt
	for range boards {
		p := grid.Random(random, shape, random.IntN(shape.Cells()))
		moves, err := rowbyrow.Solve(w, p, nil)
		require.NoError(t, err)
		rote += len(moves)
		moves, err = s.Solve(w, p)
		require.NoError(t, err)
		searched += len(moves)
		p.Move(moves...)
		require.True(t, p.IsSolved())
	}
	return searched, rote
}

func TestWidthAndTrainingShortenSolutions(t *testing.T) {
	untrained := new(network.Network)
	untrained.Rows[network.WayRow] = network.Trained().Rows[network.WayRow]
	w := jobtest.Worker(t)
	trained, _ := lengths(t, w, Search{Network: network.Trained(), Width: 50}, 6, 6, 4)
	narrow, _ := lengths(t, w, Search{Network: network.Trained(), Width: 4}, 6, 6, 4)
	blind, _ := lengths(t, w, Search{Network: untrained, Width: 50}, 6, 6, 4)
	assert.Less(t, trained, narrow)
	assert.Less(t, trained, blind*9/10)
}

func TestANarrowBeamBeatsRoteOnEveryKindOfBoard(t *testing.T) {
	for _, size := range [][2]int{{9, 9}, {11, 11}, {17, 16}, {7, 25}, {2, 40}, {30, 3}, {4, 20}} {
		searched, rote := lengths(t, jobtest.Worker(t), Search{Network: network.Trained(), Width: 10, Seed: 1}, size[0], size[1], 2)
		assert.Less(t, searched, rote*9/10, size)
	}
}

func TestABeamWithNoTimeOrMemoryStillFinishes(t *testing.T) {
	late := Search{Network: network.Trained(), Deadline: time.Now()}
	searched, rote := lengths(t, jobtest.Worker(t), late, 30, 30, 1)
	assert.InEpsilon(t, rote, searched, 0.1)

	// The history outgrows this, part of the way through.
	cramped := jobtest.WorkerOn(t, job.NewPool(1, 250<<10))
	searched, rote = lengths(t, cramped, Search{Network: network.Trained(), Width: 8}, 20, 20, 1)
	assert.Less(t, searched, rote, "the work before then is kept")
}

func TestABeamRetracesAWalkOnALargeBoard(t *testing.T) {
	const walk = 200
	random, shape := rand.New(rand.NewPCG(5, 5)), grid.Shape{Rows: 100, Cols: 120}
	p, exits := grid.Solved(shape, 50*shape.Cols+60), shape.MoveTable()
	last := grid.Dir(0)
	for range walk {
		last = slices.Collect(exits.MovesAfter(p.Blank, last).All)[random.IntN(3)]
		p.Move(last)
	}
	moves, err := Search{Network: network.Trained(), Width: 200, Limit: 2 * walk}.Solve(jobtest.Worker(t), p)
	require.NoError(t, err)
	p.Move(moves...)
	assert.True(t, p.IsSolved())
}

func TestANarrowBeamUndoesAWalkInFewerMoves(t *testing.T) {
	const boards, steps = 6, 2000
	random, shape := rand.New(rand.NewPCG(5, 5)), grid.Shape{Rows: 20, Cols: 20}
	search, exits := Search{Network: network.Trained(), Width: 20, Limit: math.MaxInt}, shape.MoveTable()
	total := 0
	for range boards {
		p, last := grid.Solved(shape, 0), grid.Dir(0)
		for range steps {
			onward := slices.Collect(exits.MovesAfter(p.Blank, last).All)
			last = onward[random.IntN(len(onward))]
			p.Move(last)
		}
		moves, err := search.Solve(jobtest.Worker(t), p)
		require.NoError(t, err)
		total += len(moves)
	}
	assert.Less(t, total, boards*steps)
}
