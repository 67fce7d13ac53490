package main

import "github.com/npuzzle/npuzzle/internal/beam/network"

// addWindowGradientGeneric backpropagates through one window, whose hidden units are the sum of the
// given rows of weights. The argument derivative is that of the loss with respect to the window's score.
//
// It is the portable implementation of addWindowGradient, where training spends most of its time.
func addWindowGradientGeneric(gradient, weights *matrix, rows []int, derivative float32) {
	var units vector
	for _, row := range rows {
		units.add(&weights[row])
	}
	// Replace each unit by the derivative of the loss with respect to it.
	for unit, sum := range units {
		units[unit] = max(sum, 0) * (2 * derivative * float32(network.Sign(unit)))
	}
	for _, row := range rows {
		gradient[row].add(&units)
	}
}
