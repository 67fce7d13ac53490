package npuzzle

import (
	"errors"
	"fmt"
	"math"

	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// This file readies a Heuristic for a search. A new kind of heuristic needs a case in
// checkHeuristic if it can be misused, and one in follow if it can be had for less than
// its whole estimate.

var errNilHeuristic = errors.New("the heuristic is nil")

// checkHeuristic returns the error that a solver gives if h cannot be used on b.
func checkHeuristic(h Heuristic, b *Board) error {
	switch h := h.(type) {
	case nil:
		return errNilHeuristic
	case HeuristicFunc:
		if h == nil {
			return errNilHeuristic
		}
	case Classic:
		if h != Blind && h != Misplaced && h != Manhattan && h != LinearConflict {
			const known = "the classic ones are blind, misplaced, manhattan and conflict"
			return fmt.Errorf("unknown heuristic %q: %s", string(h), known)
		}
	case *patternDB:
		return h.check(b)
	case weighted:
		if math.IsNaN(h.weight) || math.IsInf(h.weight, 0) || h.weight < 1 {
			return fmt.Errorf("the weight is %v, but must be finite and at least 1", h.weight)
		}
		return checkHeuristic(h.base, b)
	case *maximum:
		for _, part := range h.parts {
			if err := checkHeuristic(part, b); err != nil {
				return err
			}
		}
		for _, part := range h.flatten(nil) {
			if weigh(1e6, part.weights) > 1e6*mostWeightInMax {
				return fmt.Errorf("a part of Max may weigh at most %d; put a greater weight round the Max",
					mostWeightInMax)
			}
		}
	}
	return nil
}

// unweighted returns what lies under any weights above 1, and those weights, innermost first.
func unweighted(h Heuristic) (base Heuristic, weights []float64) {
	w, ok := h.(weighted)
	if !ok {
		return h, nil
	}
	base, weights = unweighted(w.base)
	if w.weight > 1 {
		weights = append(weights, w.weight)
	}
	return base, weights
}

// follow returns h in the form that keeps up with a board move by move, and whether h is
// known never to overestimate. It must have passed checkHeuristic.
func follow(h Heuristic, b *Board) (_ incremental.Heuristic, trusted bool) {
	switch h := h.(type) {
	case Classic:
		switch h {
		case Blind:
			return incremental.NewBlind(b.followed()), true
		case Misplaced:
			return incremental.NewMisplaced(b.followed()), true
		case Manhattan:
			return incremental.NewManhattan(b.followed()), true
		}
		return incremental.NewConflict(b.followed()), true
	case *patternDB:
		return incremental.NewPatterns(b.followed(), b.puzzle(), h.tables), true
	case *maximum:
		return h.follow(b)
	}
	return &afresh{h, b}, false
}

// mostWeightInMax keeps a weighted part's estimate within an int.
const mostWeightInMax = 1000

// A weightedPart is a heuristic that is neither weighted nor a maximum, with the weights that lie
// round it, innermost first.
type weightedPart struct {
	base    Heuristic
	weights []float64
}

// flatten lists the parts of a maximum that has some weights round it. A weight keeps the order of
// estimates, so it may as well go on each part.
func (m *maximum) flatten(outer []float64) (parts []weightedPart) {
	for _, h := range m.parts {
		base, weights := unweighted(h)
		weights = append(weights, outer...)
		if inner, ok := base.(*maximum); ok {
			parts = append(parts, inner.flatten(weights)...)
		} else {
			parts = append(parts, weightedPart{base, weights})
		}
	}
	return parts
}

func (m *maximum) follow(b *Board) (_ incremental.Heuristic, trusted bool) {
	var parts []incremental.Part
	trusted = true
	for _, p := range m.flatten(nil) {
		var part incremental.Part
		part.Heuristic, part.Additive = follow(p.base, b) // the package's own are both trusted and additive
		if len(p.weights) > 0 {
			part.Weigh = func(h int) int { return saturate(weigh(h, p.weights)) }
		}
		trusted = trusted && part.Additive && part.Weigh == nil
		parts = append(parts, part)
	}
	return incremental.NewMax(parts), trusted
}

// afresh follows a caller's heuristic, which can only be asked about a whole board.
type afresh struct {
	heuristic Heuristic
	board     *Board
}

// Start implements incremental.Heuristic.
func (a *afresh) Start() int { return max(a.heuristic.Estimate(a.board), 0) }

// After makes the move, asks, and takes the move back.
func (a *afresh) After(_ incremental.Slot, _ int, s incremental.Slide) int {
	a.board.moveBlank(s.From)
	h := a.heuristic.Estimate(a.board)
	a.board.moveBlank(s.To)
	return max(h, 0)
}

// followed returns a view of b that shares its tiles.
func (b *Board) followed() incremental.Board {
	homes := make([]uint16, len(b.cells))
	for tile, home := range b.goal.homes {
		homes[tile] = home.cell
	}
	return incremental.Board{Shape: b.goal.Shape, Tiles: b.cells, Homes: homes, Blank: 0}
}
