// Package handmade scores boards for the beam by features that were chosen by hand: squared
// distances, conflicts, and how the homes of neighbours lie.
//
// It is for processors on which package network has no assembly. There it is some twenty times as
// quick, which more than makes up for its worse judgement while the network's beam would be narrow.
//
// A [Scorer] has a table by tile and cell, and one by pair of tiles (ranking.go), so it takes 20
// bytes for each pair of cells. A move reads eight pairs, and a line if it may change a conflict.
package handmade

import (
	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// MaxCells is the size of the largest board. Beyond it the network does as well.
const MaxCells = 144

// A Scorer is a set of Weights worked out for one shape and goal. It is safe for concurrent use.
type Scorer struct {
	*ranking
	layout network.Layout
	cells  []uint8 // by place
	steps  []uint8 // by way: what it adds to the tile's cell, modulo 256
}

// Bytes returns about how much memory a Scorer takes.
func Bytes(shape grid.Shape) int64 { return int64(20 * shape.Cells() * shape.Cells()) }

// NewScorer returns a scorer for puzzles whose blank has a home.
func (w *Weights) NewScorer(layout network.Layout, blankHome int) *Scorer {
	s := &Scorer{
		ranking: newRanking(layout.Shape, blankHome, w),
		layout:  layout,
		cells:   make([]uint8, layout.Places+layout.Margin),
		steps:   make([]uint8, layout.Ways),
	}
	for cell := range s.Cells() {
		s.cells[layout.Place(cell)] = uint8(cell)
	}
	for rows := 1 - s.Rows; rows < s.Rows; rows++ {
		for cols := 1 - s.Cols; cols < s.Cols; cols++ {
			s.steps[layout.Way(rows, cols)] = uint8(rows*s.Cols + cols)
		}
	}
	return s
}

// tileOn returns the home of the tile on a place. A wall counts as the blank, which scores with no tile.
func (s *Scorer) tileOn(board []network.Way, place int) uint8 {
	if board[place] <= network.Blank {
		return uint8(s.blankHome)
	}
	return s.cells[place] + s.steps[board[place]]
}

// Gains sets what each of some legal moves adds to the score, in the network's units.
func (s *Scorer) Gains(board []network.Way, blank int, moves grid.Dirs, gains *network.Gains) {
	const scale = network.ScoreOne / 8 / rankUnit
	n, steps := s.Cells(), &s.layout.PlaceStep
	for d := range moves.All {
		from := blank + steps[d]
		tile := int(s.tileOn(board, from))
		places, pairs := s.places[tile*n:][:n], s.pairs[tile*n:][:n]
		rank := places[s.cells[blank]] - places[s.cells[from]]
		// The tile is among the blank's neighbours, but scores nothing with itself.
		for side := grid.Up; side <= grid.Down; side++ {
			rank += int32(pairs[s.tileOn(board, blank+steps[side])].beside[side-grid.Up])
			rank -= int32(pairs[s.tileOn(board, from+steps[side])].beside[side-grid.Up])
		}
		axis, along := 0, grid.Right // the tile changes rows
		if d == grid.Left || d == grid.Right {
			axis, along = 1, grid.Down
		}
		switch s.lines[tile][axis] {
		case s.lines[s.cells[blank]][axis]:
			rank += s.conflicts(board, pairs, blank, along)
		case s.lines[s.cells[from]][axis]:
			rank -= s.conflicts(board, pairs, from, along)
		}
		gains[d] = rank * scale
	}
}

// conflicts returns what a tile with these pairs scores on a place of its home line.
func (s *Scorer) conflicts(board []network.Way, pairs []pair, place int, along grid.Dir) (rank int32) {
	for _, side := range [...]grid.Dir{along, along.Opposite()} {
		step := s.layout.PlaceStep[side]
		for other := place + step; board[other] != network.Wall; other += step {
			rank += int32(pairs[s.tileOn(board, other)].conflict[side-grid.Up])
		}
	}
	return rank
}
