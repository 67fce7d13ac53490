package grid

// A Symmetry mirrors a board, and then perhaps transposes it. The zero Symmetry
// changes nothing, and the eight from there up are all that a rectangle has.
type Symmetry uint8

const (
	flipRows Symmetry = 1 << iota
	flipCols
	// Transpose swaps rows with columns.
	Transpose
)

// Upright returns the symmetries that leave s with no more columns than rows:
// eight for a square, otherwise four.
func (s Shape) Upright() []Symmetry {
	var upright []Symmetry
	for y := range 2 * Transpose {
		if image := y.Shape(s); image.Rows >= image.Cols {
			upright = append(upright, y)
		}
	}
	return upright
}

// Shape returns the image of s.
func (y Symmetry) Shape(s Shape) Shape {
	if y&Transpose != 0 {
		return Shape{s.Cols, s.Rows}
	}
	return s
}

// Cell returns the image of a cell of s.
func (y Symmetry) Cell(s Shape, cell int) int {
	row, col := cell/s.Cols, cell%s.Cols
	if y&flipRows != 0 {
		row = s.Rows - 1 - row
	}
	if y&flipCols != 0 {
		col = s.Cols - 1 - col
	}
	if y&Transpose != 0 {
		return col*s.Rows + row
	}
	return row*s.Cols + col
}

// Puzzle returns the image of p.
func (y Symmetry) Puzzle(p Puzzle) Puzzle {
	tiles := make([]uint16, len(p.Tiles))
	for cell, tile := range p.Tiles {
		tiles[y.Cell(p.Shape, cell)] = uint16(y.Cell(p.Shape, int(tile)))
	}
	return Puzzle{y.Shape(p.Shape), tiles, y.Cell(p.Shape, p.Blank)}
}

// Restore rewrites moves made on an image as moves on the original.
func (y Symmetry) Restore(moves []Dir) {
	for i, d := range moves {
		if y&Transpose != 0 {
			d = [...]Dir{Up: Left, Left: Up, Right: Down, Down: Right}[d]
		}
		if vertical := d == Up || d == Down; vertical && y&flipRows != 0 || !vertical && y&flipCols != 0 {
			d = d.Opposite()
		}
		moves[i] = d
	}
}

// Canonical returns the symmetry that stands s upright with the blank's home as
// early as can be. Boards that are images of each other get the same shape and home.
func (s Shape) Canonical(blankHome int) Symmetry {
	upright := s.Upright()
	best := upright[0]
	for _, y := range upright {
		if y.Cell(s, blankHome) < best.Cell(s, blankHome) {
			best = y
		}
	}
	return best
}
