package optimal

import (
	"cmp"
	"errors"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// A direction says whether a search starts from the board or from the goal.
type direction bool

const (
	forwards  direction = false // from the board to the goal
	backwards direction = true  // from the goal to the board
)

func (d direction) opposite() direction { return !d }

// A problem is the caller's puzzle in the form in which it is searched. The puzzle is inverted if
// the search runs backwards, and is then rotated or reflected into its canonical orientation, so that
// symmetric puzzles use the same pattern databases.
type problem struct {
	puzzle    grid.Puzzle
	direction direction
	symmetry  grid.Symmetry // the transformation that gave the canonical orientation

	// roots limits the search to the paths that start with one of these prefixes.
	roots [][]grid.Dir

	// onSolution, if not nil, receives the solutions instead of the job.
	onSolution func(path []grid.Dir) error
}

// allPaths returns the roots of an unrestricted search, which are just the empty prefix.
func allPaths() [][]grid.Dir { return [][]grid.Dir{nil} }

// newProblem returns the problem of searching all the paths of p in the given direction.
func newProblem(p grid.Puzzle, dir direction) problem {
	if dir == backwards {
		p = p.Inverse()
	}
	symmetry := p.Canonical(p.BlankHome())
	return problem{puzzle: symmetry.Puzzle(p), direction: dir, symmetry: symmetry, roots: allPaths()}
}

func (p *problem) kind() puzzleKind { return puzzleKind{p.puzzle.Shape, p.puzzle.BlankHome()} }

// reportSolution takes ownership of a path that solves p.puzzle within the current bound. It converts
// the path into a solution of the caller's puzzle and offers it to the job. It returns the error
// that unwinds the search. If onSolution is set, it only calls that function.
func (p *problem) reportSolution(w *job.Worker, path []grid.Dir) error {
	if !p.puzzle.IsSolvedBy(path) {
		return pdb.ErrWrongTable
	}
	if p.onSolution != nil {
		return p.onSolution(path)
	}
	p.symmetry.Restore(path)
	if p.direction == backwards {
		grid.Reverse(path)
	}
	w.Job.Offer(path)
	return cmp.Or(w.Step(0, 0), errSolutionFound)
}

// errSolutionFound ends an iteration that has found a solution, if that is longer than the job's lower bound
// and so has not stopped the job. This can happen only after an iteration has been skipped.
var errSolutionFound = errors.New("the iteration has found a solution")
