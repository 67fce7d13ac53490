// Package comparison runs several textbook searches on the same boards, and averages their
// statistics by optimal solution length.
package comparison

import (
	"context"
	"iter"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/batch"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

// A Search is an algorithm with a heuristic.
type Search struct {
	Algorithm search.Algorithm `json:"algorithm"`
	Heuristic search.Heuristic `json:"heuristic"`
}

// A Trial is the result of one Search on one board.
type Trial struct {
	Search
	Solution npuzzle.Solution
	Err      error
}

// Solved reports whether the search found a solution.
func (t Trial) Solved() bool { return t.Err == nil }

// A Runner runs every combination of some algorithms and heuristics. Once its fields are set, it is
// safe for concurrent use.
type Runner struct {
	Solver     *npuzzle.Solver
	Algorithms []search.Algorithm
	Heuristics []search.Heuristic // nil means every informed heuristic that applies to the board
	Partitions []search.Partition // for search.Pattern
	TimeLimit  time.Duration      // for each search, and separately for building its heuristic

	retrier batch.Retrier
}

// Trials runs the searches on b one after another, and yields their results. If ctx is done, the last
// result is that of the search that was in progress.
func (r *Runner) Trials(ctx context.Context, b *npuzzle.Board) iter.Seq[Trial] {
	return func(yield func(Trial) bool) {
		for _, s := range r.searches(b) {
			solve := r.retrier.Wrap(r.solveFunc(s))
			solution, err := solve(ctx, b)
			if !yield(Trial{Search: s, Solution: solution, Err: err}) || ctx.Err() != nil {
				return
			}
		}
	}
}

// searches returns the searches to run on b. An uninformed algorithm appears once, with search.Blind.
func (r *Runner) searches(b *npuzzle.Board) (searches []Search) {
	heuristics := r.Heuristics
	if heuristics == nil {
		heuristics = []search.Heuristic{search.Misplaced, search.Manhattan, search.Conflict}
		if rows, cols := b.Size(); rows*cols <= search.MaxPatternCells || len(r.Partitions) > 0 {
			heuristics = append(heuristics, search.Pattern)
		}
	}
	for _, algorithm := range r.Algorithms {
		if !algorithm.IsInformed() {
			searches = append(searches, Search{algorithm, search.Blind})
			continue
		}
		for _, heuristic := range heuristics {
			searches = append(searches, Search{algorithm, heuristic})
		}
	}
	return searches
}

// solveFunc returns a function that builds the heuristic of s and runs its algorithm.
func (r *Runner) solveFunc(s Search) batch.SolveFunc {
	return func(ctx context.Context, b *npuzzle.Board) (npuzzle.Solution, error) {
		buildCtx, cancel := context.WithTimeout(ctx, r.TimeLimit)
		defer cancel()
		h, err := s.Heuristic.Build(buildCtx, r.Solver, b, r.Partitions)
		if err != nil {
			return npuzzle.Solution{}, err
		}
		searchCtx, cancel := context.WithTimeout(ctx, r.TimeLimit)
		defer cancel()
		return s.Algorithm.Run(searchCtx, r.Solver, b, h)
	}
}
