package deal

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/conflict"
)

// These limits decide which kind of walk is tried. Changing any of them changes the puzzles that seeds
// give, so they are deliberately independent of the solver's own limits.
const (
	// A random walk of up to maxRandomLength moves is often a shortest path, and is quick to check.
	maxRandomLength = 32
	maxRandomWalks  = 40

	// Solving optimally is fast at any length on up to smallBoardCells cells. On up to
	// mediumBoardCells cells, it is fast up to maxMediumLength moves. Larger boards have no pattern
	// databases, and beyond maxLargeLength moves a search is unlikely to finish.
	smallBoardCells  = 16
	mediumBoardCells = 25
	maxMediumLength  = 64
	maxLargeLength   = 80
)

// dealByWalking returns a puzzle at distance length from g, on a board that is too large to enumerate.
// It tries the three methods in the package comment.
func (d *Dealer) dealByWalking(w *job.Worker, g goal, r *rand.Rand, length int) (grid.Puzzle, error) {
	walk, err := newWalker(w, g, r, length)
	if err != nil {
		return grid.Puzzle{}, err
	}

	if length <= maxRandomLength {
		for range maxRandomWalks {
			walk.walkRandomly()
			if order, err := d.compareDistance(w, walk); order == 0 || err != nil {
				return walk.puzzle, err
			}
		}
	}

	if isSlowToSolve(g.shape, length) {
		if found, err := walk.walkUphill(); found || err != nil {
			return walk.puzzle, err
		}
	}

	// The Manhattan distance is about three quarters of the true distance, and has the same parity.
	target, minTarget := length-length/8*2, 2-length%2
	for {
		found, err := walk.walkToManhattan(target)
		order := 1 // a target that the walk cannot reach is too high
		if found {
			order, err = d.compareDistance(w, walk)
		}
		if order == 0 || err != nil {
			return walk.puzzle, err
		}
		target = min(max(target-2*order, minTarget), length)
	}
}

// isSlowToSolve reports whether it is worth trying to avoid an optimal search of this length.
func isSlowToSolve(shape grid.Shape, length int) bool {
	if shape.Cells() > mediumBoardCells {
		return true
	}
	return shape.Cells() > smallBoardCells && length > maxMediumLength
}

// isImpracticalToSolve reports whether an optimal search of this length is no more likely to finish
// than the search for an uphill walk. That is not so on narrow boards.
func isImpracticalToSolve(shape grid.Shape, length int) bool {
	const maxNarrowSide = 3
	isNarrow := min(shape.Rows, shape.Cols) <= maxNarrowSide
	return shape.Cells() > mediumBoardCells && !isNarrow && length > maxLargeLength
}

// compareDistance returns -1, 0 or +1 according to whether the distance of the walker's puzzle from
// the goal is less than, equal to or greater than the requested length.
func (d *Dealer) compareDistance(w *job.Worker, walk *walker) (order int, err error) {
	options := job.Options{Bound: walk.length % 2, MaxLength: walk.length}
	result, err := w.RunSubjob(options, func(w *job.Worker) error {
		w.Job.Offer(walk.solution())
		return d.engine.Solve(w, walk.puzzle)
	})
	return cmp.Compare(result.Bound, walk.length), err
}

// A walker makes random walks from the goal, in which no move undoes the previous one. Each of its
// walk methods starts again from the goal.
type walker struct {
	worker *job.Worker
	random *rand.Rand
	length int // the requested distance from the goal

	puzzle    grid.Puzzle // the end of the walk
	moveTable grid.MoveTable
	path      []grid.Dir // the moves from the goal to puzzle
}

func newWalker(w *job.Worker, g goal, r *rand.Rand, length int) (*walker, error) {
	if err := w.Reserve(walkerBytes(g.shape.Cells())); err != nil {
		return nil, err
	}
	path, err := job.Make[grid.Dir](w, maxRandomLength)
	if err != nil {
		return nil, err
	}
	return &walker{
		worker:    w,
		random:    r,
		length:    length,
		puzzle:    grid.Solved(g.shape, g.blankHome),
		moveTable: g.shape.MoveTable(),
		path:      path[:0],
	}, nil
}

// walkerBytes returns the memory that packages grid and incremental allocate on behalf of a walker,
// which uses two heuristics.
func walkerBytes(cells int) int64 {
	puzzle, moveTable := job.SizeOf[uint16](cells), job.SizeOf[grid.Dirs](cells)
	goalCells, coordinates := job.SizeOf[uint16](cells), job.SizeOf[[2]uint8](cells)
	return puzzle + moveTable + 2*(goalCells+coordinates)
}

// walkRandomly makes a random walk of the requested length, which must not exceed maxRandomLength.
func (w *walker) walkRandomly() {
	w.backtrackTo(0)
	for len(w.path) < w.length {
		w.move(w.randomMove(w.nextMoves()))
	}
}

