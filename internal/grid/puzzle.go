package grid

import (
	"math/rand/v2"
	"slices"
)

// A Puzzle is a board on which every tile, including the blank, is labelled with its home cell.
// With these labels every goal looks the same, Tiles[cell] == cell, so a solver needs no separate goal.
type Puzzle struct {
	Shape
	Tiles []uint16 // Tiles[cell] is the home of the tile that is on cell
	Blank int      // the cell that the blank is on

	// Costs is nil unless the puzzle stands for a [General] whose tiles have costs. It is indexed by home, and
	// never modified. Only beam search uses it.
	Costs []int32
}

// Solved returns the solved puzzle of the given shape with the blank on blankHome.
func Solved(shape Shape, blankHome int) Puzzle {
	tiles := make([]uint16, shape.Cells())
	for cell := range tiles {
		tiles[cell] = uint16(cell)
	}
	return Puzzle{Shape: shape, Tiles: tiles, Blank: blankHome}
}

// BlankHome returns the cell that the blank occupies in the goal.
func (p *Puzzle) BlankHome() int { return int(p.Tiles[p.Blank]) }

// Clone returns a deep copy of p.
func (p *Puzzle) Clone() Puzzle { return Puzzle{p.Shape, slices.Clone(p.Tiles), p.Blank, p.Costs} }

// Move applies moves to p. They must be legal.
func (p *Puzzle) Move(moves ...Dir) {
	for _, d := range moves {
		p.SwapBlank(p.Blank + p.Offset(d))
	}
}

// SwapBlank swaps the blank with the tile on cell.
func (p *Puzzle) SwapBlank(cell int) {
	p.Tiles[p.Blank], p.Tiles[cell] = p.Tiles[cell], p.Tiles[p.Blank]
	p.Blank = cell
}

// IsSolved reports whether every tile is on its home cell.
func (p *Puzzle) IsSolved() bool {
	for cell, tile := range p.Tiles {
		if int(tile) != cell {
			return false
		}
	}
	return true
}

// IsSolvedBy reports whether all the moves are legal, and take p to its goal.
func (p *Puzzle) IsSolvedBy(moves []Dir) bool {
	replay := p.Clone()
	for _, d := range moves {
		next, ok := replay.Step(replay.Blank, d)
		if !ok {
			return false
		}
		replay.SwapBlank(next)
	}
	return replay.IsSolved()
}

// Solvable reports whether any sequence of moves solves p.
//
// A move swaps two tiles and takes the blank one step, so it flips both the parity of the permutation
// and the parity of the blank's distance from its home. The two parities are equal in the goal, and
// every board on which they are equal is reachable.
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

// Random returns a uniformly random solvable puzzle.
func Random(r *rand.Rand, shape Shape, blankHome int) Puzzle {
	p := Solved(shape, blankHome)
	for {
		r.Shuffle(len(p.Tiles), func(i, j int) { p.Tiles[i], p.Tiles[j] = p.Tiles[j], p.Tiles[i] })
		p.Blank = slices.Index(p.Tiles, uint16(blankHome))
		if p.Solvable() {
			return p
		}
	}
}

// Inverse returns the puzzle that starts at p's goal and has p as its goal.
// [Reverse] converts a solution of either puzzle into a solution of the other.
func (p *Puzzle) Inverse() Puzzle {
	tiles := make([]uint16, len(p.Tiles))
	for cell, tile := range p.Tiles {
		tiles[tile] = uint16(cell)
	}
	costs := p.CostsFor(len(tiles), func(home int) int { return int(p.Tiles[home]) })
	return Puzzle{p.Shape, tiles, p.BlankHome(), costs}
}

// CostsFor returns the costs for a puzzle of the given size that is made from p, or nil if p has none.
// homeInP returns the home in p of the tile that has a given home in the new puzzle.
func (p *Puzzle) CostsFor(cells int, homeInP func(home int) int) []int32 {
	if p.Costs == nil {
		return nil
	}
	costs := make([]int32, cells)
	for home := range costs {
		costs[home] = p.Costs[homeInP(home)]
	}
	return costs
}

// Crop returns the smallest rectangle of p that contains the blank and every misplaced tile, extended
// on each side by margin cells as far as the board allows. A side shorter than five cells is extended
// further. Every solution of the result is also a solution of p.
func (p *Puzzle) Crop(margin int) Puzzle {
	top, left := p.Blank/p.Cols, p.Blank%p.Cols
	bottom, right := top, left
	for cell, tile := range p.Tiles {
		if int(tile) != cell {
			top, bottom = min(top, cell/p.Cols), max(bottom, cell/p.Cols)
			left, right = min(left, cell%p.Cols), max(right, cell%p.Cols)
		}
	}
	var cropped Puzzle
	top, cropped.Rows = cropRange(top-margin, bottom+margin, p.Rows)
	left, cropped.Cols = cropRange(left-margin, right+margin, p.Cols)
	renumber := func(cell int) int { return (cell/p.Cols-top)*cropped.Cols + cell%p.Cols - left }
	cropped.Blank = renumber(p.Blank)
	cropped.Costs = p.CostsFor(cropped.Cells(), func(home int) int {
		return (top+home/cropped.Cols)*p.Cols + left + home%cropped.Cols
	})
	for row := range cropped.Rows {
		for _, tile := range p.Tiles[(top+row)*p.Cols+left:][:cropped.Cols] {
			cropped.Tiles = append(cropped.Tiles, uint16(renumber(int(tile))))
		}
	}
	return cropped
}

// cropRange clips the rows or columns from first to last, inclusive, to a board side of the given size,
// and extends the range if it is too short.
func cropRange(first, last, size int) (start, length int) {
	const minLength = 5 // on a narrower board, tiles have too little space to pass each other
	start, end := max(first, 0), min(last+1, size)
	length = min(max(end-start, minLength), size)
	return min(start, size-length), length
}

// ManhattanAndMisplaced returns the Manhattan distance of p and its number of misplaced tiles.
// Neither counts the blank.
func (p *Puzzle) ManhattanAndMisplaced() (distance, misplaced int) {
	for cell, tile := range p.Tiles {
		if int(tile) != cell && cell != p.Blank {
			distance += p.Distance(cell, int(tile))
			misplaced++
		}
	}
	return distance, misplaced
}

// ZobristKey returns the pseudorandom key of a tile on a cell. A table of keys would be too big for
// a large board, so the key is computed with the finaliser of SplitMix64.
func ZobristKey(tile uint16, cell int) uint64 {
	x := uint64(tile)<<16 | uint64(cell) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
