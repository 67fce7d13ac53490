package search

import (
	"context"
	"iter"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// This file runs several textbook searches on the same boards, and averages their
// statistics by optimal solution length.

// A Search is an algorithm with a heuristic.
type Search struct {
	Algorithm Algorithm `json:"algorithm"`
	Heuristic Heuristic `json:"heuristic"`
}

// A Trial is the result of one Search on one board.
type Trial struct {
	Search
	Solution npuzzle.Solution
	Err      error
}

// Solved reports whether the search found a solution.
func (t Trial) Solved() bool { return t.Err == nil }

// A Comparison runs every combination of some algorithms and heuristics. Once its fields are set, it is
// safe for concurrent use.
type Comparison struct {
	Solver     *npuzzle.Solver
	Algorithms []Algorithm
	Heuristics []Heuristic   // nil means every informed heuristic that applies to the board
	Partitions []Partition   // for Pattern
	TimeLimit  time.Duration // for each search, and separately for building its heuristic

	retrier Retrier
}

// Trials runs the searches on b one after another, and yields their results. If ctx is done, the last
// result is that of the search that was in progress.
func (c *Comparison) Trials(ctx context.Context, b *npuzzle.Board) iter.Seq[Trial] {
	return func(yield func(Trial) bool) {
		for _, s := range c.searches(b) {
			solve := c.retrier.Wrap(c.solveFunc(s))
			solution, err := solve(ctx, b)
			if !yield(Trial{Search: s, Solution: solution.Solution, Err: err}) || ctx.Err() != nil {
				return
			}
		}
	}
}

// searches returns the searches to run on b. An uninformed algorithm appears once, with Blind.
func (c *Comparison) searches(b *npuzzle.Board) (searches []Search) {
	heuristics := c.Heuristics
	if heuristics == nil {
		heuristics = []Heuristic{Misplaced, Manhattan, Conflict}
		if rows, cols := b.Size(); rows*cols <= MaxPatternCells && format.IsPlain(b) || len(c.Partitions) > 0 {
			heuristics = append(heuristics, Pattern)
		}
	}
	for _, algorithm := range c.Algorithms {
		if !algorithm.IsInformed() {
			searches = append(searches, Search{algorithm, Blind})
			continue
		}
		for _, heuristic := range heuristics {
			searches = append(searches, Search{algorithm, heuristic})
		}
	}
	return searches
}

// solveFunc returns a function that builds the heuristic of s and runs its algorithm.
func (c *Comparison) solveFunc(s Search) SolveFunc {
	return func(ctx context.Context, b *npuzzle.Board) (Solution, error) {
		buildCtx, cancel := context.WithTimeout(ctx, c.TimeLimit)
		defer cancel()
		h, err := s.Heuristic.Build(buildCtx, c.Solver, b, c.Partitions)
		if err != nil {
			return Solution{}, err
		}
		searchCtx, cancel := context.WithTimeout(ctx, c.TimeLimit)
		defer cancel()
		solution, err := s.Algorithm.Run(searchCtx, c.Solver, b, h)
		return Solution{Solution: solution}, err
	}
}
