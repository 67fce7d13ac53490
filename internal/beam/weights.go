package beam

import "github.com/npuzzle/npuzzle/internal/grid"

// WeightsFor returns the fitted weights that suit a shape.
func WeightsFor(shape grid.Shape) *Weights {
	return &Weights{-0.890, -1.180, 0.674, 0.557, 0.897, 0.837, -0.411, 0.444, 0.049, -0.116, 0.314, 6.064, 4.910, 1.097, -0.874, 1.353, 0.919, -0.241, 1.581, -0.084, 0.574, -1.074, 0.4}
}

// Spreads says how far each weight can move before it much matters. The fitting
// program takes its steps in these units.
var Spreads = Weights{
	misplaced: 0.6, straightLine: 0.7, squared: 0.15, squaredSteps: 0.1, outsideLines: 0.5, awayFromBlank: 0.4,
	remoteHome: 0.15, remoteHomeSquared: 0.15, remoteLine: 0.15, remoteCell: 0.1, edgeHome: 0.04,
	conflict: 1.2, conflictOnEdge: 1.2,
	anyPair: 0.5, rightPair: 0.4, reversedPair: 1, turnedPair: 0.5, diagonalPair: 0.35, backwardPair: 0.2, distantPair: 0.12, remotePair: 0.25,
	blankAway: 0.4, variety: 0.1,
}
