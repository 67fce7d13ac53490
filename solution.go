package npuzzle

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Solution is the result of a search. When it is returned with an error, Moves is nil, but
// LowerBound and Stats still describe the work that was done.
type Solution struct {
	// Moves takes the board to its goal.
	Moves Moves

	// Cost is what the call minimises: the sum of the moved tiles' costs, which on a plain board is the number
	// of moves. For [Solver.FewestSlides] and [Solver.SlidesWithin] it is the number of slides. Where an int has 32
	// bits, a higher Cost or LowerBound is given as the largest int; the solvers themselves use 64 bits.
	Cost int

	// Optimal reports whether the search proved that no solution is cheaper. Only this package's own
	// heuristics are trusted to be admissible. With a caller's heuristic or a weighted one, Optimal may
	// therefore be false even though the solution is a shortest one.
	Optimal bool

	// LowerBound is a proven lower bound: no solution has a lower Cost.
	LowerBound int

	// Stats measures the work that the search did.
	Stats Stats
}

// String returns the moves and what is known about them, as in "UULDR (5 moves, optimal)" or
// "ULRULDR (7 moves, lower bound 5)". It also gives the Cost, if that is not the number of moves.
func (s Solution) String() string {
	quality := fmt.Sprint("lower bound ", s.LowerBound)
	if s.Optimal {
		quality = "optimal"
	}
	if s.Moves == nil {
		return "no solution (" + quality + ")"
	}
	length := fmt.Sprint(len(s.Moves), " moves")
	if len(s.Moves) == 1 {
		length = "1 move"
	}
	if s.Cost != len(s.Moves) {
		length += fmt.Sprint(", cost ", s.Cost)
	}
	return strings.TrimSpace(fmt.Sprintf("%v (%s, %s)", s.Moves, length, quality))
}

// Stats measures the work that a search did, summed over all of its iterations.
type Stats struct {
	// Expanded is the number of boards whose successors were generated. The goal is never expanded.
	Expanded int64

	// Generated is the number of successors generated, including duplicates. It does not count the
	// starting board, or a successor that would only undo the previous move.
	Generated int64

	// Elapsed is the duration of the whole call, including any wait for pattern databases or workers.
	Elapsed time.Duration

	// MaxFrontier is the peak size of the frontier (the open list), including duplicates. For IDA* it
	// is the maximum depth reached. For the fast solvers, such as Solve and SolveWithin, it is 0.
	MaxFrontier int64
}

// Progress describes a call that is still running. It is passed to a [Solver]'s Progress function.
type Progress struct {
	Board       *Board   // the board that was passed to the call; it distinguishes concurrent calls
	Best        Solution // the best result so far, which may not have any moves yet
	Done, Total int64    // the progress of building a pattern database; both are 0 at other times
	Warning     error    // not nil if a table could not be saved, or if a saved one was damaged
}

// BranchingFactor returns the effective branching factor of the search. That is the number b such
// that a uniform tree with b children per node, and as deep as the solution is long, has as many
// nodes as the search generated:
//
//	Generated = b + b² + ... + b^len(Moves)
//
// The closer it is to 1, the better the heuristic guided the search. It is 0 if the solution has no
// moves, or if no board was generated.
func (s Solution) BranchingFactor() float64 {
	depth, generated := float64(len(s.Moves)), float64(s.Stats.Generated)
	if depth == 0 || generated <= 0 {
		return 0
	}
	treeSize := func(b float64) float64 {
		if b == 1 {
			return depth
		}
		return b * math.Expm1(depth*math.Log(b)) / (b - 1) // the sum of the geometric series
	}
	// Bisect until no floating-point number lies between low and high.
	low, high := 0.0, generated
	for middle := high / 2; low < middle && middle < high; middle = (low + high) / 2 {
		if treeSize(middle) < generated {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// plus returns s with the node counts and the elapsed time of other added to it.
func (s Stats) plus(other Stats) Stats {
	s.Expanded += other.Expanded
	s.Generated += other.Generated
	s.Elapsed += other.Elapsed
	return s
}

// solutionOf converts the result of a job to a Solution, and passes its error through.
func solutionOf(r job.Result, err error) (Solution, error) {
	solution := Solution{
		LowerBound: costToInt(r.CostBound),
		Stats:      Stats{Expanded: r.Expanded, Generated: r.Generated, Elapsed: r.Elapsed},
	}
	if err == nil && r.Solved {
		solution.Moves, solution.Cost = movesOf(r.Path), costToInt(r.Cost)
		solution.Optimal = r.Optimal()
	}
	return solution, err
}

func costToInt(c cost) int { return int(min(c, math.MaxInt)) }

// movesOf converts an internal path to Moves. It never returns nil.
func movesOf(path []grid.Dir) Moves {
	moves := make(Moves, len(path))
	for i, d := range path {
		moves[i] = Move(d)
	}
	return moves
}

// pathOf converts Moves to an internal path.
func pathOf(moves Moves) []grid.Dir {
	path := make([]grid.Dir, len(moves))
	for i, m := range moves {
		path[i] = grid.Dir(m)
	}
	return path
}
