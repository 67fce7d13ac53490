package npuzzle

import (
	"math"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Solution is a solver's answer. Beside an error it has no Moves, but still has
// its LowerBound and Stats.
type Solution struct {
	// Moves takes the board to its goal.
	Moves Moves
	// Optimal says that no solution is shorter. Proofs rest only on this package's
	// own heuristics, so under a caller's or a weighted one, a shortest solution
	// may have Optimal false.
	Optimal bool
	// LowerBound is proven: no solution has fewer moves.
	LowerBound int
	// Stats says what the search cost.
	Stats Stats
}

// Stats counts a search's work, over all its iterations.
type Stats struct {
	Expanded  int64         // boards whose successors were asked for; never the goal
	Generated int64         // successors made, duplicates too; not the start, nor the undoing of a move
	Elapsed   time.Duration // the whole call, with any wait for tables or workers

	// MaxFrontier is the most boards that waited at once, duplicates too. For IDA* it is the
	// greatest depth, and for the tuned solvers 0.
	MaxFrontier int64
}

// Progress is a report on a call that is under way.
type Progress struct {
	Board       *Board   // the caller's, to tell concurrent calls apart
	Best        Solution // so far; it may have no moves yet
	Done, Total int64    // while a table is built; otherwise 0
	Warning     error    // a table could not be saved, or a saved one was damaged
}

// BranchingFactor returns the effective branching factor: the b for which a tree with b
// children to each node, as deep as the solution is long, has as many nodes as the search
// generated.
//
//	Generated = b + b² + ... + b^len(Moves)
//
// The nearer it is to 1, the better the search was guided. It is 0 if there are no moves, or
// no board was generated.
func (s Solution) BranchingFactor() float64 {
	depth, generated := float64(len(s.Moves)), float64(s.Stats.Generated)
	if depth == 0 || generated <= 0 {
		return 0
	}
	nodes := func(b float64) float64 {
		if b == 1 {
			return depth
		}
		return b * math.Expm1(depth*math.Log(b)) / (b - 1) // the sum of the geometric series
	}
	low, high := 0.0, generated
	for middle := high / 2; low < middle && middle < high; middle = (low + high) / 2 {
		if nodes(middle) < generated {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// solutionOf converts the outcome of a job.
func solutionOf(r job.Result, err error) (Solution, error) {
	solution := Solution{
		LowerBound: r.Bound,
		Stats:      Stats{Expanded: r.Expanded, Generated: r.Generated, Elapsed: r.Elapsed, MaxFrontier: r.MaxFrontier},
	}
	if err == nil && r.Solved {
		solution.Moves = movesOf(r.Path)
		solution.Optimal = r.Optimal()
	}
	return solution, err
}

// movesOf converts an engine's path. It never returns nil.
func movesOf(path []grid.Dir) Moves {
	moves := make(Moves, len(path))
	for i, d := range path {
		moves[i] = Move(d)
	}
	return moves
}

// pathOf converts moves for an engine.
func pathOf(moves Moves) []grid.Dir {
	path := make([]grid.Dir, len(moves))
	for i, m := range moves {
		path[i] = grid.Dir(m)
	}
	return path
}
