package grid

import (
	"math/rand/v2"
	"slices"
)

// A Puzzle is a board on which each tile, the blank too, is named by the cell
// where it belongs. Every goal is then the same one: Tiles[cell] == cell.
type Puzzle struct {
	Shape
	Tiles []uint16
	Blank int // the cell that the blank is on
}

// Solved returns the solved puzzle whose blank belongs on blankHome.
func Solved(shape Shape, blankHome int) Puzzle {
	tiles := make([]uint16, shape.Cells())
	for cell := range tiles {
		tiles[cell] = uint16(cell)
	}
	return Puzzle{shape, tiles, blankHome}
}

// BlankHome returns the cell where the blank belongs.
func (p *Puzzle) BlankHome() int { return int(p.Tiles[p.Blank]) }

// Clone returns a copy that shares nothing with p.
func (p *Puzzle) Clone() Puzzle { return Puzzle{p.Shape, slices.Clone(p.Tiles), p.Blank} }

// Move makes moves, which must be legal.
func (p *Puzzle) Move(moves ...Dir) {
	for _, d := range moves {
		p.SwapBlank(p.Blank + p.Offset(d))
	}
}

// SwapBlank swaps the blank with the tile on a cell.
func (p *Puzzle) SwapBlank(cell int) {
	p.Tiles[p.Blank], p.Tiles[cell] = p.Tiles[cell], p.Tiles[p.Blank]
	p.Blank = cell
}

// IsSolved reports whether every tile is at home.
func (p *Puzzle) IsSolved() bool {
	for cell, tile := range p.Tiles {
		if int(tile) != cell {
			return false
		}
	}
	return true
}

// Solvable reports whether some moves solve p.
//
// A move swaps two cells and takes the blank one step, so it changes the parity
// of both the permutation and the blank's distance from home. They agree at the
// goal, and every board on which they agree can be reached.
func (p *Puzzle) Solvable() bool {
	tiles, swaps := slices.Clone(p.Tiles), 0
	for cell := range tiles {
		for home := tiles[cell]; int(home) != cell; home = tiles[cell] {
			tiles[cell], tiles[home] = tiles[home], home
			swaps++
		}
	}
	return (swaps+p.Distance(p.Blank, p.BlankHome()))%2 == 0
}

// Random returns a solvable puzzle, each as likely as any other.
func Random(r *rand.Rand, shape Shape, blankHome int) Puzzle {
	for p := Solved(shape, blankHome); ; {
		r.Shuffle(len(p.Tiles), func(i, j int) { p.Tiles[i], p.Tiles[j] = p.Tiles[j], p.Tiles[i] })
		if p.Blank = slices.Index(p.Tiles, uint16(blankHome)); p.Solvable() {
			return p
		}
	}
}

// Inverse returns the puzzle of going from p's goal to p. Its solutions, undone
// from last to first, are those of p.
func (p *Puzzle) Inverse() Puzzle {
	tiles := make([]uint16, len(p.Tiles))
	for cell, tile := range p.Tiles {
		tiles[tile] = uint16(cell)
	}
	return Puzzle{p.Shape, tiles, p.BlankHome()}
}

// Crop returns the smallest rectangle of p that has the blank and every tile that is not at home,
// with a margin round it where there is room. Its solutions are solutions of p.
func (p *Puzzle) Crop(margin int) Puzzle {
	// A narrower board leaves tiles no room to pass.
	const leastSide = 5
	top, left := p.Blank/p.Cols, p.Blank%p.Cols
	bottom, right := top, left
	for cell, tile := range p.Tiles {
		if int(tile) != cell {
			top, bottom = min(top, cell/p.Cols), max(bottom, cell/p.Cols)
			left, right = min(left, cell%p.Cols), max(right, cell%p.Cols)
		}
	}
	widen := func(first, last, lines int) (start, length int) {
		start = max(first-margin, 0)
		length = min(max(min(last+margin+1, lines)-start, leastSide), lines)
		return min(start, lines-length), length
	}
	var part Puzzle
	top, part.Rows = widen(top, bottom, p.Rows)
	left, part.Cols = widen(left, right, p.Cols)
	renumber := func(cell int) int { return (cell/p.Cols-top)*part.Cols + cell%p.Cols - left }
	part.Blank = renumber(p.Blank)
	for row := range part.Rows {
		for _, tile := range p.Tiles[(top+row)*p.Cols+left:][:part.Cols] {
			part.Tiles = append(part.Tiles, uint16(renumber(int(tile))))
		}
	}
	return part
}

// ManhattanAndMisplaced returns the Manhattan distance of p, and how many tiles are not at home.
func (p *Puzzle) ManhattanAndMisplaced() (distance, misplaced int) {
	for cell, tile := range p.Tiles {
		if int(tile) != cell && cell != p.Blank {
			distance += p.Distance(cell, int(tile))
			misplaced++
		}
	}
	return distance, misplaced
}
