package beam

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/beam/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// totalLengths solves random boards both with s and row by row, and returns the total moves of each
// method. It checks that the beam's solutions are valid.
func totalLengths(t *testing.T, w *job.Worker, s Search, rows, cols, boards int) (beam, rowByRow int) {
	t.Helper()
	random, shape := rand.New(rand.NewPCG(4, 4)), grid.Shape{Rows: rows, Cols: cols}
	s.Limit = math.MaxInt
	for range boards {
		p := grid.Random(random, shape, random.IntN(shape.Cells()))
		moves, err := rowbyrow.Solve(w, p, nil)
		require.NoError(t, err)
		rowByRow += len(moves)
		moves, err = s.Solve(w, p)
		require.NoError(t, err)
		beam += len(moves)
		p.Move(moves...)
		require.True(t, p.IsSolved())
	}
	return beam, rowByRow
}

// randomWalk returns the board at the end of a random walk from the goal that never undoes its last move.
func randomWalk(random *rand.Rand, shape grid.Shape, blankGoal, steps int) grid.Puzzle {
	p, moveTable := grid.Solved(shape, blankGoal), shape.MoveTable()
	last := grid.Dir(0)
	for range steps {
		moves := slices.Collect(moveTable.MovesAfter(p.Blank, last).All)
		last = moves[random.IntN(len(moves))]
		p.Move(last)
	}
	return p
}

func TestWidthAndTrainingShortenSolutions(t *testing.T) {
	distanceOnly := new(network.Network)
	distanceOnly.Rows[network.DistanceRow] = network.Trained().Rows[network.DistanceRow]
	w := jobtest.Worker(t)
	trained, _ := totalLengths(t, w, Search{Network: network.Trained(), Width: 50}, 6, 6, 4)
	narrow, _ := totalLengths(t, w, Search{Network: network.Trained(), Width: 4}, 6, 6, 4)
	untrained, _ := totalLengths(t, w, Search{Network: distanceOnly, Width: 50}, 6, 6, 4)
	assert.Less(t, trained, narrow)
	assert.Less(t, trained, untrained*9/10)
}

func TestNarrowBeamBeatsRowByRowOnEveryKindOfShape(t *testing.T) {
	search := Search{Network: network.Trained(), Width: 10, Seed: 1}
	for _, size := range [][2]int{{9, 9}, {11, 11}, {17, 16}, {7, 25}, {2, 40}, {30, 3}, {4, 20}} {
		beam, rowByRow := totalLengths(t, jobtest.Worker(t), search, size[0], size[1], 2)
		assert.Less(t, beam, rowByRow*9/10, size)
	}
}

func TestNarrowBeamOfSlidesHasFewerSlidesThanOneOfMoves(t *testing.T) {
	random, w := rand.New(rand.NewPCG(6, 6)), jobtest.Worker(t)
	slidesOf := func(metric job.Metric, n *network.Network, p grid.Puzzle) int {
		moves, err := Search{Metric: metric, Network: n, Width: 12, Limit: math.MaxInt}.Solve(w, p)
		require.NoError(t, err)
		end := p.Clone()
		end.Move(moves...)
		require.True(t, end.IsSolved())
		return job.Slides.Length(moves)
	}
	for _, size := range [][2]int{{7, 7}, {12, 12}, {26, 25}, {7, 30}, {2, 40}, {30, 3}} {
		if shape := (grid.Shape{Rows: size[0], Cols: size[1]}); shape.Cells() < 500 || !testing.Short() {
			blankGoal := random.IntN(shape.Cells())
			puzzles := []grid.Puzzle{grid.Random(random, shape, blankGoal)}
			if shape.Rows > 2 { // on two rows, either beam may win after a walk, so package anytime runs both
				puzzles = append(puzzles, randomWalk(random, shape, blankGoal, 10*shape.Cells()))
			}
			for _, p := range puzzles {
				assert.Less(t, slidesOf(job.Slides, network.TrainedForSlides(), p), slidesOf(job.Moves, network.Trained(), p), size)
			}
		}
	}
}

func TestSolveFinishesRowByRowAfterTheDeadline(t *testing.T) {
	late := Search{Network: network.Trained(), Deadline: time.Now()}
	beam, rowByRow := totalLengths(t, jobtest.Worker(t), late, 30, 30, 1)
	assert.InEpsilon(t, rowByRow, beam, 0.1)
}

func TestSolveKeepsItsProgressWhenMemoryRunsOut(t *testing.T) {
	// The history outgrows this limit partway through the search.
	w := jobtest.WorkerOn(t, job.NewPool(1, 250<<10))
	beam, rowByRow := totalLengths(t, w, Search{Network: network.Trained(), Width: 8}, 20, 20, 1)
	assert.Less(t, beam, rowByRow)
}

func TestSolveUndoesAShortWalkOnALargeBoard(t *testing.T) {
	const steps = 200
	random, shape := rand.New(rand.NewPCG(5, 5)), grid.Shape{Rows: 100, Cols: 120}
	p, moveTable := grid.Solved(shape, 50*shape.Cols+60), shape.MoveTable()
	last := grid.Dir(0)
	for range steps {
		// The blank stays away from the edges, so it always has at least three moves.
		last = slices.Collect(moveTable.MovesAfter(p.Blank, last).All)[random.IntN(3)]
		p.Move(last)
	}
	moves, err := Search{Network: network.Trained(), Width: 200, Limit: 2 * steps}.Solve(jobtest.Worker(t), p)
	require.NoError(t, err)
	p.Move(moves...)
	assert.True(t, p.IsSolved())
}

func TestNarrowBeamUndoesALongWalkInFewerMoves(t *testing.T) {
	const boards, steps = 6, 2000
	random, shape := rand.New(rand.NewPCG(5, 5)), grid.Shape{Rows: 20, Cols: 20}
	search := Search{Network: network.Trained(), Width: 20, Limit: math.MaxInt}
	total := 0
	for range boards {
		moves, err := search.Solve(jobtest.Worker(t), randomWalk(random, shape, 0, steps))
		require.NoError(t, err)
		total += len(moves)
	}
	assert.Less(t, total, boards*steps)
}
