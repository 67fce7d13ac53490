package npuzzle

import (
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// This file connects a Heuristic to its incremental form, which computes a child's estimate from
// its parent's by looking only at the tile that moved. TestIncrementalValuesEqualEstimate checks
// that the two forms agree. A heuristic with no case in incrementalForm is evaluated in full.

// An evaluator computes a heuristic for the nodes of one search, whose board it reads.
type evaluator struct {
	board     *Board
	base      incremental.Heuristic  // the heuristic without its weights
	stateful  incremental.Stateful   // base, if it keeps state for each node
	tileCosts *incremental.CostTable // the table of base, if base is a sum over the tiles of a small board
	weights   []float64              // innermost first

	// admissible is set if base is known to be admissible, as this package's own heuristics are.
	admissible bool
}

// newEvaluator returns an evaluator for h, which must have passed checkHeuristic.
func newEvaluator(h Heuristic, b *Board) *evaluator {
	e := &evaluator{board: b}
	h, e.weights = splitWeights(h)
	e.base, e.admissible = incrementalForm(h, b)
	e.stateful, _ = e.base.(incremental.Stateful)
	if sum, ok := e.base.(*incremental.Sum); ok {
		e.tileCosts = sum.Table
	}
	return e
}

// evaluatorBytes returns the memory that an evaluator needs for the home and the position of each cell.
func evaluatorBytes(cells int) int64 { return 2 * job.SizeOf[uint16](cells) }

// start returns the unweighted estimate of the board before any move.
func (e *evaluator) start() int { return e.base.Start() }

// saveState stores what afterMove will need to know about the node that is on the board, given
// its parent and the cell where the parent had the blank. Most heuristics need nothing.
func (e *evaluator) saveState(w *job.Worker, id, parent nodeID, parentBlank int) error {
	if e.stateful == nil {
		return nil
	}
	move := incremental.Slide{From: e.board.blank, To: parentBlank}
	return e.stateful.Save(w, incremental.Slot(id), incremental.Slot(parent), move)
}

// afterMove returns the unweighted estimate that the board would have if the blank moved to an
// adjacent cell. The board is that of the node id, whose estimate is h.
func (e *evaluator) afterMove(id nodeID, h, cell int) int {
	move := incremental.Slide{From: cell, To: e.board.blank}
	if e.tileCosts != nil { // the same as the call below, but inlined
		return h + e.tileCosts.Change(e.board.cells[cell], move)
	}
	return e.base.After(incremental.Slot(id), h, move)
}

// weighted applies the heuristic's weights, if it has any, to an estimate.
func (e *evaluator) weighted(h int) cost { return applyWeights(h, e.weights) }

// unweightedSum returns the heuristic if it is Blind, Misplaced or Manhattan with no weight, and otherwise nil.
func (e *evaluator) unweightedSum() *incremental.Sum {
	if sum, ok := e.base.(*incremental.Sum); ok && len(e.weights) == 0 {
		return sum
	}
	return nil
}

// incrementalForm returns the incremental form of an unweighted heuristic on b, and whether the
// heuristic is known to be admissible.
func incrementalForm(h Heuristic, b *Board) (_ incremental.Heuristic, admissible bool) {
	switch h := h.(type) {
	case Classic:
		switch h {
		case Blind:
			return incremental.NewBlind(b.incrementalView()), true
		case Misplaced:
			return incremental.NewMisplaced(b.incrementalView()), true
		case Manhattan:
			return incremental.NewManhattan(b.incrementalView()), true
		}
		return incremental.NewConflict(b.incrementalView()), true
	case *patternDB:
		return incremental.NewPatterns(b.incrementalView(), b.puzzle(), h.tables), true
	case *maximum:
		return h.incrementalForm(b)
	}
	return &fullEvaluation{h, b}, false
}

func (m *maximum) incrementalForm(b *Board) (_ incremental.Heuristic, admissible bool) {
	var parts []incremental.Part
	admissible = true
	for _, p := range m.flatten(nil) {
		// This package's own heuristics are both admissible and additive, and a user's are neither.
		base, builtIn := incrementalForm(p.base, b)
		part := incremental.Part{Heuristic: base, Additive: builtIn}
		if len(p.weights) > 0 {
			part.Weigh = func(h int) int { return clampToInt(applyWeights(h, p.weights)) }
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
func (f *fullEvaluation) Start() int { return max(f.heuristic.Estimate(f.board), 0) }

// After implements incremental.Heuristic. It makes the move, calls Estimate, and undoes the move.
func (f *fullEvaluation) After(_ incremental.Slot, _ int, s incremental.Slide) int {
	f.board.moveBlank(s.From)
	h := f.heuristic.Estimate(f.board)
	f.board.moveBlank(s.To)
	return max(h, 0)
}

// incrementalView returns a view of b that shares its tiles, and so sees every move made on it.
func (b *Board) incrementalView() incremental.Board {
	homes := make([]uint16, len(b.cells))
	for tile, home := range b.goal.homes {
		homes[tile] = home.cell
	}
	return incremental.Board{Shape: b.goal.Shape, Tiles: b.cells, Homes: homes, Blank: 0}
}
