package main

import (
	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// addGradient adds the gradient of the loss for the lessons that follow a puzzle.
func (m *model) addGradient(gradient *weights, p grid.Puzzle, lessons []*lesson) {
	// A move changes the window of a cell if it is near either end. A window that several moves
	// in a row leave alone is worked out once, with their slopes added up.
	b := backward{weights: m.weights, gradient: gradient, puzzle: p,
		windows: network.WindowsOf(p.Shape, p.BlankHome()), owed: make([]float32, p.Cells())}
	b.visit(lessons)
	for cell := range b.owed {
		b.settle(cell)
	}
}

// A backward walks a tree of lessons with one puzzle.
type backward struct {
	weights, gradient *weights
	puzzle            grid.Puzzle
	windows           network.Windows
	rows              []int     // scratch
	owed              []float32 // by cell: the slope against its window, as that now stands
}

func (b *backward) visit(lessons []*lesson) {
	for _, l := range lessons {
		b.move(l.move, l.slope)
		b.visit(l.next)
		b.move(l.move.Opposite(), 0)
	}
}

// move makes a move. Its gain is the score after less the score before, so the first gets the
// slope and the second its negative.
func (b *backward) move(d grid.Dir, slope float32) {
	p := &b.puzzle
	to, from := p.Blank, p.Blank+p.Offset(d)
	first, last := min(to, from), max(to, from)
	for row := max(first/p.Cols-1, 0); row <= min(last/p.Cols+1, p.Rows-1); row++ {
		for col := max(first%p.Cols-1, 0); col <= min(last%p.Cols+1, p.Cols-1); col++ {
			cell := row*p.Cols + col
			b.owed[cell] -= slope
			b.settle(cell)
			b.owed[cell] = slope
		}
	}
	if slope != 0 {
		home := int(p.Tiles[from])
		before := network.WayTerms(home/p.Cols-from/p.Cols, home%p.Cols-from%p.Cols)
		after := network.WayTerms(home/p.Cols-to/p.Cols, home%p.Cols-to%p.Cols)
		for i := range after {
			b.gradient[network.WayRow][i] += slope * float32(after[i]-before[i])
		}
	}
	p.Move(d)
}

// settle adds the gradient of a cell's window, times what it is owed.
func (b *backward) settle(cell int) {
	if slope := b.owed[cell]; slope != 0 {
		b.rows = b.windows.Rows(b.rows[:0], &b.puzzle, cell)
		addWindow(b.gradient, b.weights, b.rows, slope)
	}
}
