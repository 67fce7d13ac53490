// Package rowbyrow solves a board of any size as a person would: it completes an outer row or
// column, and repeats on the smaller board that remains (Parberry, "A real-time algorithm for the
// (n²-1)-puzzle", 1995). The solution is found quickly, but is far from optimal.
//
// A line is a row or a column, and a tile's home is its cell in the goal.
//
// # Outline
//
//  1. Choose one of the two shorter sides, the one farther from the blank's home (this file).
//  2. Move the tiles of that line home one at a time, by routing the blank around each (route.go).
//     If two routes are equally short, take the one that moves other tiles towards their homes.
//  3. Place the last two tiles of the line together, using a small lookup table (corner.go).
//
// # Costs
//
// The solver always terminates, in time proportional to the number of moves. A random n by n board
// takes between 2n³ and 3n³ moves. The solver uses 9 bytes per cell and one per move. It does not
// reserve them from the job's memory budget, because the first solution must not fail for lack of
// memory.
package rowbyrow

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// minCells is the size of the 2x2 board, from which no further line can be removed.
const minCells = 4

// Solve appends a solution of p to moves, and returns the extended slice. The puzzle must be
// solvable, and is not modified.
func Solve(w *job.Worker, p grid.Puzzle, moves []grid.Dir) ([]grid.Dir, error) {
	moves, square, err := Shrink(w, p, minCells, moves)
	if err != nil {
		return nil, err
	}
	return solve2x2(square, moves), nil
}

// solve2x2 appends an optimal solution of a solvable 2x2 puzzle to moves.
//
// The twelve solvable boards form a single cycle, along which vertical and horizontal moves
// alternate. It is therefore enough to try both first moves at each length.
func solve2x2(p grid.Puzzle, moves []grid.Dir) []grid.Dir {
	horizontalMove := [...]grid.Dir{grid.Right, grid.Left} // by the blank's column
	verticalMove := [...]grid.Dir{grid.Down, grid.Up}      // by the blank's row
	for length := 0; ; length++ {
		for _, vertical := range []bool{true, false} {
			end, path := p.Clone(), moves
			for range length {
				d := horizontalMove[end.Blank%2]
				if vertical {
					d = verticalMove[end.Blank/2]
				}
				end.Move(d)
				path = append(path, d)
				vertical = !vertical
			}
			if end.IsSolved() {
				return path
			}
		}
	}
}

// Shrink completes outer lines of p until at most maxCells cells remain, or only a 2x2 square does.
// It returns moves with its own moves appended, and the unsolved rectangle as a new puzzle. It does
// not modify p.
func Shrink(w *job.Worker, p grid.Puzzle, maxCells int, moves []grid.Dir) ([]grid.Dir, grid.Puzzle, error) {
	b := newBoard(p, moves)
	origin := b.topLeft
	for b.unsolvedShape().Cells() > max(maxCells, minCells) {
		if err := b.completeLine(w, b.takeLine()); err != nil {
			return nil, p, err
		}
	}
	rest, corner := b.unsolvedPuzzle(), b.topLeft.minus(origin)
	rest.Costs = p.CostsFor(rest.Cells(), func(home int) int {
		return (int(corner.row)+home/rest.Cols)*p.Cols + int(corner.col) + home%rest.Cols
	})
	return b.moves, rest, nil
}

// A line is an outer row or column of the unsolved rectangle.
type line struct {
	start, end point    // the first and the last cell to be filled
	along      grid.Dir // from start to end
	inward     grid.Dir // from the line towards the rest of the rectangle
}

// takeLine removes the next line to be completed from the unsolved rectangle, and returns it. Of the
// two shorter sides, it picks the one farther from the blank's home. The line starts at the end that
// is nearer to the blank.
func (b *board) takeLine() line {
	l := line{start: b.topLeft, end: b.bottomRight}
	before, after := b.blankHome.minus(b.topLeft), b.bottomRight.minus(b.blankHome)
	shape := b.unsolvedShape()
	switch takeRow := shape.Rows >= shape.Cols; {
	case takeRow && before.row >= after.row: // the top row
		l.end.row, l.along, l.inward = b.topLeft.row, grid.Right, grid.Down
		b.topLeft.row++
	case takeRow: // the bottom row
		l.start.row, l.along, l.inward = b.bottomRight.row, grid.Right, grid.Up
		b.bottomRight.row--
	case before.col >= after.col: // the left column
		l.end.col, l.along, l.inward = b.topLeft.col, grid.Down, grid.Right
		b.topLeft.col++
	default: // the right column
		l.start.col, l.along, l.inward = b.bottomRight.col, grid.Down, grid.Left
		b.bottomRight.col--
	}
	fromStart, toEnd := b.blank.minus(l.start).dot(unit[l.along]), l.end.minus(b.blank).dot(unit[l.along])
	if fromStart > toEnd {
		l.start, l.end, l.along = l.end, l.start, l.along.Opposite()
	}
	return l
}

// completeLine moves every tile of a line home and locks it there.
func (b *board) completeLine(w *job.Worker, l line) error {
	for home := l.start; ; home = home.plus(unit[l.along]) {
		if err := w.Step(0, 0); err != nil {
			return err
		}
		if home.plus(unit[l.along]) == l.end {
			b.placeLastTwo(l)
			return nil
		}
		b.moveTile(home, home)
		b.locked[b.index(home)] = true
	}
}
