package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// plainScore is the network's definition, before any rounding.
func plainScore(w *weights, p grid.Puzzle) (score float64) {
	windows := network.WindowsOf(p.Shape, p.BlankHome())
	for cell, tile := range p.Tiles {
		var sums vector
		for _, row := range windows.Rows(nil, &p, cell) {
			sums.add(&w[row])
		}
		for unit, sum := range sums {
			score += float64(network.Sign(unit)) * float64(max(sum, 0)) * float64(sum)
		}
		for i, term := range network.WayTerms(int(tile)/p.Cols-cell/p.Cols, int(tile)%p.Cols-cell%p.Cols) {
			if cell != p.Blank {
				score += float64(w[network.WayRow][i]) * term
			}
		}
	}
	return score
}

func TestTheGradientEqualsFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	m, p := newModel(random), grid.Random(random, square(5), 0)
	p.SwapBlank(12)
	lessons := []*lesson{
		{grid.Up, 1.5, []*lesson{{grid.Left, 0, []*lesson{{grid.Down, -2, nil}}}, {grid.Right, 0.5, nil}}},
		{grid.Left, -1, nil},
	}
	var loss func(lessons []*lesson) float64
	loss = func(lessons []*lesson) (sum float64) {
		for _, l := range lessons {
			before := plainScore(m.weights, p)
			p.Move(l.move)
			sum += float64(l.slope)*(plainScore(m.weights, p)-before) + loss(l.next)
			p.Move(l.move.Opposite())
		}
		return sum
	}
	gradient := new(weights)
	m.addGradient(gradient, p, lessons)
	const nudge = 1e-3
	for row := range network.Rows {
		unit := row % network.Units
		if row == network.WayRow {
			unit = 2
		}
		m.weights[row][unit] += nudge
		above := loss(lessons)
		m.weights[row][unit] -= 2 * nudge
		below := loss(lessons)
		m.weights[row][unit] += nudge
		require.InDelta(t, (above-below)/(2*nudge), gradient[row][unit], 0.005, "row %d", row)
	}
}

func TestAddWindowEqualsItsPlainTwin(t *testing.T) {
	m := newModel(rand.New(rand.NewPCG(2, 2)))
	fast, plain, rows := new(weights), new(weights), []int{5, 700, 31, 5, 800}
	addWindow(fast, m.weights, rows, -1.25)
	plainAddWindow(plain, m.weights, rows, -1.25)
	assert.Equal(t, plain, fast)
	assert.NotEqual(t, vector{}, fast[5])
}

func TestASeedGivesTheSameWeightsOnAnyNumberOfCores(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains twice")
	}
	var files [2][]byte
	for i := range files {
		c := course{seed: 1, steps: 1, batch: 3, widest: 30, rate: 0.004, memory: 0.9, out: filepath.Join(t.TempDir(), "weights")}
		require.NoError(t, c.run(jobtest.WorkerOn(t, job.NewPool(1+i, 1<<30))))
		var err error
		files[i], err = os.ReadFile(c.out)
		require.NoError(t, err)
	}
	assert.Equal(t, files[0], files[1])
	_, err := network.Decode(files[0])
	require.NoError(t, err)
}
