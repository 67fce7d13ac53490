package handmade

import "github.com/npuzzle/npuzzle/internal/grid"

// WeightsFor returns the fitted weights that suit a shape.
func WeightsFor(shape grid.Shape) *Weights {
	switch cells := shape.Cells(); {
	case cells <= 30:
		return &smallWeights
	case cells <= 80:
		return &mediumWeights
	}
	return &largeWeights
}

// Each set is what the program in the folder fit printed, with the flags shown.
// The program starts from the set in use, so running it again refines it and will
// not give the same numbers. The order is that of the constants in ranking.go.
var (
	// -side 5 -width 800 -rounds 350 -rate 1.2
	smallWeights = Weights{
		-0.269, -0.541, 0.875, 0.948, 1.248, 1.169, -0.494, 0.378, 0.355, 0.010, 0.198,
		10.022, 10.970, -0.303, -0.201, -1.133, 1.784, 0.530, 2.702, 0.206, 0.502, -1.131,
	}
	// -side 7 -width 600 -rounds 300 -rate 1
	mediumWeights = Weights{
		-0.602, -0.950, 1.020, 0.682, 1.718, 0.523, -0.137, 0.137, 0.144, -0.052, 0.376,
		9.996, 8.559, -0.123, -1.228, 0.209, 1.605, -0.216, 2.710, -0.029, 0.649, -1.238,
	}
	// -side 11 -width 100 -rounds 150 -rate 1
	largeWeights = Weights{
		-1.647, -0.900, 1.421, 0.847, 1.801, 0.806, -0.446, 0.929, -0.230, -0.296, 0.375,
		9.519, 6.091, 1.472, -1.582, 6.366, 1.744, -0.809, 2.443, -0.058, 0.692, -1.494,
	}
)

// Spreads says how far each weight can move before it much matters. The fitting
// program takes its steps in these units.
var Spreads = Weights{
	misplaced: 0.6, straightLine: 0.7, squared: 0.15, squaredSteps: 0.1, outsideLines: 0.5, awayFromBlank: 0.4,
	remoteHome: 0.15, remoteHomeSquared: 0.15, remoteLine: 0.15, remoteCell: 0.1, edgeHome: 0.04,
	conflict: 1.2, conflictOnEdge: 1.2,
	anyPair: 0.5, rightPair: 0.4, reversedPair: 1, turnedPair: 0.5,
	diagonalPair: 0.35, backwardPair: 0.2, distantPair: 0.12, remotePair: 0.25,
	blankAway: 0.4,
}
