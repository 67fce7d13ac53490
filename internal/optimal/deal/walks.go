package deal

import (
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// A walker walks away from the goal, and never undoes its last move.
type walker struct {
	worker *job.Worker
	random *rand.Rand
	length int // of the shortest solution wanted

	puzzle grid.Puzzle
	exits  grid.MoveTable
	path   []grid.Dir // from the goal to the puzzle
}

func newWalker(w *job.Worker, g goal, r *rand.Rand, length int) (*walker, error) {
	const bytesPerCell = 12 // for the puzzle, the exits and two heuristics
	k := &walker{worker: w, random: r, length: length, puzzle: grid.Solved(g.shape, g.blankHome),
		exits: g.shape.MoveTable()}
	err := w.Reserve(bytesPerCell * int64(g.shape.Cells()))
	if err == nil {
		k.path, err = job.Grow(w, k.path, shortLength)
	}
	return k, err
}

// onward returns the moves that may come next.
func (k *walker) onward() grid.Dirs {
	last := grid.Dir(0)
	if len(k.path) > 0 {
		last = k.path[len(k.path)-1]
	}
	return k.exits.MovesAfter(k.puzzle.Blank, last)
}

// change returns what a move would add to a heuristic: 1 or -1.
func (k *walker) change(h incremental.Heuristic, d grid.Dir) int {
	return h.After(0, 0, incremental.Slide{From: k.exits.To(k.puzzle.Blank, d), To: k.puzzle.Blank})
}

// uphill returns the onward moves that raise a heuristic.
func (k *walker) uphill(h incremental.Heuristic) (moves grid.Dirs) {
	for d := range k.onward().All {
		if k.change(h, d) > 0 {
			moves |= 1 << d
		}
	}
	return moves
}

// pick returns one of some moves, each as likely as another.
func (k *walker) pick(moves grid.Dirs) grid.Dir {
	for range k.random.IntN(moves.Len()) {
		moves = moves.Rest()
	}
	return moves.First()
}

func (k *walker) move(d grid.Dir) {
	k.puzzle.Move(d)
	k.path = append(k.path, d)
}

// retreat takes back all but so many moves.
func (k *walker) retreat(kept int) {
	for _, d := range slices.Backward(k.path[kept:]) {
		k.puzzle.Move(d.Opposite())
	}
	k.path = k.path[:kept]
}

// wayBack returns a solution of the puzzle.
func (k *walker) wayBack() []grid.Dir {
	back := slices.Clone(k.path)
	grid.Reverse(back)
	return back
}

// wander makes a random walk of the length, which must be short, from the goal.
func (k *walker) wander() {
	for k.retreat(0); len(k.path) < k.length; {
		k.move(k.pick(k.onward()))
	}
}

// ready makes room for another move, and asks whether to go on.
func (k *walker) ready() (err error) {
	if k.path, err = job.Grow(k.worker, k.path, 1); err != nil {
		return err
	}
	return k.worker.Step(1, 1)
}

// climb looks for a walk of the length from the goal in which every move raises the linear conflict
// estimate. At a dead end it takes some moves back: usually few, but now and then very many.
func (k *walker) climb() (arrived bool, err error) {
	// Beyond this, a proof on a board that has no tables is no more likely to end than the climb.
	const mostProvable = 80
	endless := k.puzzle.Cells() > 25 && min(k.puzzle.Rows, k.puzzle.Cols) > 3 && k.length > mostProvable
	k.retreat(0)
	conflict := incremental.NewConflict(incremental.BoardOf(k.puzzle))
	for steps := 2_000_000 + 100*int64(k.length); len(k.path) < k.length; steps-- {
		if err := k.ready(); err != nil || steps <= 0 && !endless {
			return false, err
		}
		if moves := k.uphill(conflict); moves != 0 {
			k.move(k.pick(moves))
			continue
		}
		back := 2
		for back < len(k.path) && k.random.IntN(5) < 2 {
			back *= 2
		}
		k.retreat(max(len(k.path)-back, 0))
	}
	return true, nil
}

// steer looks for a walk from the goal, of the length or more, that ends at a Manhattan distance.
// It goes at random while it is on course to get there in the length, and uphill while it is behind.
func (k *walker) steer(target int) (arrived bool, err error) {
	const patience = 20 // times the length
	k.retreat(0)
	manhattan := incremental.NewManhattan(incremental.BoardOf(k.puzzle))
	for distance := 0; len(k.path) < k.length || distance != target; {
		if err := k.ready(); err != nil || len(k.path)/patience >= k.length {
			return false, err
		}
		moves, uphill := k.onward(), k.uphill(manhattan)
		switch onCourse := int64(target) * int64(min(len(k.path), k.length)) / int64(k.length); {
		case int64(distance) < onCourse && uphill != 0:
			moves = uphill
		case distance > target && uphill != moves:
			moves &^= uphill
		}
		d := k.pick(moves)
		distance += k.change(manhattan, d)
		k.move(d)
	}
	return true, nil
}
