package npuzzle

import (
	"errors"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// This file connects a Heuristic to its incremental form, which computes a child's estimate from its
// parent's by looking only at what the move changes. The form of a Classic is made from the terms in
// heuristics.go. A heuristic with no case in incrementalForm is evaluated in full.

// An evaluator computes a heuristic for the nodes of one search, whose board it reads.
type evaluator struct {
	incremental.Heuristic // without its weights

	stateful incremental.Stateful // the same, if it keeps state for each node
	table    *incremental.Table   // its terms, if it is a sum over the tiles of a small board
	weights  []float64            // innermost first

	// admissible is set if the heuristic is known to be admissible without its weights, as this
	// package's own heuristics are.
	admissible bool
}

// newEvaluator returns an evaluator for h, which must have passed checkHeuristic.
func newEvaluator(h Heuristic, b *Board) (e evaluator) {
	h, e.weights = splitWeights(h)
	e.Heuristic, e.admissible = incrementalForm(h, b)
	e.stateful, _ = e.Heuristic.(incremental.Stateful)
	if sum, ok := e.Heuristic.(*incremental.TileSum); ok {
		e.table = sum.Table
	}
	return e
}

// evaluatorBytes returns the memory that an evaluator needs for the home and the position of each cell.
func evaluatorBytes(cells int) int64 { return 2 * job.SizeOf[uint16](cells) }

// weighted applies the heuristic's weights, if it has any, to an estimate.
func (e *evaluator) weighted(h cost) cost {
	if e.weights == nil {
		return h
	}
	return applyWeights(h, e.weights)
}

// incrementalForm returns the incremental form of an unweighted heuristic on b, and whether the
// heuristic is known to be admissible.
func incrementalForm(h Heuristic, b *Board) (_ incremental.Heuristic, admissible bool) {
	switch h := h.(type) {
	case Classic:
		return h.incrementalForm(b), true
	case *patternDB:
		return incremental.NewPatterns(b.cells, b.puzzle(), h.tables), true
	case *maximum:
		return h.incrementalForm(b)
	}
	return &fullEvaluation{h, b}, false
}

func (c Classic) incrementalForm(b *Board) incremental.Heuristic {
	tiles := incremental.NewTileSum(b.cells, c.estimate(b), func(tile uint16, cell int) cost {
		return c.tileTerm(b, tile, cell)
	})
	if c != LinearConflict {
		return tiles
	}
	homes := make([][2]uint8, len(b.goal.homes))
	for tile, home := range b.goal.homes {
		homes[tile] = [2]uint8{uint8(home.row), uint8(home.col)}
	}
	return &incremental.LineSum{
		TileSum: tiles, Shape: b.goal.Shape, Homes: homes,
		Row:    func(row int) cost { return rowConflicts(b, row) },
		Column: func(col int) cost { return columnConflicts(b, col) },
	}
}

func (m *maximum) incrementalForm(b *Board) (_ incremental.Heuristic, admissible bool) {
	var parts []incremental.Part
	admissible = true
	for _, p := range m.flatten(nil) {
		// This package's own heuristics are both admissible and additive, and a user's are neither.
		base, builtIn := incrementalForm(p.base, b)
		part := incremental.Part{Heuristic: base, Additive: builtIn}
		if len(p.weights) > 0 {
			part.Weigh = func(h cost) cost { return applyWeights(h, p.weights) }
		}
		admissible = admissible && builtIn && len(p.weights) == 0
		parts = append(parts, part)
	}
	return incremental.NewMax(parts), admissible
}

// A fullEvaluation adapts a user's heuristic, which can only estimate a whole board.
type fullEvaluation struct {
	heuristic Heuristic
	board     *Board
}

// Start implements incremental.Heuristic.
func (f *fullEvaluation) Start() cost {
	return min(cost(max(f.heuristic.Estimate(f.board), 0)), maxEstimate)
}

// After implements incremental.Heuristic. It makes the move, calls Estimate, and undoes the move.
func (f *fullEvaluation) After(_ incremental.Slot, _ cost, s incremental.Slide) cost {
	f.board.moveBlank(s.From)
	h := f.Start()
	f.board.moveBlank(s.To)
	return h
}

var errNilHeuristic = errors.New("the heuristic is nil")

// checkHeuristic returns an error if a search cannot use h on b.
func checkHeuristic(h Heuristic, b *Board) error {
	switch h := h.(type) {
	case nil:
		return errNilHeuristic
	case HeuristicFunc:
		if h == nil {
			return errNilHeuristic
		}
	case Classic:
		if !h.isKnown() {
			const known = "the classic ones are blind, misplaced, manhattan and conflict"
			return fmt.Errorf("unknown heuristic %q: %s", string(h), known)
		}
	case *patternDB:
		return h.check(b)
	case weighted:
		return h.check(b)
	case *maximum:
		return h.check(b)
	}
	return nil
}
