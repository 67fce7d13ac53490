// Package greedy gives a large board a head start: it sends the blank to and fro so
// that most moves carry a tile towards its home.
//
// Placing tiles one at a time costs about three moves for each step that a tile is
// from home. But between two cells the blank has a great many shortest routes, and
// while most tiles are far from home, the best of them gains a step with nearly
// every move. Drift follows such routes between random cells until they stop paying.
//
// # Outline
//
//  1. Pick a waypoint well away from the blank.
//  2. Find the best shortest route there, by dynamic programming over the rectangle between.
//  3. Follow it, and repeat. In the end, take back the moves since the last real gain.
//
// # Costs
//
// A route of k moves takes up to k²/4 steps to find. It needs 8 bytes a cell, and one
// for each move.
package greedy

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// An offset is the rows and columns from a tile to its home.
type offset [2]int16

// A field is a board seen as the offset of the tile on each cell.
type field struct {
	grid.Shape
	offsets []offset
	blank   int
	gains   []int32 // the best to each cell of a route's rectangle
}

// leastGain is the steps that a move must gain, on average, to beat placing tiles.
const leastGain = 0.25

// Run moves p until that stops paying, or its Manhattan distance is low enough. It returns the
// moves that it made, even beside the worker's error, so it may be run as a stage with a deadline.
func Run(w *job.Worker, p *grid.Puzzle, r *rand.Rand, enough func(distance int) bool) (_ []grid.Dir, err error) {
	f := &field{p.Shape, make([]offset, p.Cells()), p.Blank, make([]int32, p.Cells())}
	for cell, tile := range p.Tiles {
		f.offsets[cell] = offset{int16(int(tile)/p.Cols - cell/p.Cols), int16(int(tile)%p.Cols - cell%p.Cols)}
	}
	// Give up once two moves a cell have brought nothing, and take them back.
	var moves []grid.Dir
	bestLength := 0
	worth, best := 0.0, 0.0
	distance, _ := p.ManhattanAndMisplaced()
	for len(moves)-bestLength < 2*p.Cells() && err == nil && !enough(distance) {
		made := len(moves)
		moves = f.route(f.waypoint(r), moves)
		gain := f.follow(moves[made:])
		distance -= gain
		worth += float64(gain) - leastGain*float64(len(moves)-made)
		if worth > best {
			best, bestLength = worth, len(moves)
		}
		err = w.Step(0, 0)
	}
	p.Move(moves[:bestLength]...)
	return moves[:bestLength], err
}

// waypoint picks a cell well away from the blank in both directions, since a thin
// rectangle leaves no choice of route. It favours the edges, which few routes cross.
func (f *field) waypoint(r *rand.Rand) int {
	pick := func(size, blank int) int {
		for {
			line := max(0, min(size-1, r.IntN(size+size/4*2)-size/4))
			if grid.Abs(line-blank) >= max(1, size/3) {
				return line
			}
		}
	}
	return pick(f.Rows, f.blank/f.Cols)*f.Cols + pick(f.Cols, f.blank%f.Cols)
}

// route appends the shortest route to a cell that does most for the tiles, the
// farthest from home above all. No such route meets a tile twice, so each move's
// gain stands alone, and one pass over the rectangle between finds the best.
func (f *field) route(to int, moves []grid.Dir) []grid.Dir {
	rows, vertical, down := heading(to/f.Cols-f.blank/f.Cols, grid.Down)
	cols, sideways, right := heading(to%f.Cols-f.blank%f.Cols, grid.Right)
	bonus := int32(f.Rows+f.Cols) / 24 // for any step homewards
	gain := func(ahead int16, sign int) int32 {
		behind := int32(ahead) * int32(-sign)
		return behind + bonus&(-behind>>31)
	}
	const unreachable = math.MinInt32 / 2
	width := cols + 1
	for row := range rows + 1 {
		cell, best := f.blank+row*down*f.Cols, int32(unreachable)
		gains := f.gains[row*width:][:width]
		above := f.gains[max(row-1, 0)*width:][:width]
		for col := range gains {
			w := f.offsets[cell+col*right]
			best += gain(w[1], right)
			if row > 0 {
				best = max(best, above[col]+gain(w[0], down))
			} else if col == 0 {
				best = 0
			}
			gains[col] = best
		}
	}
	first := len(moves)
	for row, col := rows, cols; row+col > 0; {
		at, w := row*width+col, f.offsets[f.blank+row*down*f.Cols+col*right]
		if col > 0 && f.gains[at] == f.gains[at-1]+gain(w[1], right) {
			moves, col = append(moves, sideways), col-1
		} else {
			moves, row = append(moves, vertical), row-1
		}
	}
	slices.Reverse(moves[first:])
	return moves
}

// heading splits a signed distance along a direction into its length, its direction and its sign.
func heading(distance int, forward grid.Dir) (length int, d grid.Dir, sign int) {
	if distance < 0 {
		return -distance, forward.Opposite(), -1
	}
	return distance, forward, 1
}

var steps = [...]offset{grid.Up: {-1, 0}, grid.Left: {0, -1}, grid.Right: {0, 1}, grid.Down: {1, 0}}

// follow makes moves, and returns by how much they lowered the Manhattan distance.
func (f *field) follow(moves []grid.Dir) (gain int) {
	for _, d := range moves {
		next := f.blank + f.Offset(d)
		w, step := f.offsets[next], steps[d]
		f.offsets[f.blank], f.blank = offset{w[0] + step[0], w[1] + step[1]}, next
		gain--
		if w[0]*step[0]+w[1]*step[1] < 0 {
			gain += 2
		}
	}
	return gain
}
