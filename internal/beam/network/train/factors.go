package main

import "github.com/npuzzle/npuzzle/internal/beam/network"

// A factor is a set of parameters, each of which is shared by a group of related weights.
//
// If every weight were trained independently, training would need many more boards, because what is
// learnt about one token or direction would not carry over to similar ones. Instead, each weight is
// the sum of one parameter from every factor, as in the "factorizers" of chess programs. This affects
// only training: the network can represent the same functions, and costs the same to evaluate.
type factor struct {
	// index maps each weight to its parameter. Weights that the factor does not cover map to
	// parameter 0, which is always zero.
	index      [network.NumRows][network.Units]int32
	parameters []parameter

	rateScale     float32 // multiplies the learning rate
	initialStdDev float64 // of the parameters' random initial values
}

// A sharingKey identifies a parameter within a factor. Weights with equal keys share a parameter.
type sharingKey struct {
	network.Feature
	unit, row int
}

// A keyFunc returns a weight's key, and reports whether the factor covers that weight.
type keyFunc func(row, unit int) (key sharingKey, covered bool)

// newFactors returns the model's factors. The first gives each weight a parameter of its own.
func newFactors() []*factor {
	unshared := func(row, unit int) (sharingKey, bool) { return sharingKey{unit: unit, row: row}, true }
	symmetric := func(row, unit int) (sharingKey, bool) { return symmetricKey(row, unit), row != network.DistanceRow }
	// tileFactor returns a factor in which tile features share a parameter if project maps their
	// offsets to the same value.
	tileFactor := func(project func(rows, cols int) [2]int) *factor {
		f := newFactor(func(row, unit int) (sharingKey, bool) {
			key := symmetricKey(row, unit)
			key.Offset = project(key.Offset[0], key.Offset[1])
			return key, key.Kind == network.TileKind
		})
		f.rateScale, f.initialStdDev = 1, 0.04
		return f
	}
	perWeight, perSymmetry := newFactor(unshared), newFactor(symmetric)
	perWeight.rateScale = 0.25
	perSymmetry.rateScale, perSymmetry.initialStdDev = 1, 0.01
	return []*factor{
		perWeight,
		perSymmetry,
		tileFactor(func(rows, _ int) [2]int { return [2]int{rows} }),
		tileFactor(func(_, cols int) [2]int { return [2]int{cols} }),
		tileFactor(func(_, _ int) [2]int { return [2]int{} }),
	}
}

// newFactor returns a factor with one parameter for each distinct key.
func newFactor(keyOf keyFunc) *factor {
	f := new(factor)
	indexByKey := map[sharingKey]int32{}
	for row := range f.index {
		for unit := range network.Units {
			key, covered := keyOf(row, unit)
			if !covered {
				continue
			}
			if indexByKey[key] == 0 {
				indexByKey[key] = int32(len(indexByKey) + 1)
			}
			f.index[row][unit] = indexByKey[key]
		}
	}
	f.parameters = make([]parameter, len(indexByKey)+1)
	return f
}

// symmetries is the number of rotations and reflections of a square.
const symmetries = 8

// symmetricKey returns a key that divides the units into groups of eight. The units of a group share
// their parameters, but each sees the board under a different symmetry.
func symmetricKey(row, unit int) sharingKey {
	feature, group, symmetry := network.FeatureOf(row), unit/symmetries, unit%symmetries
	if feature.Kind == network.OtherKind {
		return sharingKey{Feature: feature, unit: group, row: row}
	}
	feature.Offset = transform(feature.Offset, symmetry)
	feature.WindowCell = transform(feature.WindowCell, symmetry)
	return sharingKey{Feature: feature, unit: group}
}

// transform applies one of the symmetries of a square, numbered from 0 to 7, to an offset.
func transform(offset [2]int, symmetry int) [2]int {
	const transpose, rotate180, flipRows = 1, 2, 4
	if symmetry&transpose != 0 {
		offset[0], offset[1] = offset[1], offset[0]
	}
	if symmetry&rotate180 != 0 {
		offset[0], offset[1] = -offset[0], -offset[1]
	}
	if symmetry&flipRows != 0 {
		offset[0] = -offset[0]
	}
	return offset
}
