package format

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/npuzzle/npuzzle"
)

// A Metric is a way of measuring the length of a solution. The zero value behaves as SingleTile.
type Metric string

// The values of --metric.
const (
	SingleTile Metric = "single" // counts moves
	MultiTile  Metric = "multi"  // counts slides: consecutive moves in one direction count as one
)

// Length returns the length of moves in this metric.
func (m Metric) Length(moves npuzzle.Moves) int {
	if m == MultiTile {
		return moves.Slides()
	}
	return len(moves)
}

// LastStep returns the longest suffix of moves that has length 1. moves must not be empty.
func (m Metric) LastStep(moves npuzzle.Moves) npuzzle.Moves {
	start := len(moves) - 1
	for m == MultiTile && start > 0 && moves[start-1] == moves[start] {
		start--
	}
	return moves[start:]
}

// IsStep reports whether moves has length 1.
func (m Metric) IsStep(moves npuzzle.Moves) bool { return m.Length(moves) == 1 }

// Unit returns "move" or "slide".
func (m Metric) Unit() string {
	if m == MultiTile {
		return "slide"
	}
	return "move"
}

// Count returns a length with its unit, as in "4 slides".
func (m Metric) Count(length int) string { return Count(length, m.Unit()) }

// Describe returns the length of a solution of b, its cost if b has costs and, unless it is known to be optimal,
// its lower bound.
func (m Metric) Describe(b *npuzzle.Board, s npuzzle.Solution) string {
	text, best := m.Count(m.Length(s.Moves)), "shortest"
	if HasCosts(b) {
		text, best = fmt.Sprint(text, ", cost ", CostOf(b, s.Moves)), "cheapest"
	}
	if s.Optimal {
		return text
	}
	return fmt.Sprintf("%s, not proven %s (at least %d)", text, best, s.LowerBound)
}

// Solve returns a solution of b that is optimal in this metric. The error wraps
// errors.ErrUnsupported if b is too large for MultiTile.
func (m Metric) Solve(ctx context.Context, s *npuzzle.Solver, b *npuzzle.Board) (npuzzle.Solution, error) {
	if m == MultiTile {
		return s.FewestSlides(ctx, b)
	}
	return s.Solve(ctx, b)
}

// SolveWithin returns the solution of b that is shortest in this metric among those found within budget.
func (m Metric) SolveWithin(
	ctx context.Context, s *npuzzle.Solver, b *npuzzle.Board, budget time.Duration,
) (npuzzle.Solution, error) {
	if m == MultiTile {
		return s.SlidesWithin(ctx, b, budget)
	}
	return s.SolveWithin(ctx, b, budget)
}

// Distance returns the cost of an optimal solution of b in this metric, on a board of any size. It searches
// until it knows that or ctx ends. On error, it returns a lower bound.
func (m Metric) Distance(ctx context.Context, s *npuzzle.Solver, b *npuzzle.Board) (int, error) {
	solution, err := m.Solve(ctx, s, b)
	if errors.Is(err, errors.ErrUnsupported) {
		// On a large board, only the anytime solver can prove that a solution has the fewest slides.
		if solution, err = m.SolveWithin(ctx, s, b, math.MaxInt64); err == nil && !solution.Optimal {
			err = context.DeadlineExceeded
		}
	}
	return solution.LowerBound, err
}