// walkUphill looks for a walk of the requested length in which every move increases the linear
// conflict heuristic, and reports whether it found one. It gives up after a fixed number of steps,
// unless the alternative of an optimal search is impractical.
func (w *walker) walkUphill() (found bool, err error) {
	const baseSteps, stepsPerMove = 2_000_000, 100
	mayGiveUp := !isImpracticalToSolve(w.puzzle.Shape, w.length)
	w.backtrackTo(0)
	change := conflict.New(w.puzzle).Change
	for stepsLeft := baseSteps + stepsPerMove*int64(w.length); len(w.path) < w.length; stepsLeft-- {
		if err := w.prepareMove(); err != nil {
			return false, err
		}
		if mayGiveUp && stepsLeft <= 0 {
			return false, nil
		}
		if moves := w.uphillMoves(change); moves != 0 {
			w.move(w.randomMove(moves))
		} else {
			w.leaveDeadEnd()
		}
	}
	return true, nil
}

// leaveDeadEnd undoes a random number of moves. The number starts at 2 and keeps doubling with
// probability 2/5, so it is usually small but occasionally very large.
func (w *walker) leaveDeadEnd() {
	undo := 2
	for undo < len(w.path) && w.random.IntN(5) < 2 {
		undo *= 2
	}
	w.backtrackTo(max(len(w.path)-undo, 0))
}

// walkToManhattan looks for a walk of at least the requested length that ends at the target Manhattan
// distance, and reports whether it found one. Its schedule is for the distance to grow linearly and
// reach the target at the requested length. It prefers uphill moves when it is behind schedule and
// downhill moves when it is above the target, and otherwise moves at random.
func (w *walker) walkToManhattan(target int) (found bool, err error) {
	const maxLengthFactor = 20 // it gives up at this multiple of the requested length
	w.backtrackTo(0)
	manhattan := conflict.New(w.puzzle).ManhattanChange
	for distance := 0; len(w.path) < w.length || distance != target; {
		if err := w.prepareMove(); err != nil {
			return false, err
		}
		if len(w.path)/maxLengthFactor >= w.length {
			return false, nil
		}
		moves, uphill := w.nextMoves(), w.uphillMoves(manhattan)
		scheduled := int64(target) * int64(min(len(w.path), w.length)) / int64(w.length)
		switch {
		case int64(distance) < scheduled && uphill != 0:
			moves = uphill
		case distance > target && uphill != moves:
			moves &^= uphill
		}
		move := w.randomMove(moves)
		distance += w.heuristicChange(manhattan, move)
		w.move(move)
	}
	return true, nil
}

// nextMoves returns the legal moves that do not undo the previous one.
func (w *walker) nextMoves() grid.Dirs {
	last := grid.Dir(0)
	if len(w.path) > 0 {
		last = w.path[len(w.path)-1]
	}
	return w.moveTable.MovesAfter(w.puzzle.Blank, last)
}

// A changeFunc returns what a heuristic would gain if the tile on cell slid to the blank.
type changeFunc func(cell, blank int) int

// uphillMoves returns those of nextMoves that increase h.
func (w *walker) uphillMoves(h changeFunc) (moves grid.Dirs) {
	for move := range w.nextMoves().All {
		if w.heuristicChange(h, move) > 0 {
			moves |= 1 << move
		}
	}
	return moves
}

// heuristicChange returns the amount by which move would change h, which is +1 or -1.
func (w *walker) heuristicChange(h changeFunc, move grid.Dir) int {
	blank := w.puzzle.Blank
	return h(w.moveTable.To(blank, move), blank)
}

// randomMove returns a uniformly random element of moves, which must not be empty.
func (w *walker) randomMove(moves grid.Dirs) grid.Dir {
	for range w.random.IntN(moves.Len()) {
		moves = moves.Rest()
	}
	return moves.First()
}

// prepareMove makes space in the path for one more move, and returns an error if the job has stopped.
func (w *walker) prepareMove() (err error) {
	if w.path, err = job.Grow(w.worker, w.path, 1); err != nil {
		return err
	}
	return w.worker.Step(1, 1)
}

func (w *walker) move(move grid.Dir) {
	w.puzzle.Move(move)
	w.path = append(w.path, move)
}

// backtrackTo undoes all but the first n moves.
func (w *walker) backtrackTo(n int) {
	if p := &w.puzzle; n == 0 && len(w.path) > p.Cells() {
		// A walk can have tens of millions of moves, and undoing each would delay cancellation.
		p.Blank = p.BlankHome()
		for cell := range p.Tiles {
			p.Tiles[cell] = uint16(cell)
		}
		w.path = w.path[:0]
	}
	for _, move := range slices.Backward(w.path[n:]) {
		w.puzzle.Move(move.Opposite())
	}
	w.path = w.path[:n]
}

// solution returns the reverse of the walk, which solves the puzzle.
func (w *walker) solution() []grid.Dir {
	reversed := slices.Clone(w.path)
	grid.Reverse(reversed)
	return reversed
}
