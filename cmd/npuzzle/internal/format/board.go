package format

import (
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle"
)

// This file answers questions about boards that are not plain.

// HasCosts reports whether some tile of b costs more than 1.
func HasCosts(b *npuzzle.Board) bool {
	rows, cols := b.Size()
	for cell := range rows * cols {
		if b.Cost(b.At(cell/cols, cell%cols)) > 1 {
			return true
		}
	}
	return false
}

// IsPartial reports whether the goal of b has open cells.
func IsPartial(b *npuzzle.Board) bool { return strings.Contains(b.Line(), "*") }

// IsPlain reports whether b has no costs, repeated tiles or open cells.
func IsPlain(b *npuzzle.Board) bool {
	tiles := slices.Sorted(slices.Values(slices.Concat(b.Rows()...)))
	return !HasCosts(b) && !IsPartial(b) && len(slices.Compact(tiles)) == len(tiles)
}

// LargestTile returns the highest number of a tile of b.
func LargestTile(b *npuzzle.Board) int { return slices.Max(slices.Concat(b.Rows()...)) }

// MoveAndCost makes the move m on b, and returns its cost. That is 0 if it is illegal.
func MoveAndCost(b *npuzzle.Board, m npuzzle.Move) int {
	row, col := b.Find(0)
	b.Move(m)
	return b.Cost(b.At(row, col))
}

// CostOf returns the cost of moves that are legal on b, which is not modified.
func CostOf(b *npuzzle.Board, moves npuzzle.Moves) (cost int64) {
	b = b.Clone()
	for _, m := range moves {
		cost += int64(MoveAndCost(b, m))
	}
	return cost
}

// CostField returns the value of a record's field for a cost, which is nil unless b has costs.
func CostField(b *npuzzle.Board, cost int64) *int64 {
	if !HasCosts(b) {
		return nil
	}
	return &cost
}
