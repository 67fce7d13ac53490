package handmade

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// Weights say how a beam ranks boards; the lower score is the better. A step of
// Manhattan distance weighs 1. The program in the folder fit finds them.
type Weights [weightCount]float64

const (
	// A tile scores for its way home...
	misplaced     = iota // at all
	straightLine         // its length
	squared              // its length, squared
	squaredSteps         // its Manhattan distance, squared
	outsideLines         // in neither its home row nor its home column
	awayFromBlank        // how much of it leads away from the blank's home

	// ...times a factor, so that the board is finished from the far side inwards.
	remoteHome        // how far its home is from the blank's, from 0 to 1
	remoteHomeSquared //
	remoteLine        // the same for its home row or column, whichever is farther
	remoteCell        // the same for the cell that it is on
	edgeHome          // for each edge of the board that its home touches

	// Two tiles in their home line score if they are in the wrong order.
	conflict
	conflictOnEdge

	// Two tiles side by side score for how their homes lie.
	anyPair
	rightPair    // as they stand
	reversedPair // side by side, the other way round
	turnedPair   // side by side, at a right angle
	diagonalPair // corner to corner
	backwardPair // for each step that the one in front belongs behind
	distantPair  // for each step between them
	remotePair   // a factor, like remoteHome

	blankAway // the blank scores for its distance from home

	weightCount
)

// rankUnit is the rank for a weight of 1.
const rankUnit = 64

// A ranking is a set of Weights worked out for one shape and goal.
type ranking struct {
	grid.Shape
	blankHome int
	lines     [MaxCells][2]uint8 // each cell's row and column
	places    []int32            // by tile and cell: what it adds to the rank, less what the blank would
	pairs     []pair             // by tile and other tile
}

// A pair is what two tiles add to a board's rank.
type pair struct {
	beside   [4]int16 // with the other next to the first, for each direction from Up
	conflict [4]int16 // with the other anywhere that way in the first's home line
}

func newRanking(shape grid.Shape, blankHome int, w *Weights) *ranking {
	n := shape.Cells()
	r := &ranking{Shape: shape, blankHome: blankHome, places: make([]int32, n*n), pairs: make([]pair, n*n)}
	for cell := range n {
		r.lines[cell] = [2]uint8{uint8(cell / shape.Cols), uint8(cell % shape.Cols)}
	}
	for tile := range n {
		if tile == blankHome {
			continue
		}
		for other := range n {
			r.places[tile*n+other] = int32(rankUnit * r.rankPlace(w, tile, other))
			if other != blankHome && other < tile {
				r.rankPair(w, tile, other)
			}
		}
	}
	return r
}

// offset returns the rows and columns from one cell to another.
func (r *ranking) offset(from, to int) (rows, cols int) {
	return int(r.lines[to][0]) - int(r.lines[from][0]), int(r.lines[to][1]) - int(r.lines[from][1])
}

func (r *ranking) apart(a, b int) int {
	rows, cols := r.offset(a, b)
	return grid.Abs(rows) + grid.Abs(cols)
}

func (r *ranking) remoteness(cell int) float64 {
	return float64(r.apart(cell, r.blankHome)) / float64(r.Rows+r.Cols-2)
}

// onEdge returns 1 if a cell's row (axis 0) or column (axis 1) is an outer one.
func (r *ranking) onEdge(cell, axis int) float64 {
	line := int(r.lines[cell][axis])
	return oneIf(line == 0 || line == [2]int{r.Rows, r.Cols}[axis]-1)
}

func (r *ranking) rankPlace(w *Weights, tile, cell int) float64 {
	rows, cols := r.offset(cell, tile)
	steps, square := float64(r.apart(cell, tile)), float64(rows*rows+cols*cols)
	outward := max(r.apart(tile, r.blankHome)-r.apart(cell, r.blankHome), 0)
	way := steps + w[misplaced]*oneIf(steps > 0) + w[straightLine]*math.Sqrt(square) + w[squared]*square +
		w[squaredSteps]*steps*steps + w[outsideLines]*oneIf(rows*cols != 0) + w[awayFromBlank]*float64(outward)

	rows, cols = r.offset(tile, r.blankHome)
	home, line := r.remoteness(tile), float64(max(rows, -rows, cols, -cols))/float64(max(r.Rows, r.Cols)-1)
	factor := w[remoteHome]*home + w[remoteHomeSquared]*home*home + w[remoteLine]*line +
		w[remoteCell]*r.remoteness(cell) + w[edgeHome]*(r.onEdge(tile, 0)+r.onEdge(tile, 1))
	// Every cell but the blank's has a tile, so this comes to a score for the blank.
	return way*math.Exp(factor) - w[blankAway]*float64(r.apart(cell, r.blankHome))
}

func (r *ranking) rankPair(w *Weights, tile, other int) {
	n := r.Cells()
	factor := rankUnit * math.Exp(w[remotePair]*(r.remoteness(tile)+r.remoteness(other))/2)
	rows, cols := r.offset(tile, other)
	for d := grid.Up; d <= grid.Down; d++ {
		// How far the other's home lies in direction d, and to one side.
		ahead, aside, axis := rows, grid.Abs(cols), 1
		if d == grid.Left || d == grid.Right {
			ahead, aside, axis = cols, grid.Abs(rows), 0
		}
		if d == grid.Up || d == grid.Left {
			ahead = -ahead
		}
		beside := w[anyPair] + w[distantPair]*float64(grid.Abs(ahead)+aside) + w[backwardPair]*float64(max(-ahead, 0)) +
			w[rightPair]*oneIf(ahead == 1 && aside == 0) + w[reversedPair]*oneIf(ahead == -1 && aside == 0) +
			w[turnedPair]*oneIf(ahead == 0 && aside == 1) + w[diagonalPair]*oneIf(grid.Abs(ahead) == 1 && aside == 1)
		clash := oneIf(ahead < 0 && aside == 0) * (w[conflict] + w[conflictOnEdge]*r.onEdge(tile, axis))
		ours, theirs := &r.pairs[tile*n+other], &r.pairs[other*n+tile]
		ours.beside[d-grid.Up], ours.conflict[d-grid.Up] = clamp(factor*beside), clamp(factor*clash)
		theirs.beside[grid.Down-d], theirs.conflict[grid.Down-d] = clamp(factor*beside), clamp(factor*clash)
	}
}

// clamp matters only on very long boards.
func clamp(rank float64) int16 { return int16(min(max(rank, math.MinInt16), math.MaxInt16)) }

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
