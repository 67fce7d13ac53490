package npuzzle

import (
	"fmt"
	"math"
	"slices"
)

// This file has the heuristics that are built from other heuristics.

// Max returns a heuristic whose estimate is the highest of the given heuristics' estimates, or 0
// if there are none. If they are all admissible then so is it, and it is at least as accurate as
// each. A search evaluates each part as it would on its own, and reports a lower bound if it
// would under every part.
//
// A solver returns an error if it would for any part, or if a part has a weight above 1000.
// When Estimate is called directly, a nil part counts as 0.
func Max(hs ...Heuristic) Heuristic { return &maximum{slices.Clone(hs)} }

// maxWeightInMax keeps the estimate of a weighted part of a Max within an int.
const maxWeightInMax = 1000

type maximum struct{ parts []Heuristic }

func (m *maximum) Estimate(b *Board) int {
	highest := 0
	for _, h := range m.parts {
		if h != nil {
			highest = max(highest, h.Estimate(b))
		}
	}
	return highest
}

func (m *maximum) check(b *Board) error {
	for _, part := range m.parts {
		if err := checkHeuristic(part, b); err != nil {
			return err
		}
	}
	const sample = 1e6 // an estimate that is large enough for rounding not to matter
	for _, part := range m.flatten(nil) {
		if applyWeights(sample, part.weights) > sample*maxWeightInMax {
			return fmt.Errorf("a part of Max may have a weight of at most %d; apply a larger weight to the whole Max",
				maxWeightInMax)
		}
	}
	return nil
}

// A weightedPart is a heuristic that is neither Weighted nor a Max, and the weights that apply
// to it, innermost first.
type weightedPart struct {
	base    Heuristic
	weights []float64
}

// flatten lists the parts of m and of any Max nested in it, with the outer weights added to each.
// That gives the same estimates, because a weight does not change which part is the highest.
func (m *maximum) flatten(outer []float64) (parts []weightedPart) {
	for _, h := range m.parts {
		base, weights := splitWeights(h)
		weights = append(weights, outer...)
		if inner, ok := base.(*maximum); ok {
			parts = append(parts, inner.flatten(weights)...)
		} else {
			parts = append(parts, weightedPart{base, weights})
		}
	}
	return parts
}

// Weighted returns a heuristic whose estimate is h's, multiplied by w and rounded down. It makes
// a search faster and its solution longer: if h is admissible, the solution is at most w times as
// long as the shortest. There is no upper limit on w. With a very large weight, A* orders nodes by
// h alone, and uses g only to break ties.
//
// A solver returns an error if h is nil, or if w is below 1 or not finite. When Estimate is called
// directly, it returns 0 in those cases, and never more than half of the largest int.
func Weighted(h Heuristic, w float64) Heuristic { return weighted{h, w} }

type weighted struct {
	base   Heuristic
	weight float64
}

func (w weighted) Estimate(b *Board) int {
	if w.check(b) != nil {
		return 0
	}
	base, weights := splitWeights(w)
	return clampToInt(applyWeights(cost(max(base.Estimate(b), 0)), weights))
}

func (w weighted) check(b *Board) error {
	if math.IsNaN(w.weight) || math.IsInf(w.weight, 0) || w.weight < 1 {
		return fmt.Errorf("the weight is %v, but must be finite and at least 1", w.weight)
	}
	return checkHeuristic(w.base, b)
}

// splitWeights returns h without its weights, and the weights above 1, innermost first.
func splitWeights(h Heuristic) (base Heuristic, weights []float64) {
	w, ok := h.(weighted)
	if !ok {
		return h, nil
	}
	base, weights = splitWeights(w.base)
	if w.weight > 1 {
		weights = append(weights, w.weight)
	}
	return base, weights
}

// maxEstimate limits an estimate, so that adding the cost of a path to it cannot overflow.
const maxEstimate cost = math.MaxInt64 / 2

// applyWeights multiplies an estimate by each weight, and rounds down after each.
func applyWeights(estimate cost, weights []float64) cost {
	h := float64(estimate)
	for _, weight := range weights {
		h = math.Floor(h * weight)
	}
	if h >= float64(maxEstimate) {
		return maxEstimate
	}
	return cost(h)
}

// clampToInt converts an estimate to an int, limiting it to half of the largest int.
func clampToInt(c cost) int { return int(min(c, math.MaxInt/2)) }
