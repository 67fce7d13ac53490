package notation

import (
	"context"
	"fmt"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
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

// FirstStep returns the longest prefix of moves that has length 1. moves must not be empty.
func (m Metric) FirstStep(moves npuzzle.Moves) npuzzle.Moves {
	end := 1
	for m == MultiTile && end < len(moves) && moves[end] == moves[0] {
		end++
	}
	return moves[:end]
}

// isStep reports whether moves has length 1.
func (m Metric) isStep(moves npuzzle.Moves) bool { return m.Length(moves) == 1 }

// Unit returns "move" or "slide".
func (m Metric) Unit() string {
	if m == MultiTile {
		return "slide"
	}
	return "move"
}

// Count returns a length with its unit, as in "4 slides".
func (m Metric) Count(length int) string { return message.Count(length, m.Unit()) }

// Describe returns the length of a solution and, unless it is known to be optimal, its lower bound.
func (m Metric) Describe(s npuzzle.Solution) string {
	length := m.Count(m.Length(s.Moves))
	if s.Optimal {
		return length
	}
	return fmt.Sprintf("%s, not proven shortest (at least %d)", length, s.LowerBound)
}

// Solve returns a solution of b that is optimal in this metric. The error wraps
// errors.ErrUnsupported if b is too large for MultiTile.
func (m Metric) Solve(ctx context.Context, s *npuzzle.Solver, b *npuzzle.Board) (npuzzle.Solution, error) {
	if m == MultiTile {
		return s.FewestSlides(ctx, b)
	}
	return s.Solve(ctx, b)
}
