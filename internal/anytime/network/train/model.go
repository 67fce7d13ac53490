package main

import (
	"math"
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
)

type vector [network.Units]float32

func (v *vector) add(other *vector) {
	for unit := range v {
		v[unit] += other[unit]
	}
}

// weights are those of a network before rounding, or a gradient.
type weights [network.Rows]vector

func (w *weights) rounded() *network.Network {
	n := new(network.Network)
	for row := range w {
		for unit, weight := range w[row] {
			whole := int32(math.RoundToEven(float64(weight * network.WeightOne)))
			n.Rows[row][unit] = int16(min(max(whole, -network.MaxWeight), network.MaxWeight))
		}
	}
	return n
}

// A model is a network in training.
type model struct {
	factors []*factor
	weights *weights // the sums of the factors
	mean    *weights // of the latest weights, which is steadier than they are
	steps   int
}

// A parameter is trained by Adam with decoupled weight decay (Loshchilov and Hutter, "Decoupled
// weight decay regularization", 2019).
type parameter struct {
	value, slope  float32
	first, second float32 // moments of the slope
}

func newModel(r *rand.Rand) *model {
	m := &model{factors: newFactors(), weights: new(weights), mean: new(weights)}
	for _, f := range m.factors {
		for i := 1; i < len(f.parameters); i++ {
			f.parameters[i].value = float32(f.spread * r.NormFloat64())
		}
	}
	// The first beams go by distance and its squares, which is enough to solve small boards.
	own := m.factors[0]
	for term, weight := range []float32{0.2, 0, 1, 0.7} {
		own.parameters[own.of[network.WayRow][term]].value = weight
	}
	m.sumFactors()
	return m
}

// step moves the weights against the sum of some gradients, which it spoils.
func (m *model) step(gradients []*weights, rate float64) {
	sum := gradients[0]
	for _, other := range gradients[1:] {
		for row := range sum {
			sum[row].add(&other[row])
		}
	}
	m.steps++
	for _, f := range m.factors {
		for row := range sum {
			for unit, i := range &f.of[row] {
				if i != 0 {
					f.parameters[i].slope += sum[row][unit]
				}
			}
		}
		adam(f.parameters, f.rate*float32(rate), float64(m.steps))
	}
	m.sumFactors()
	newest := max(0.003, 10/float32(m.steps+9))
	for row := range m.mean {
		for unit, weight := range &m.weights[row] {
			m.mean[row][unit] += newest * (weight - m.mean[row][unit])
		}
	}
}

func adam(parameters []parameter, rate float32, steps float64) {
	const (
		firstMemory, secondMemory = 0.9, 0.998
		decay                     = 0.02
		// A parameter that few boards use must not take whole steps on so little evidence.
		leastSpread = 0.3
	)
	stride := rate / float32(1-math.Pow(firstMemory, steps))
	unbias := float32(1 / (1 - math.Pow(secondMemory, steps)))
	for i := range parameters {
		p := &parameters[i]
		p.first = flushed(firstMemory*p.first + (1-firstMemory)*p.slope)
		p.second = flushed(secondMemory*p.second + (1-secondMemory)*p.slope*p.slope)
		spread := float32(math.Sqrt(float64(p.second*unbias))) + leastSpread
		p.value -= rate*decay*p.value + stride*p.first/spread
		p.slope = 0
	}
}

func (m *model) sumFactors() {
	*m.weights = weights{}
	for _, f := range m.factors {
		for row := range m.weights {
			for unit, i := range &f.of[row] {
				m.weights[row][unit] += f.parameters[i].value
			}
		}
	}
}

// flushed returns 0 for a number so small that arithmetic on it would soon turn slow.
func flushed(x float32) float32 {
	if x*x < 1e-30 {
		return 0
	}
	return x
}
