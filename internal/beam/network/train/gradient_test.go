package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// referenceScore computes p's score in floating point, directly from the network's definition.
func referenceScore(weights *matrix, p grid.Puzzle) (score float64) {
	windows := network.NewWindows(p.Shape, p.BlankHome())
	for cell, tile := range p.Tiles {
		var sums vector
		for _, row := range windows.AppendRows(nil, &p, cell) {
			sums.add(&weights[row])
		}
		for unit, sum := range sums {
			score += float64(network.Sign(unit)) * float64(max(sum, 0)) * float64(sum)
		}
		if cell == p.Blank {
			continue
		}
		for i, term := range network.DistanceTerms(int(tile)/p.Cols-cell/p.Cols, int(tile)%p.Cols-cell%p.Cols) {
			score += float64(weights[network.DistanceRow][i]) * term
		}
	}
	return score
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	m, p := newModel(random), grid.Random(random, square(5), 0)
	p.SwapBlank(12) // the centre cell
	trees := []*moveTree{
		{grid.Up, 1, 1.5, []*moveTree{{grid.Left, 2, 0, []*moveTree{{grid.Down, 3, -2, nil}}}, {grid.Right, 1, 0.5, nil}}},
		{grid.Left, 1, -1, nil},
	}
	// loss is a linear function of the moves' changes in score, with the derivatives given in trees.
	var loss func(trees []*moveTree) float64
	loss = func(trees []*moveTree) (sum float64) {
		for _, tree := range trees {
			before := referenceScore(m.weights, p)
			p.Move(slices.Repeat([]grid.Dir{tree.move}, int(tree.count))...)
			sum += float64(tree.derivative)*(referenceScore(m.weights, p)-before) + loss(tree.children)
			p.Move(slices.Repeat([]grid.Dir{tree.move.Opposite()}, int(tree.count))...)
		}
		return sum
	}
	gradient := new(matrix)
	m.addGradient(gradient, p, trees)
	const epsilon = 1e-3
	for row := range network.NumRows {
		unit := row % network.Units
		if row == network.DistanceRow {
			unit = 2 // only the first four entries of this row are used
		}
		m.weights[row][unit] += epsilon
		above := loss(trees)
		m.weights[row][unit] -= 2 * epsilon
		below := loss(trees)
		m.weights[row][unit] += epsilon
		require.InDelta(t, (above-below)/(2*epsilon), gradient[row][unit], 0.005, "row %d", row)
	}
}
