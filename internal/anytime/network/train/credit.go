package main

import (
	"math"
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/anytime/beam"
	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// A lesson is a move of the beam's tree, with the lessons that follow it.
type lesson struct {
	move  grid.Dir
	slope float32 // of the loss, against what the move adds to the score
	next  []*lesson
}

// lessonsOf returns the moves from the start that have something to teach.
//
// In each layer the scores give a belief: the softmax of their negatives. Credit says what it
// should have been. The goal has credit 1, and each board passes to its parent a mixture of its
// credit, by the share memory, and of its belief. The loss is the cross-entropy of the two, whose
// slope against a board's score is credit less belief.
//
// A score is the sum of the gains on the way to it, so a move's slope is the sum over all that
// descends from it. Most are tiny, and a fair sample stands in for those.
func lessonsOf(recording *beam.Recording, memory float64, r *rand.Rand) []*lesson {
	const alwaysKept = 1.0 // a slope
	type board struct {
		credit, slope float64
		next          []*lesson
	}
	var boards []board
	for depth := len(recording.Layers) - 1; depth >= 0; depth-- {
		layer := recording.Layers[depth]
		beliefs := softmax(layer)
		if boards == nil { // the goal, or where the beam stalled
			boards = make([]board, len(layer))
			for i, belief := range beliefs {
				boards[i].credit = belief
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
			slope := b.slope + b.credit - beliefs[i]
			parent.credit += memory*b.credit + (1-memory)*beliefs[i]
			parent.slope += slope
			switch size := math.Abs(slope); {
			case size >= alwaysKept:
			case r.Float64()*alwaysKept < size:
				slope = math.Copysign(alwaysKept, slope)
			default:
				slope = 0
			}
			if slope != 0 || b.next != nil {
				parent.next = append(parent.next, &lesson{step.Move, float32(slope), b.next})
			}
		}
		boards = parents
	}
	if boards == nil {
		return nil
	}
	return boards[0].next
}

func softmax(layer []beam.Step) []float64 {
	least := int64(math.MaxInt64)
	for _, step := range layer {
		if step.Move != 0 {
			least = min(least, step.Score)
		}
	}
	beliefs, sum := make([]float64, len(layer)), 0.0
	for i, step := range layer {
		if step.Move != 0 {
			beliefs[i] = math.Exp(float64(least-step.Score) / network.ScoreOne)
			sum += beliefs[i]
		}
	}
	for i := range beliefs {
		beliefs[i] /= sum
	}
	return beliefs
}
