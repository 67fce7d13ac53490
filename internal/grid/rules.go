package grid

import (
	"iter"
	"slices"
	"sort"
)

// Open marks a cell of a goal that accepts any tile or the blank.
const Open = -1

// Rules describe a puzzle that may have tile costs, repeated tiles or a partial goal. Tiles are numbered
// from 1 without gaps, and 0 is the blank. A tile's homes are the cells on which the goal names it, so it
// may have none or several. Rules are immutable.
type Rules struct {
	Shape
	Goal   []int32 // the tile that each cell must hold, or Open
	Costs  []int32 // by tile, the cost of moving it; 0 for the blank
	Counts []int32 // by tile, how many the board has
	Named  []int32 // by tile, how many homes it has, which is at most its count

	runs [][]run // by tile, its homes in reading order
}

// A run is consecutive cells of one row.
type run struct{ row, first, last int }

// NewRules returns the rules with the given fields, of which it takes ownership.
func NewRules(shape Shape, goal, costs, counts []int32) *Rules {
	r := &Rules{shape, goal, costs, counts, make([]int32, len(counts)), make([][]run, len(counts))}
	for cell, tile := range goal {
		if tile == Open {
			continue
		}
		r.Named[tile]++
		if row, col := cell/shape.Cols, cell%shape.Cols; col > 0 && goal[cell-1] == tile {
			r.runs[tile][len(r.runs[tile])-1].last = col
		} else {
			r.runs[tile] = append(r.runs[tile], run{row, col, col})
		}
	}
	return r
}

// Equal reports whether r and other, either of which may be nil, are the same rules.
func (r *Rules) Equal(other *Rules) bool {
	if r == nil || other == nil {
		return r == other
	}
	return r.Shape == other.Shape && slices.Equal(r.Goal, other.Goal) && slices.Equal(r.Costs, other.Costs) &&
		slices.Equal(r.Counts, other.Counts)
}

// HasCosts reports whether moving some tile costs more than 1.
func (r *Rules) HasCosts() bool { return slices.Max(r.Costs) > 1 }

// HasOneWinner reports whether the tiles are distinct and the goal names them all.
func (r *Rules) HasOneWinner() bool {
	return len(r.Counts) == len(r.Goal) && !slices.Contains(r.Goal, Open)
}

// HasSurplus reports whether some copies of a tile do not have to reach a home.
func (r *Rules) HasSurplus(tile uint16) bool { return r.Named[tile] < r.Counts[tile] }

// Accepts reports whether the goal allows a tile on a cell.
func (r *Rules) Accepts(tile uint16, cell int) bool {
	return r.Goal[cell] == int32(tile) || r.Goal[cell] == Open
}

// Unfilled returns the number of cells that do not hold what the goal asks for. It is 0 for a board that wins.
func (r *Rules) Unfilled(tiles []uint16) (count int) {
	for cell, tile := range tiles {
		if !r.Accepts(tile, cell) {
			count++
		}
	}
	return count
}

// NearestHome returns the home that is nearest to a position, for a tile that has one.
func (r *Rules) NearestHome(tile uint16, row, col int) (homeRow, homeCol int) {
	runs, nearest := r.runs[tile], 2*MaxSide
	if len(runs) == 1 {
		return runs[0].row, min(max(col, runs[0].first), runs[0].last)
	}
	try := func(h run) (inReach bool) {
		c := min(max(col, h.first), h.last)
		if distance := Abs(h.row-row) + Abs(c-col); distance < nearest {
			homeRow, homeCol, nearest = h.row, c, distance
		}
		return Abs(h.row-row) < nearest
	}
	below := sort.Search(len(runs), func(i int) bool { return runs[i].row >= row })
	for i := below; i < len(runs) && try(runs[i]); {
		i++
	}
	for i := below - 1; i >= 0 && try(runs[i]); {
		i--
	}
	return homeRow, homeCol
}

// Term returns what a tile on a cell adds to [Rules.Manhattan]: its cost times the distance to its nearest
// home. If it has a surplus, it is not known which copies must move. Then each home counts as one move,
// and a copy that is on a home subtracts that again. A move changes a term by at most the tile's cost.
func (r *Rules) Term(tile uint16, cell int) int64 {
	cost := int64(r.Costs[tile])
	switch {
	case !r.HasSurplus(tile):
		row, col := cell/r.Cols, cell%r.Cols
		homeRow, homeCol := r.NearestHome(tile, row, col)
		return cost * int64(Abs(row-homeRow)+Abs(col-homeCol))
	case r.Goal[cell] == int32(tile):
		return -cost
	}
	return 0
}

// SurplusCost returns the cost of one move for each home of a tile that has a surplus, and 0 for any other.
func (r *Rules) SurplusCost(tile uint16) int64 {
	if !r.HasSurplus(tile) {
		return 0
	}
	return int64(r.Named[tile]) * int64(r.Costs[tile])
}

// Manhattan returns the weighted Manhattan distance of a board, which is a consistent lower bound on the
// cost of solving it. It is 0 only if every cell is right, except perhaps the blank's home.
func (r *Rules) Manhattan(tiles []uint16) (sum int64) {
	for cell, tile := range tiles {
		sum += r.Term(tile, cell)
	}
	for tile := range r.Counts {
		sum += r.SurplusCost(uint16(tile))
	}
	return sum
}

// BlankHome returns the cell on which the goal names the blank, or Open.
func (r *Rules) BlankHome() int {
	if r.Named[0] == 0 {
		return Open
	}
	return r.runs[0][0].row*r.Cols + r.runs[0][0].first
}

// Winners yields every board that wins, in one slice that it reuses. The first has the tiles that the goal
// leaves open in increasing order, and the blank after them.
func (r *Rules) Winners() iter.Seq[[]uint16] {
	return func(yield func([]uint16) bool) {
		var spare []int // The blank is len(r.Counts) here, so that it sorts last.
		for i := range r.Counts {
			tile := (i + 1) % len(r.Counts)
			for range r.Counts[tile] - r.Named[tile] {
				spare = append(spare, i+1)
			}
		}
		tiles := make([]uint16, len(r.Goal))
		for more := true; more; more = NextPermutation(spare) {
			rest := spare
			for cell, tile := range r.Goal {
				if tiles[cell] = uint16(tile); tile == Open {
					tiles[cell], rest = uint16(rest[0]%len(r.Counts)), rest[1:]
				}
			}
			if !yield(tiles) {
				return
			}
		}
	}
}

// NextPermutation rearranges items into their next distinct order, lexicographically. It returns false
// if they are in the last.
func NextPermutation(items []int) bool {
	i := len(items) - 2
	for i >= 0 && items[i] >= items[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(items) - 1
	for items[j] <= items[i] {
		j--
	}
	items[i], items[j] = items[j], items[i]
	slices.Reverse(items[i+1:])
	return true
}
