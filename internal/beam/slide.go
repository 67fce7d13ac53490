package beam

import "github.com/npuzzle/npuzzle/internal/grid"

// A slide is a move from a given cell, with the cells that its score depends on.
type slide struct {
	from, to uint8 // of the tile; the blank goes the other way
	dir      grid.Dir
	axis     uint8 // 0 if the tile changes rows, 1 if columns

	// The tile's neighbours before and after, for each direction from Up. Where there
	// is none, this is the blank's cell, since the blank scores with no tile.
	before, after [4]uint8
}

// slides returns the moves from each cell, by direction.
func (r *ranking) slides() [][8]slide {
	slides := make([][8]slide, r.Cells())
	for to := range slides {
		for d := grid.Up; d <= grid.Down; d++ {
			from, ok := r.Step(to, d)
			if !ok {
				continue
			}
			s := slide{from: uint8(from), to: uint8(to), dir: d, axis: uint8(oneIf(d == grid.Left || d == grid.Right))}
			for side := grid.Up; side <= grid.Down; side++ {
				s.before[side-grid.Up], s.after[side-grid.Up] = s.to, s.to
				if cell, ok := r.Step(from, side); ok {
					s.before[side-grid.Up] = uint8(cell)
				}
				if cell, ok := r.Step(to, side); ok && cell != from {
					s.after[side-grid.Up] = uint8(cell)
				}
			}
			slides[to][d] = s
		}
	}
	return slides
}

// gain returns what a slide adds to the score of a board. It needs the board to be
// followed by MaxCells of anything, which spares every bounds check on it.
func (r *ranking) gain(board *[MaxCells]uint8, s *slide) score {
	tile := board[s.from]
	n := r.Cells()
	first := int(tile) * n
	places, pairs := r.places[first:first+n], r.pairs[first:first+n]
	rank := int(pairs[board[s.after[0]]].beside[0]) - int(pairs[board[s.before[0]]].beside[0]) +
		int(pairs[board[s.after[1]]].beside[1]) - int(pairs[board[s.before[1]]].beside[1]) +
		int(pairs[board[s.after[2]]].beside[2]) - int(pairs[board[s.before[2]]].beside[2]) +
		int(pairs[board[s.after[3]]].beside[3]) - int(pairs[board[s.before[3]]].beside[3])
	switch r.lines[tile][s.axis%2] {
	case r.lines[s.to][s.axis%2]:
		rank += r.conflicts(board, pairs, s.to, s.axis)
	case r.lines[s.from][s.axis%2]:
		rank -= r.conflicts(board, pairs, s.from, s.axis)
	}
	return places[s.to].score - places[s.from].score + score(rank)<<distanceBits
}

// conflicts returns what a tile with these pairs scores on a cell of its home row (axis 0) or column.
func (r *ranking) conflicts(board *[MaxCells]uint8, pairs []pair, cell, axis uint8) (rank int) {
	back, stride, length := grid.Left, 1, r.Cols
	if axis == 1 {
		back, stride, length = grid.Up, r.Cols, r.Rows
	}
	position := int(r.lines[cell][1-axis%2])
	other := uint8(int(cell) - position*stride)
	for i := range length {
		side := back - grid.Up
		if i > position {
			side = grid.Down - back
		}
		rank += int(pairs[board[other]].conflict[side%4])
		other += uint8(stride)
	}
	return rank
}
