package grid

import "slices"

// A Symmetry is one of the eight rotations and reflections of a board, numbered from 0 to 7. It is a
// set of three operations: the two flips are applied first, and then the transposition. The zero
// Symmetry is the identity.
type Symmetry uint8

const (
	flipRows Symmetry = 1 << iota // reverses the order of the rows
	flipCols                      // reverses the order of the columns
	// Transpose swaps rows with columns.
	Transpose

	numSymmetries
)

// Upright returns the symmetries that map s to an upright shape, which is one with no more columns
// than rows. There are eight for a square and four for any other shape.
func (s Shape) Upright() []Symmetry {
	var upright []Symmetry
	for sym := range numSymmetries {
		if image := sym.Shape(s); image.Rows >= image.Cols {
			upright = append(upright, sym)
		}
	}
	return upright
}

// Shape returns the image of s under sym.
func (sym Symmetry) Shape(s Shape) Shape {
	if sym&Transpose != 0 {
		return Shape{s.Cols, s.Rows}
	}
	return s
}

// Cell returns the image under sym of a cell of s.
func (sym Symmetry) Cell(s Shape, cell int) int {
	row, col := cell/s.Cols, cell%s.Cols
	if sym&flipRows != 0 {
		row = s.Rows - 1 - row
	}
	if sym&flipCols != 0 {
		col = s.Cols - 1 - col
	}
	if sym&Transpose != 0 {
		return col*s.Rows + row
	}
	return row*s.Cols + col
}

// Puzzle returns the image of p under sym. Both the tiles' positions and their homes are mapped.
func (sym Symmetry) Puzzle(p Puzzle) Puzzle {
	tiles := make([]uint16, len(p.Tiles))
	for cell, tile := range p.Tiles {
		tiles[sym.Cell(p.Shape, cell)] = uint16(sym.Cell(p.Shape, int(tile)))
	}
	costs := slices.Clone(p.Costs)
	for home, cost := range p.Costs {
		costs[sym.Cell(p.Shape, home)] = cost
	}
	return Puzzle{sym.Shape(p.Shape), tiles, sym.Cell(p.Shape, p.Blank), costs}
}

// Restore converts moves on a puzzle's image under sym, in place, into moves on the original puzzle.
func (sym Symmetry) Restore(moves []Dir) {
	for i, d := range moves {
		if sym&Transpose != 0 {
			d = [...]Dir{Up: Left, Left: Up, Right: Down, Down: Right}[d]
		}
		flip := flipCols
		if d == Up || d == Down {
			flip = flipRows
		}
		if sym&flip != 0 {
			d = d.Opposite()
		}
		moves[i] = d
	}
}

// Canonical returns the symmetry that makes s upright and maps blankHome to the lowest possible cell.
// Boards that are images of each other then have the same shape and the same home for the blank.
func (s Shape) Canonical(blankHome int) Symmetry {
	upright := s.Upright()
	best := upright[0]
	for _, sym := range upright {
		if sym.Cell(s, blankHome) < best.Cell(s, blankHome) {
			best = sym
		}
	}
	return best
}
