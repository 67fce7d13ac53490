package main

import (
	"math"
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/beam/network"
)

// A vector is a [network.Vector] in floating point.
type vector [network.Units]float32

func (v *vector) add(other *vector) {
	for unit := range v {
		v[unit] += other[unit]
	}
}

// A matrix holds a floating-point number for each weight of a network: its value or its gradient.
type matrix [network.NumRows]vector

// quantise returns a network with these weights, rounded to fixed point and clamped.
func (m *matrix) quantise() *network.Network {
	n := new(network.Network)
	for row := range m {
		for unit, weight := range m[row] {
			rounded := int32(math.RoundToEven(float64(weight * network.WeightScale)))
			n.Rows[row][unit] = int16(min(max(rounded, -network.MaxWeight), network.MaxWeight))
		}
	}
	return n
}

// A model is a network that is being trained.
type model struct {
	factors []*factor
	weights *matrix // the sum of the factors
	average *matrix // a moving average of weights, which is less noisy and is what gets saved
	steps   int     // the number of updates so far
}

// A parameter is one trainable value, with its optimiser state.
type parameter struct {
	value, gradient           float32
	firstMoment, secondMoment float32 // moving averages of the gradient and of its square
}

// newModel returns a model with random initial weights.
func newModel(r *rand.Rand) *model {
	m := &model{factors: newFactors(), weights: new(matrix), average: new(matrix)}
	for _, f := range m.factors {
		for i := 1; i < len(f.parameters); i++ {
			f.parameters[i].value = float32(f.initialStdDev * r.NormFloat64())
		}
	}
	// The first searches are guided by the distance terms alone, which is enough to solve small boards.
	perWeight := m.factors[0]
	for term, weight := range []float32{0.2, 0, 1, 0.7} {
		perWeight.parameters[perWeight.index[network.DistanceRow][term]].value = weight
	}
	m.sumFactors()
	return m
}

// update takes one optimiser step using the sum of the gradients. It overwrites gradients[0].
func (m *model) update(gradients []*matrix, learningRate float64) {
	sum := gradients[0]
	for _, other := range gradients[1:] {
		for row := range sum {
			sum[row].add(&other[row])
		}
	}
	m.steps++
	for _, f := range m.factors {
		for row := range sum {
			for unit, i := range &f.index[row] {
				if i != 0 {
					f.parameters[i].gradient += sum[row][unit]
				}
			}
		}
		adamW(f.parameters, f.rateScale*float32(learningRate), float64(m.steps))
	}
	m.sumFactors()
	m.updateAverage()
}

// sumFactors recomputes m.weights from the factors' parameters.
func (m *model) sumFactors() {
	*m.weights = matrix{}
	for _, f := range m.factors {
		for row := range m.weights {
			for unit, i := range &f.index[row] {
				m.weights[row][unit] += f.parameters[i].value
			}
		}
	}
}

// updateAverage moves m.average towards m.weights. The smoothing factor starts at 1 and falls, so that
// the average soon forgets the earliest weights.
func (m *model) updateAverage() {
	const minSmoothing, warmUpSteps = 0.003, 10
	smoothing := max(minSmoothing, warmUpSteps/float32(m.steps+warmUpSteps-1))
	for row := range m.average {
		for unit, weight := range &m.weights[row] {
			m.average[row][unit] += smoothing * (weight - m.average[row][unit])
		}
	}
}

// adamW updates the parameters and clears their gradients. The argument step counts from 1.
//
// The algorithm is Adam with decoupled weight decay (Loshchilov and Hutter, "Decoupled weight decay
// regularization", 2019).
func adamW(parameters []parameter, learningRate float32, step float64) {
	const (
		beta1, beta2 = 0.9, 0.998
		weightDecay  = 0.02
		// Epsilon is unusually large, so that a parameter that few boards use does not take
		// full-size steps on little evidence.
		epsilon = 0.3
	)
	stepSize := learningRate / float32(1-math.Pow(beta1, step))
	biasCorrection := float32(1 / (1 - math.Pow(beta2, step)))
	for i := range parameters {
		p := &parameters[i]
		p.firstMoment = flushToZero(beta1*p.firstMoment + (1-beta1)*p.gradient)
		p.secondMoment = flushToZero(beta2*p.secondMoment + (1-beta2)*p.gradient*p.gradient)
		denominator := float32(math.Sqrt(float64(p.secondMoment*biasCorrection))) + epsilon
		p.value -= learningRate*weightDecay*p.value + stepSize*p.firstMoment/denominator
		p.gradient = 0
	}
}

// flushToZero returns x, or 0 if x is tiny. It keeps the moments from decaying into subnormal numbers,
// on which arithmetic is slow.
func flushToZero(x float32) float32 {
	const minSquare = 1e-30
	if x*x < minSquare {
		return 0
	}
	return x
}
