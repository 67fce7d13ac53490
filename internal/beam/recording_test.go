package beam

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// referenceScore computes p's score directly from the network's definition.
func referenceScore(n *network.Network, p grid.Puzzle) (score int64) {
	windows := network.NewWindows(p.Shape, p.BlankHome())
	for cell, tile := range p.Tiles {
		rows := windows.AppendRows(nil, &p, cell)
		for unit := range network.Units {
			sum := int64(0)
			for _, row := range rows {
				sum += int64(n.Rows[row][unit])
			}
			score += int64(network.Sign(unit)) * max(sum, 0) * max(sum, 0)
		}
		if cell != p.Blank {
			score += n.DistanceCost(int(tile)/p.Cols-cell/p.Cols, int(tile)%p.Cols-cell%p.Cols)
		}
	}
	return score
}

func TestRecordedScoresMatchTheReferenceScore(t *testing.T) {
	t.Run("moves", func(t *testing.T) { testRecordedScores(t, job.Moves, network.Trained()) })
	t.Run("slides", func(t *testing.T) { testRecordedScores(t, job.Slides, network.TrainedForSlides()) })
}

func testRecordedScores(t *testing.T, metric job.Metric, n *network.Network) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 5}, {Rows: 7, Cols: 4}, {Rows: 12, Cols: 2}} {
		p := grid.Random(random, shape, random.IntN(shape.Cells()))
		recording, err := Record(jobtest.Worker(t), metric, n, p, 20)
		require.NoError(t, err)
		parents, startScore := []grid.Puzzle{p}, referenceScore(n, p)
		for depth, layer := range recording.Layers {
			boards := make([]grid.Puzzle, len(layer))
			for slot, step := range layer {
				if step.Move == 0 {
					continue
				}
				boards[slot] = parents[step.Parent].Clone()
				boards[slot].Move(newStep(step.Move, int(step.Count)).appendTo(nil)...)
				if recording.Solved && depth == len(recording.Layers)-1 {
					require.True(t, boards[slot].IsSolved())
				} else {
					require.Equal(t, referenceScore(n, boards[slot])-startScore, step.Score)
				}
			}
			parents = boards
		}
	}
}
