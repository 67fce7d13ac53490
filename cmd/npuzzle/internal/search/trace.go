package search

import (
	"fmt"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// This file records the first expansions of a textbook search, for --trace and --dot.

// DefaultOrder is the order in which the searches generate successors, unless they are given another.
var DefaultOrder = npuzzle.Moves{npuzzle.Up, npuzzle.Left, npuzzle.Right, npuzzle.Down}

// A Tracer logs and stores expansions. It follows one search at a time.
type Tracer struct {
	Algorithm Algorithm
	Order     npuzzle.Moves     // of the successors, or empty for the default
	Heuristic npuzzle.Heuristic // the one that the current search uses

	Log      func(text string) // receives the description of each logged expansion
	LogFirst int               // how many of each search's expansions to log

	KeepFirst int // how many of each search's expansions to append to Kept
	Kept      []npuzzle.Expansion
}

// Observe handles one expansion. Use it as a Solver's Trace function.
func (t *Tracer) Observe(e npuzzle.Expansion) {
	if e.Number <= int64(t.LogFirst) {
		t.Log(t.describe(e))
	}
	if e.Number <= int64(t.KeepFirst) {
		e.Board = e.Board.Clone() // the search reuses its board
		t.Kept = append(t.Kept, e)
	}
}

// describe returns a line for an expansion, followed by a line for each successor except its parent.
func (t *Tracer) describe(e npuzzle.Expansion) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%4d.  %s  %s  frontier=%d",
		e.Number, withoutGoal(e.Board), t.Algorithm.FormatCosts(e.G, e.H), e.Frontier)
	if t.Algorithm.IsIterative() {
		fmt.Fprintf(&text, " bound=%d", e.Bound)
	}
	if e.Parent > 0 {
		fmt.Fprintf(&text, "  (%v from %d)", e.Move, e.Parent)
	}
	text.WriteString("\n")
	order := t.Order
	if len(order) == 0 {
		order = DefaultOrder
	}
	for _, move := range order {
		child := e.Board.Clone()
		if cost := format.MoveAndCost(child, move); cost > 0 && move != e.Move.Opposite() {
			costs := t.Algorithm.FormatCosts(e.G+cost, t.Heuristic.Estimate(child))
			fmt.Fprintf(&text, "    %v  %s  %s\n", npuzzle.Moves{move}, withoutGoal(child), costs)
		}
	}
	return text.String()
}

// withoutGoal returns a board's one-line form, leaving out its goal and its costs.
func withoutGoal(b *npuzzle.Board) string {
	tiles, _, _ := strings.Cut(b.Line(), " -> ")
	tiles, _, _ = strings.Cut(tiles, " costs ")
	return tiles
}
