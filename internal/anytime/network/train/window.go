package main

import "github.com/npuzzle/npuzzle/internal/anytime/network"

// plainAddWindow adds the gradient of one window, which is the sum of some rows of the weights,
// times a slope. Most of training is spent here.
func plainAddWindow(gradient, w *weights, rows []int, slope float32) {
	var sums vector
	for _, row := range rows {
		sums.add(&w[row])
	}
	for unit, sum := range sums {
		sums[unit] = max(sum, 0) * (2 * slope * float32(network.Sign(unit)))
	}
	for _, row := range rows {
		gradient[row].add(&sums)
	}
}
