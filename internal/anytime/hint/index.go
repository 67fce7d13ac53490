package hint

import (
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// blockSize is the number of moves for each entry of a distanceIndex.
const blockSize = 256

// A distanceIndex records how far from the goal the boards at the end of a path can be. A move changes
// the Manhattan distance to the goal by one, so two boards whose distances differ by more than k are
// more than k moves apart.
//
// The index is built backwards from the goal. It thus stays valid when the start of the path changes,
// and a build that was interrupted can be continued. Its methods do not modify the slices that it
// shares with a copy.
type distanceIndex struct {
	// peaks[i] is the greatest distance of any board with at most (i+1)*blockSize moves remaining.
	peaks []int
	board grid.Puzzle // the board with covered() moves remaining; unused if that is 0
}

// covered returns the number of final moves that the index describes.
func (x *distanceIndex) covered() int { return len(x.peaks) * blockSize }

// allBelow reports whether every board with at most the given number of moves remaining is known to
// have a distance below limit. The number must be positive.
func (x *distanceIndex) allBelow(remaining, limit int) bool {
	return remaining <= x.covered() && x.peaks[(remaining-1)/blockSize] < limit
}

// extend adds all the whole blocks of path, which solves start. On error, it keeps those that it finished.
func (x *distanceIndex) extend(w *job.Worker, start grid.Puzzle, path []grid.Dir) error {
	if x.covered()+blockSize > len(path) {
		return nil
	}
	peak := 0
	if len(x.peaks) == 0 {
		x.board = grid.Solved(start.Shape, start.BlankHome())
	} else {
		x.board, peak = x.board.Clone(), x.peaks[len(x.peaks)-1]
	}
	x.peaks = slices.Clip(x.peaks)
	distance, _ := x.board.ManhattanAndMisplaced()
	for end := len(path) - x.covered(); end >= blockSize; end -= blockSize {
		for _, d := range slices.Backward(path[end-blockSize : end]) {
			distance += applyMove(&x.board, d.Opposite())
			peak = max(peak, distance)
		}
		x.peaks = append(x.peaks, peak)
		if err := w.Step(0, 0); err != nil {
			return err
		}
	}
	return nil
}

// truncate removes the blocks that are not within the last n moves of path, which it describes.
func (x *distanceIndex) truncate(path []grid.Dir, n int) {
	if n >= x.covered() {
		return
	}
	from := len(path) - x.covered()
	x.peaks = x.peaks[:n/blockSize]
	if len(x.peaks) > 0 {
		x.board = x.board.Clone()
		x.board.Move(path[from : len(path)-x.covered()]...)
	}
}
