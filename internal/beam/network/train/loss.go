package main

import (
	"math"
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/beam"
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// A moveTree is one step of a beam's search tree, together with the steps that follow it.
type moveTree struct {
	move       grid.Dir
	count      uint8   // how many times the move is made
	derivative float32 // of the loss, with respect to the change in score that the step causes
	children   []*moveTree
}

// lossDerivatives returns the recorded moves from the start board, annotated with the derivatives of
// the loss. It omits subtrees in which every derivative is zero.
//
// In each layer, the softmax of the negated scores is the network's predicted probability that each
// board is the one to follow. The target probabilities are computed backwards from the last layer,
// where the goal has probability 1. A board adds lambda times its target, plus 1-lambda times its
// prediction, to its parent's target. The loss is the cross-entropy between targets and predictions,
// so its derivative with respect to a board's score is the target minus the prediction.
//
// A board's score is the sum of the changes along its path, so a move's derivative is the sum over
// the board that it reaches and all of that board's descendants.
func lossDerivatives(recording *beam.Recording, lambda float64, r *rand.Rand) []*moveTree {
	type board struct {
		target      float64
		descendants float64 // the sum of the derivatives for their scores
		children    []*moveTree
	}
	var boards []board
	for depth := len(recording.Layers) - 1; depth >= 0; depth-- {
		layer := recording.Layers[depth]
		predictions := softmax(layer)
		if boards == nil {
			// The last layer holds only the goal, or is where the beam stalled. Either way, its
			// predictions are the best available targets.
			boards = make([]board, len(layer))
			for i, prediction := range predictions {
				boards[i].target = prediction
			}
		}
		parents := make([]board, 1)
		if depth > 0 {
			parents = make([]board, len(recording.Layers[depth-1]))
		}
		for i, step := range layer {
			if step.Move == 0 {
				continue
			}
			b, parent := boards[i], &parents[step.Parent]
			derivative := b.descendants + b.target - predictions[i]
			parent.target += lambda*b.target + (1-lambda)*predictions[i]
			parent.descendants += derivative
			if sampled := sparsify(derivative, r); sampled != 0 || b.children != nil {
				child := &moveTree{step.Move, step.Count, float32(sampled), b.children}
				parent.children = append(parent.children, child)
			}
		}
		boards = parents
	}
	if boards == nil {
		return nil
	}
	return boards[0].children
}

// sparsify randomly rounds a derivative of magnitude less than 1 to 0 or ±1, preserving its expected
// value. Most derivatives are tiny, so this avoids most of the work of backpropagation.
func sparsify(derivative float64, r *rand.Rand) float64 {
	switch magnitude := math.Abs(derivative); {
	case magnitude >= 1:
		return derivative
	case r.Float64() < magnitude:
		return math.Copysign(1, derivative)
	}
	return 0
}

// softmax returns the softmax of a layer's negated scores. Empty slots have probability 0.
func softmax(layer []beam.Step) []float64 {
	minScore := int64(math.MaxInt64)
	for _, step := range layer {
		if step.Move != 0 {
			minScore = min(minScore, step.Score)
		}
	}
	probabilities, sum := make([]float64, len(layer)), 0.0
	for i, step := range layer {
		if step.Move != 0 {
			probabilities[i] = math.Exp(float64(minScore-step.Score) / network.ScoreScale)
			sum += probabilities[i]
		}
	}
	for i := range probabilities {
		probabilities[i] /= sum
	}
	return probabilities
}
