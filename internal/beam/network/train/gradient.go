package main

import (
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// addGradient adds to gradient the gradient of the loss with respect to the weights, given the
// derivatives for the moves that start from p. It moves p's tiles as it works, and restores them.
func (m *model) addGradient(gradient *matrix, p grid.Puzzle, trees []*moveTree) {
	b := backpropagation{
		weights:  m.weights,
		gradient: gradient,
		puzzle:   p,
		windows:  network.NewWindows(p.Shape, p.BlankHome()),
		pending:  make([]float32, p.Cells()),
	}
	b.visit(trees)
	for cell := range b.pending {
		b.flush(cell)
	}
}

// A backpropagation is the state of a depth-first traversal of a moveTree.
//
// Backpropagating through a window is expensive, so it is deferred until a move is about to change
// that window. The derivatives that apply to the window's contents are summed in the meantime.
type backpropagation struct {
	weights, gradient *matrix
	puzzle            grid.Puzzle // the board at the current node
	windows           network.Windows
	pending           []float32 // by cell: the deferred derivative for its window's current score
	rows              []int     // a buffer that flush reuses
}

func (b *backpropagation) visit(trees []*moveTree) {
	for _, tree := range trees {
		for range tree.count {
			b.move(tree.move, tree.derivative)
		}
		b.visit(tree.children)
		for range tree.count {
			b.move(tree.move.Opposite(), 0)
		}
	}
}

// move makes a move and backpropagates its derivative. The move's change in score is the score after
// it minus the score before it, so the new windows receive the derivative and the old ones its negative.
func (b *backpropagation) move(d grid.Dir, derivative float32) {
	p := &b.puzzle
	to, from := p.Blank, p.Blank+p.Offset(d)

	// The move changes every window that contains either of the two cells.
	firstRow, firstCol := b.windows.Centre(min(to, from))
	lastRow, lastCol := b.windows.Centre(max(to, from))
	for row := max(firstRow-1, 0); row <= min(lastRow+1, p.Rows-1); row++ {
		for col := max(firstCol-1, 0); col <= min(lastCol+1, p.Cols-1); col++ {
			cell := row*p.Cols + col
			b.pending[cell] -= derivative
			b.flush(cell)
			b.pending[cell] = derivative
		}
	}

	// It also changes the moved tile's distance cost.
	if derivative != 0 {
		goal := int(p.Tiles[from])
		before := network.DistanceTerms(goal/p.Cols-from/p.Cols, goal%p.Cols-from%p.Cols)
		after := network.DistanceTerms(goal/p.Cols-to/p.Cols, goal%p.Cols-to%p.Cols)
		for i := range after {
			b.gradient[network.DistanceRow][i] += derivative * float32(after[i]-before[i])
		}
	}
	p.Move(d)
}

// flush backpropagates a cell's pending derivative through its window. It does not reset b.pending.
func (b *backpropagation) flush(cell int) {
	if derivative := b.pending[cell]; derivative != 0 {
		b.rows = b.windows.AppendRows(b.rows[:0], &b.puzzle, cell)
		addWindowGradient(b.gradient, b.weights, b.rows, derivative)
	}
}
