package main

import "github.com/npuzzle/npuzzle/internal/anytime/network"

// A factor is some parameters, each of which is a part of several weights.
//
// Trained one by one, the weights would need many more boards, since what is learnt of one token
// or direction would teach nothing about the next. So a weight is the sum of a parameter from each
// factor, as in the "factorizers" of chess programs. That changes how the network learns, and not
// what it can be or what it costs to use.
type factor struct {
	of         [network.Rows][network.Units]int32 // each weight's parameter; 0 for none
	parameters []parameter
	rate       float32 // as a share of the course's
	spread     float64 // of the first values
}

// A key says which weights of a factor share a parameter.
type key struct {
	network.Feature
	unit, row int
}

// newFactors returns the factors. In the first, each weight has a parameter to itself.
func newFactors() []*factor {
	// Units come in sets, which see the board turned in each way.
	turned := func(row, unit int) key {
		f := network.FeatureOf(row)
		if f.Kind == network.OtherKind {
			return key{f, unit / turns, row}
		}
		f.Offset = turn(f.Offset, unit%turns)
		f.Position = turn(f.Position, unit%turns)
		return key{Feature: f, unit: unit / turns}
	}
	// tileFactor shares parameters among the tokens that agree in what keep leaves of their ways.
	tileFactor := func(keep func(rows, cols int) [2]int) *factor {
		return newFactor(1, 0.04, func(row, unit int) (key, bool) {
			k := turned(row, unit)
			k.Offset = keep(k.Offset[0], k.Offset[1])
			return k, k.Kind == network.TileKind
		})
	}
	unshared := func(row, unit int) (key, bool) { return key{unit: unit, row: row}, true }
	symmetric := func(row, unit int) (key, bool) { return turned(row, unit), row != network.WayRow }
	return []*factor{
		newFactor(0.25, 0, unshared),
		newFactor(1, 0.01, symmetric),
		tileFactor(func(rows, _ int) [2]int { return [2]int{rows} }),
		tileFactor(func(_, cols int) [2]int { return [2]int{cols} }),
		tileFactor(func(_, _ int) [2]int { return [2]int{} }),
	}
}

const turns = 8

// turn applies one of the eight symmetries of a square to an offset.
func turn(offset [2]int, symmetry int) [2]int {
	if symmetry&1 != 0 {
		offset[0], offset[1] = offset[1], offset[0]
	}
	if symmetry&2 != 0 {
		offset[0], offset[1] = -offset[0], -offset[1]
	}
	if symmetry&4 != 0 {
		offset[0] = -offset[0]
	}
	return offset
}

func newFactor(rate, spread float64, keyOf func(row, unit int) (key, bool)) *factor {
	f := &factor{rate: float32(rate), spread: spread}
	numbers := map[key]int32{}
	for row := range f.of {
		for unit := range network.Units {
			k, shared := keyOf(row, unit)
			if shared && numbers[k] == 0 {
				numbers[k] = int32(len(numbers) + 1)
			}
			if shared {
				f.of[row][unit] = numbers[k]
			}
		}
	}
	f.parameters = make([]parameter, len(numbers)+1)
	return f
}
